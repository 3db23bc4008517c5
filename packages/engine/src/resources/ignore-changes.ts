import type { ResourceBlock } from "@terrace/config";
import { isMapping, mapChildren, mark, type Path, Type, Value, valueAt } from "@terrace/values";

function withPriorKey(config: Value, prior: Value, key: string): Value {
  const kept = isMapping(prior) ? prior.entries.get(key) : undefined;
  const entries = new Map(isMapping(config) ? config.entries : []);
  if (kept) entries.set(key, kept);
  else if (!entries.delete(key)) return config;
  // A map that held only the ignored key is as absent as it was before.
  if (entries.size === 0 && prior.kind === "null" && config.kind === "null") return config;
  const element = config.type.kind === "map" ? config.type.element : Type.dynamic;
  return mark(Value.map(element, entries), config.marks);
}

function withPriorAt(config: Value, prior: Value, path: Path): Value {
  const [step, ...rest] = path;
  if (step === undefined) return prior;
  if (config.kind === "unknown" || prior.kind === "unknown") return config;
  // Only a map's keys come and go. Anywhere else, a path that one side lacks ignores nothing.
  if (rest.length === 0 && config.type.kind === "map" && prior.type.kind === "map") {
    return withPriorKey(config, prior, String(step));
  }
  return mapChildren(config, (child, key) => {
    const before = config.kind !== "set" && String(key) === String(step) ? valueAt(prior, [key]) : undefined;
    return before ? withPriorAt(child, before, rest) : child;
  });
}

/** Puts the prior object's values back wherever `ignore_changes` names a path. `all` is for the caller to handle. */
export function ignoringPaths(
  value: Value,
  prior: Value,
  ignored: Exclude<ResourceBlock["ignoreChanges"], "all">,
): Value {
  return ignored.reduce((result, { path }) => withPriorAt(result, prior, path), value);
}
