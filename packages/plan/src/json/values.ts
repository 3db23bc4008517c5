import { isMapping, isSequence, type Json, SENSITIVE, type Value, valueToJson } from "@terrace/values";

/** The known part of a value. An unknown is left out of an object, and is null in a list. */
export function knownPart(value: Value): Json | undefined {
  if (isSequence(value)) return value.items.map((item) => knownPart(item) ?? null);
  if (isMapping(value)) return fieldsOf(value.entries, knownPart, undefined);
  return value.kind === "unknown" ? undefined : valueToJson(value);
}

/** The value's shape, with true at each unknown. Objects leave out their false fields. */
export function unknownMask(value: Value): Json {
  if (isSequence(value)) return value.items.map(unknownMask);
  return isMapping(value) ? fieldsOf(value.entries, unknownMask, false) : value.kind === "unknown";
}

/** The value's shape, with true at each sensitive part. */
export function sensitiveMask(value: Value): Json {
  if (value.marks & SENSITIVE) return true;
  if (isSequence(value)) return value.items.map(sensitiveMask);
  if (isMapping(value)) return fieldsOf(value.entries, sensitiveMask, false);
  if (value.kind !== "unknown") return false;
  const { kind } = value.type;
  if (kind === "map" || kind === "object") return new Map();
  return kind === "list" || kind === "set" || kind === "tuple" ? [] : false;
}

function fieldsOf(
  entries: ReadonlyMap<string, Value>,
  convert: (value: Value) => Json | undefined,
  omitted: Json | undefined,
): Map<string, Json> {
  const fields = new Map<string, Json>();
  for (const [name, value] of entries) {
    const json = convert(value);
    if (json !== omitted && json !== undefined) fields.set(name, json);
  }
  return fields;
}

/** Terraform leaves an empty list or object out. */
export const unlessEmpty = <T extends { readonly length: number } | { readonly size: number }>(
  collection: T,
): T | undefined => (("length" in collection ? collection.length : collection.size) > 0 ? collection : undefined);
