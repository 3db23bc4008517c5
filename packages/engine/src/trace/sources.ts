import { evaluateExpression, findReferences, type Scope } from "@terrace/evaluator";
import { type CallExpression, childrenOf, type Expression, type ReferenceExpression, staticKey } from "@terrace/parser";
import { isWhollyKnown, Numbers, type Value, valueAt } from "@terrace/values";

/** A path in which `undefined` stands for any key. */
export type LoosePath = readonly (string | number | undefined)[];

/** What a trace is after: the origin of an unknown, or of a change. */
export type Quest = "unknown" | "change";

/** A part of an expression from which its value comes. */
export interface Source {
  readonly node: ReferenceExpression | CallExpression;
  /** The part of the source's value that matters. */
  readonly path: LoosePath;
  /** The functions that the value passes on the way, outermost first. */
  readonly through: readonly string[];
}

const IMPURE = new Set(["timestamp", "uuid", "bcrypt"]);
const READS_OUTSIDE = /^(file|templatefile|plantimestamp)/;
/** Looking at each part costs an evaluation, so a huge expression is not taken apart. */
const MOST_PARTS = 500;

const keyIn = (value: Value): string | number | undefined =>
  value.marks
    ? undefined
    : value.kind === "string"
      ? value.value
      : value.kind === "number"
        ? Numbers.toSafeInteger(value.value)
        : undefined;

const valueIn = (expression: Expression, scope: Scope): Value | undefined => {
  const { value, diagnostics } = evaluateExpression(expression, scope);
  return diagnostics.some(({ severity }) => severity === "error") ? undefined : value;
};

export function keysOf(steps: ReferenceExpression["steps"], scope: Scope): LoosePath {
  return steps.map((step) => {
    const value = step.kind === "index" ? valueIn(step.key, scope) : undefined;
    return value ? keyIn(value) : staticKey(step);
  });
}

/** As much of a value as a path can single out. */
export function partAt(value: Value, path: LoosePath): Value {
  let at = value;
  for (const key of path) {
    const inner = key === undefined || at.kind === "unknown" ? undefined : valueAt(at, [key]);
    if (!inner) break;
    at = inner;
  }
  return at;
}

interface Part {
  readonly expression: Expression;
  readonly path: LoosePath;
  readonly through: readonly string[];
}

function partsOf({ expression, path, through }: Part, scope: Scope): Part[] {
  const [key, ...rest] = path;
  const whole = (inner: Expression): Part => ({ expression: inner, path: [], through });
  switch (expression.kind) {
    case "parentheses":
    case "interpolation":
    case "jsonString":
      return childrenOf(expression).map((inner) => ({ expression: inner, path, through }));
    case "conditional": {
      const condition = valueIn(expression.condition, scope);
      if (condition?.kind !== "bool") return childrenOf(expression).map(whole);
      return [
        { expression: condition.value ? expression.whenTrue : expression.whenFalse, path, through },
        whole(expression.condition),
      ];
    }
    case "tuple":
    case "object": {
      const named = (item: { key: Expression }): boolean => {
        const name = valueIn(item.key, scope);
        return name !== undefined && keyIn(name) === key;
      };
      const item =
        key === undefined
          ? undefined
          : expression.kind === "tuple"
            ? expression.items[Number(key)]
            : expression.items.findLast(named)?.value;
      return item ? [{ expression: item, path: rest, through }] : childrenOf(expression).map(whole);
    }
    case "call":
      return expression.args.map((inner) => ({ expression: inner, path: [], through: [...through, expression.name] }));
    case "for":
    case "templateFor":
      return findReferences(expression).map(whole);
    default:
      return childrenOf(expression).map(whole);
  }
}

/** The references and calls that give an expression its value, leaving out unchosen branches and, for an unknown, all that is known. */
export function sourcesOf(expression: Expression, path: LoosePath, scope: Scope, quest: Quest): Source[] {
  const sources: Source[] = [];
  const parts: Part[] = [{ expression, path, through: [] }];
  for (const part of parts) {
    if (parts.length > MOST_PARTS) return findReferences(expression).map((node) => ({ node, path: [], through: [] }));
    const node = part.expression;
    const value = quest === "unknown" ? valueIn(node, scope) : undefined;
    if (value && isWhollyKnown(partAt(value, part.path))) continue;
    const name = node.kind === "call" ? node.name.replace(/^core::/, "") : "";
    const isOrigin = IMPURE.has(name) || (quest === "change" && READS_OUTSIDE.test(name));
    if (node.kind === "reference" || (node.kind === "call" && isOrigin))
      sources.push({ node, path: part.path, through: part.through });
    parts.push(...partsOf(part, scope));
  }
  return sources;
}
