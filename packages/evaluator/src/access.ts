import { didYouMean, type Range } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { isMapping, isOpen, isSequence, mark, Numbers, quoteString, Type, Value } from "@terrace/values";
import { aTypeOf, coerce } from "./coercion.ts";
import type { Detail, Run } from "./run.ts";

/** What a map or object has under a key, known or not; undefined if it has nothing there or is neither. */
function entryOf(collection: Value, key: string): Value | undefined {
  const entry = listedEntry(collection, key);
  if (entry || isOpen(collection)) return entry ?? Value.unknown();
  // With no schema, nested blocks are always a tuple, though the provider may make one object or a map of them.
  const first = collection.kind === "tuple" ? collection.items[0] : undefined;
  return first && isOpen(first) ? Value.unknown() : undefined;
}

function listedEntry(collection: Value, key: string): Value | undefined {
  if (isMapping(collection)) return collection.entries.get(key);
  if (collection.kind !== "unknown") return undefined;
  const { type } = collection;
  const entryType = type.kind === "object" ? type.attributes.get(key) : type.kind === "map" ? type.element : undefined;
  return entryType && Value.unknown(entryType);
}

function missingKey(collection: Value, key: string, keyIsSecret: boolean): Detail {
  return (secret) => {
    const { type } = collection;
    const subject = type.kind === "map" ? "This map has no key" : "This object has no attribute";
    if (keyIsSecret) return `${subject} of that name.`;
    const keys = isMapping(collection)
      ? collection.entries.keys()
      : type.kind === "object"
        ? type.attributes.keys()
        : [];
    return `${subject} ${quoteString(key)}.${secret || collection.marks ? "" : didYouMean(key, keys)}`;
  };
}

/** `value.name`. The result has the value's marks. */
export function getAttribute(run: Run, value: Value, name: string, step: Range, subject: Expression): Value {
  const entry = entryOf(value, name);
  if (entry) return mark(entry, value.marks);
  if (value.kind === "null") {
    return run.fail(
      "Attempt to get attribute from null value",
      `This value is null, so it has no attribute "${name}".`,
      step,
      subject,
    );
  }
  if (isMapping(value) || value.type.kind === "object") {
    return run.fail(
      value.kind === "map" ? "Missing map element" : "Unsupported attribute",
      missingKey(value, name, false),
      step,
      subject,
    );
  }
  if (value.type.kind === "dynamic") return value;
  const detail = () => {
    const isCollection = ["list", "set", "tuple"].includes(value.type.kind);
    return `This is ${aTypeOf(value)}, which has no attributes.${isCollection ? ` To read it from every element, write [*].${name}.` : ""}`;
  };
  return run.fail("Unsupported attribute", detail, step, subject);
}

/** `collection[key]`. */
export function getIndex(run: Run, collection: Value, key: Value, step: Range, subject: Expression): Value {
  const found = lookUp(collection, key, run.bindings?.secret === true);
  if (typeof found === "object") return mark(found, collection.marks);
  return run.fail(collection.kind === "null" ? "Attempt to index null value" : "Invalid index", found, step, subject);
}

function lookUp(collection: Value, key: Value, secret: boolean): Value | Detail {
  if (collection.kind === "null") return "This value is null, so it has no elements.";
  if (key.kind === "null") return "An index cannot be null.";
  // Asking a large tuple or object for its type would build it.
  const kind = collection.kind === "unknown" ? collection.type.kind : collection.kind;
  if (kind === "dynamic" || (key.kind === "unknown" && key.type.kind === "dynamic")) return Value.unknown();
  if (kind === "list" || kind === "tuple") return lookUpPosition(collection, key);
  if (kind === "set")
    return "A set has no order and no keys. Loop over it with for, or convert it with tolist or sort.";
  if (kind !== "map" && kind !== "object") return () => `This is ${aTypeOf(collection)}, which has no elements.`;
  const name = coerce(key, Type.string);
  if (!name) return () => `A key must be a string, but this is ${aTypeOf(key)}.`;
  if (name.kind !== "string") return unknownElement(collection);
  const entry = entryOf(collection, name.value);
  // As in Terraform, an object's attribute doesn't take on the marks of the key that chose it.
  if (entry) return kind === "map" ? mark(entry, key.marks) : entry;
  return missingKey(collection, name.value, secret || key.marks !== 0);
}

const unknownElement = ({ type }: Value): Value => Value.unknown("element" in type ? type.element : Type.dynamic);

function lookUpPosition(collection: Value, key: Value): Value | Detail {
  const position = coerce(key, Type.number);
  const entry = !position && key.kind === "string" && entryOf(collection, key.value);
  if (entry) return entry;
  if (!position) return () => `An index must be a number, but this is ${aTypeOf(key)} that cannot be read as one.`;
  if (position.kind !== "number") return unknownElement(collection);
  const index = Numbers.toSafeInteger(position.value) ?? -1;
  let length: number;
  if (isSequence(collection)) {
    const item = collection.items[index];
    if (item) return mark(item, key.marks);
    length = collection.items.length;
  } else if (collection.type.kind === "tuple") {
    const type = collection.type.elements[index];
    if (type) return mark(Value.unknown(type), key.marks);
    length = collection.type.elements.length;
  } else return unknownElement(collection);
  return (secret) => {
    if (secret || collection.marks) return "There is no element at this index.";
    if (length === 0) return "This collection is empty, so it has no element at any index.";
    return length === 1
      ? "This collection has only one element, at index 0."
      : `The index must be a whole number from 0 to ${length - 1}.`;
  };
}
