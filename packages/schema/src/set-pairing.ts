import { identical, isMapping, isSequence, Numbers, type Value } from "@terrace/values";
import type { Nesting } from "./schema.ts";
import { childOf, childrenOf, innerOf, isSingle, type Shape } from "./shape.ts";

function objectsCouldStem(shape: Shape, nesting: Nesting, prior: Value, config: Value): boolean {
  if (isSingle(nesting)) return couldStem(shape, prior, config);
  for (const [step, object] of childrenOf(prior)) {
    const counterpart = isMapping(config)
      ? config.entries.get(String(step))
      : isSequence(config) && config.items[Number(step)];
    if (!counterpart || !couldStem(shape, object, counterpart)) return false;
  }
  return true;
}

/** Whether a stored object could be the result of this configuration: all that differs is computed and unset. */
function couldStem(shape: Shape, prior: Value, config: Value): boolean {
  if (!isMapping(prior)) return true;
  if (config.kind === "null") return false;
  for (const [name, stored] of prior.entries) {
    const configured = childOf(config, name);
    if (identical(stored, configured)) continue;
    // The elements of an inner set cannot be paired in turn, so any difference there counts.
    if (configured.type.kind === "set") return false;
    const inner = innerOf(shape, name);
    const explained = inner
      ? objectsCouldStem(inner.shape, inner.nesting, stored, configured)
      : shape.attributes.get(name)?.computed && configured.kind === "null";
    if (!explained) return false;
  }
  return true;
}

function contentKey(value: Value): string {
  if (value.kind === "string" || value.kind === "bool") return String(value.value);
  if (value.kind === "number") return Numbers.format(value.value);
  return Array.from(childrenOf(value), ([, child]) => contentKey(child)).join();
}

/** Objects can only pair if this is the same, which keeps a large set from being compared each with each. */
function fixedPart(shape: Shape, object: Value): string {
  let key = "";
  for (const [name, { computed, nested }] of shape.attributes) {
    if (!computed && !nested) key += `${contentKey(childOf(object, name))};`;
  }
  return key;
}

/** Set elements have no keys. This gives a function that hands out each stored object once, to a configured one that fits. */
export function pairWithStored(shape: Shape, prior: Value): (config: Value) => Value | undefined {
  const unpaired = new Map<string, Value[]>();
  for (const [, object] of childrenOf(prior)) {
    const key = fixedPart(shape, object);
    const alike = unpaired.get(key);
    if (alike) alike.push(object);
    else unpaired.set(key, [object]);
  }
  return (config) => {
    const alike = unpaired.get(fixedPart(shape, config)) ?? [];
    const at = alike.findIndex((object) => couldStem(shape, object, config));
    return at < 0 ? undefined : alike.splice(at, 1)[0];
  };
}
