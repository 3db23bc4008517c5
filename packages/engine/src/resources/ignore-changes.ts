import type { IgnoredPath } from "@terrace/config";
import { isMapping, mapChildren, mark, Type, typesEqual, Value, valueAt } from "@terrace/values";

type Step = IgnoredPath["steps"][number];

function withPriorKey(config: Value, prior: Value, key: string): Value {
  const element = config.type.kind === "map" ? config.type.element : Type.dynamic;
  const kept = isMapping(prior) ? prior.entries.get(key) : undefined;
  if (config.kind === "unknown" || (kept && !typesEqual(kept.type, element))) return config;
  const entries = new Map(isMapping(config) ? config.entries : []);
  if (kept) entries.set(key, kept);
  else if (!entries.delete(key)) return config;
  return mark(Value.map(element, entries), config.marks);
}

/** Unlike in an expression, a dot reaches only into an object, and a quoted key only into a map. */
function reachesInto({ kind, key }: Step, container: Value): boolean {
  if (typeof key === "number") return container.kind === "list" || container.kind === "tuple";
  return container.kind === (kind === "attribute" ? "object" : "map");
}

function withPriorAt(config: Value, prior: Value, [step, ...rest]: readonly Step[]): Value {
  if (step === undefined) return prior;
  // Only a map's keys come and go. On anything else, Terraform takes a last quoted key to mean the whole value.
  if (rest.length === 0 && step.kind === "index" && typeof step.key === "string")
    return config.type.kind === "map" ? withPriorKey(config, prior, step.key) : prior;
  const before = reachesInto(step, config) && reachesInto(step, prior) ? valueAt(prior, [step.key]) : undefined;
  if (!before) return config;
  return mapChildren(config, (child, key) => (key === step.key ? withPriorAt(child, before, rest) : child));
}

/** Puts the prior object's values back wherever `ignore_changes` names a path. `all` is for the caller to handle. */
export const ignoringPaths = (value: Value, prior: Value, ignored: readonly IgnoredPath[]): Value =>
  ignored.reduce((result, { steps }) => withPriorAt(result, prior, steps), value);
