// Follows a member back through `.name`, `[key]` and splats.
import { type Expression, type Step, staticKey } from "@terrace/parser";
import { isMapping, isSequence, type Value } from "@terrace/values";
import { type Branch, chooser, isResized, operand, type Part, plain } from "./parts.ts";
import { childAt, type LoosePath, type LooseStep, partAt, SHAPE } from "./paths.ts";
import { keyIn } from "./viewpoint.ts";

/** What a part asks of the value that its steps start from, and the computed keys on the way. */
export interface Traversed {
  /** Undefined if an unknown key is all that there is to follow. */
  readonly source: Part | undefined;
  readonly keys: Branch[];
}

function* otherMembers(collection: Value | undefined, key: LooseStep, rest: LoosePath): Generator<Value | undefined> {
  if (!collection || !(isMapping(collection) || isSequence(collection))) return yield undefined;
  for (const [name, member] of isMapping(collection) ? collection.entries : collection.items.entries())
    if (String(name) !== String(key)) yield partAt(member, rest);
}

/** The key that picks a member of a collection. `options` asks the same of every member. */
export const keyChooser = (
  part: Part,
  key: Expression,
  collection: Value | undefined,
  options: Part,
  rest: LoosePath,
): Branch => chooser(part, key, options, () => otherMembers(collection, keyIn(part.view.valueOf(key)), rest));

/** `.*` takes only the steps that are written with a dot. */
function lengthOfSplat(splat: Step, after: readonly Step[]): number {
  if (splat.kind !== "splat" || !splat.attributesOnly) return after.length;
  const end = after.findIndex((step) => step.kind !== "attribute" && !(step.kind === "index" && step.dotted));
  return end < 0 ? after.length : end;
}

function pathThrough(part: Part, steps: readonly Step[], value: Value | undefined, inner: LoosePath): LoosePath {
  const path: LooseStep[] = [];
  let at = value;
  for (const [index, step] of steps.entries()) {
    if (step.kind === "splat") {
      const after = steps.slice(index + 1);
      const length = lengthOfSplat(step, after);
      const [element, ...rest] = pathThrough(part, after.slice(length), undefined, inner);
      const isWrapped = at !== undefined && at.kind !== "unknown" && !isSequence(at);
      if (element === SHAPE) return isWrapped ? path : [...path, SHAPE];
      const one = isWrapped ? at : at && childAt(at, element ?? 0);
      return [...path, ...(isWrapped ? [] : [element]), ...pathThrough(part, after.slice(0, length), one, rest)];
    }
    const key = step.kind === "index" ? keyIn(part.view.valueOf(step.key)) : step.name;
    path.push(key);
    at = at && childAt(at, key);
  }
  return [...path, ...inner];
}

/** `value` is what the steps start from, and `expression` gives it. */
export function traverse(
  given: Part,
  steps: readonly Step[],
  value: Value | undefined,
  expression: Expression,
): Traversed {
  const hasSplat = steps.some(({ kind }) => kind === "splat");
  const part = hasSplat && isResized(given) ? operand(given, given.expression, [SHAPE]) : given;
  const path = pathThrough(part, steps, value, part.path);
  const computed = steps.flatMap((step, index) =>
    step.kind === "index" && staticKey(step) === undefined ? { key: step.key, index } : [],
  );
  const values = computed.map(({ key }) => part.view.valueOf(key));
  const isSecret = values.some((key) => key?.marks);
  const source = {
    ...part,
    expression,
    path,
    was: path.includes(undefined) ? undefined : part.was,
    isVague: part.isVague || isSecret,
  };
  const keys = computed.map(({ key, index }) => {
    if (hasSplat || isSecret) return plain(operand(part, key));
    const options = { ...source, path: path.with(index, undefined) };
    return keyChooser(part, key, partAt(value, path.slice(0, index)), options, path.slice(index + 1));
  });
  return { source: values.some((key) => key?.kind === "unknown") ? undefined : source, keys };
}
