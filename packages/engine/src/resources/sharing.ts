// Most of what a provider returns is a copy of something that the run holds already. Keeping one of the two is what lets
// a million instances fit in memory.
import { isMapping, isSequence, typesEqual, Value } from "@terrace/values";

/** Whether nothing can tell two known values apart: unlike `identical`, it minds marks, precision and a set's order. */
export function interchangeable(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || a.marks !== b.marks || a.kind === "unknown") return false;
  if (a.kind === "string" || a.kind === "bool") return a.value === (b as typeof a).value;
  if (a.kind === "number") {
    const [x, y] = [a.value, (b as typeof a).value];
    return (
      Object.is(x.small, y.small) &&
      x.mantissa === y.mantissa &&
      x.exponent === y.exponent &&
      x.precision === y.precision
    );
  }
  if (a.kind !== "tuple" && a.kind !== "object" && !typesEqual(a.type, b.type)) return false;
  if (isSequence(a)) {
    const { items } = b as typeof a;
    return a.items.length === items.length && a.items.every((item, i) => interchangeable(item, items[i] as Value));
  }
  if (!isMapping(a)) return true;
  const { entries } = b as typeof a;
  if (a.entries.size !== entries.size) return false;
  for (const [key, child] of a.entries) {
    const other = entries.get(key);
    if (!other || !interchangeable(child, other)) return false;
  }
  return true;
}

/** An object's value, made of the attributes of `held` wherever those are interchangeable with its own. */
export function sharingWith(held: Value, object: Value): Value {
  if (held.kind !== "object" || object.kind !== "object" || object.marks !== 0) return object;
  let entries: Map<string, Value> | undefined;
  let isAllHeld = held.marks === 0 && held.entries.size === object.entries.size;
  for (const [name, own] of object.entries) {
    const other = held.entries.get(name);
    if (!other || !interchangeable(own, other)) isAllHeld = false;
    else if (other !== own) entries = (entries ?? new Map(object.entries)).set(name, other);
  }
  return isAllHeld ? held : entries ? Value.sortedObject(entries) : object;
}
