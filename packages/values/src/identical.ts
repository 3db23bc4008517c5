import { isMapping, isSequence, type Value } from "./model.ts";
import { equal } from "./numbers/arithmetic.ts";
import { typesEqual } from "./type.ts";

/** Same type and content, whatever the marks and refinements. An unknown is identical to an unknown of its type. */
export function identical(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "string" || a.kind === "bool") return a.value === (b as typeof a).value;
  if (a.kind === "number") return equal(a.value, (b as typeof a).value);
  // The type of a tuple or an object follows from its children.
  if (a.kind !== "tuple" && a.kind !== "object" && !typesEqual(a.type, b.type)) return false;
  if (isSequence(a)) {
    const { items } = b as typeof a;
    if (a.items.length !== items.length) return false;
    const firstDifference = a.items.findIndex((item, i) => !identical(item, items[i] as Value));
    return (
      firstDifference < 0 ||
      (a.kind === "set" && sameMembers(a.items.slice(firstDifference), items.slice(firstDifference)))
    );
  }
  if (isMapping(a)) {
    const { entries } = b as typeof a;
    if (a.entries.size !== entries.size) return false;
    for (const [key, child] of a.entries) {
      const other = entries.get(key);
      if (other === undefined || !identical(child, other)) return false;
    }
  }
  return true;
}

/** Elements with the same sort key stay in the order they came, so equal sets can differ in order. */
function sameMembers(items: readonly Value[], others: Value[]): boolean {
  return items.every((item) => {
    const at = others.findIndex((other) => identical(item, other));
    return at >= 0 && others.splice(at, 1).length > 0;
  });
}
