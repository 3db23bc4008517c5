import { isMapping, isSequence, mark, openObject, unknownInPlaceOf, Value } from "@terrace/values";

/** What a reference to a resource gives: its arguments as written, and an unknown for all that a provider may fill in. */
export function resourceValue(written: Value, blockLists: ReadonlySet<Value>): Value {
  if (!isMapping(written)) return written;
  const attribute = (value: Value): Value => {
    if (value.kind === "null") return unknownInPlaceOf(value);
    if (!blockLists.has(value) || !isSequence(value)) return value;
    if (value.items.length === 0) return Value.unknown();
    return Value.tuple(value.items.map((block) => resourceValue(block, blockLists)));
  };
  return mark(openObject(Array.from(written.entries, ([name, value]) => [name, attribute(value)])), written.marks);
}
