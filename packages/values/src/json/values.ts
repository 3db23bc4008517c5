import { childType, convert, shapedAs } from "../convert.ts";
import { ValueError, within } from "../error.ts";
import { isMapping, isSequence, Mapping } from "../model.ts";
import { Numbers } from "../numbers/numbers.ts";
import { quoteString } from "../text/quote.ts";
import { normalize } from "../text/unicode.ts";
import { describeType, isPrimitiveType, type ObjectType, type Type, withoutOptional } from "../type.ts";
import { Value } from "../value.ts";
import { type Json, JsonNumber } from "./json.ts";
import { stringifyJson } from "./stringify.ts";
import { typeFromJson, typeToJson } from "./types.ts";

/**
 * A value as JSON. Where `type` has `dynamic`, the value's type is written beside it, as `{value, type}`.
 * Ignores marks; throws `ValueError` on an unknown or an infinity.
 */
export function valueToJson(given: Value, type?: Type): Json {
  if (type?.kind === "dynamic" && given.type.kind !== "dynamic") {
    return new Map([
      ["value", valueToJson(given)],
      ["type", typeToJson(given.type)],
    ]);
  }
  const value = type ? shapedAs(given, type) : given;
  switch (value.kind) {
    case "unknown":
      throw new ValueError("JSON cannot hold an unknown value");
    case "null":
      return null;
    case "string":
    case "bool":
      return value.value;
    case "number":
      if (Numbers.isInfinite(value.value)) throw new ValueError("JSON cannot hold an infinite number");
      return new JsonNumber(Numbers.format(value.value));
    case "map":
    case "object": {
      const entries = new Map<string, Json>();
      for (const [key, child] of value.entries) entries.set(key, valueToJson(child, type && childType(type, key)));
      return entries;
    }
    default:
      return value.items.map((item, index) => valueToJson(item, type && childType(type, index)));
  }
}

/** `stringifyJson(valueToJson(value))`, without the copy in between. */
export function valueToJsonText(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(valueToJsonText).join(",")}]`;
  if (!isMapping(value)) return stringifyJson(valueToJson(value));
  const members = new Array<string>(value.entries.size);
  let at = 0;
  for (const [key, child] of value.entries) members[at++] = `${stringifyJson(key)}:${valueToJsonText(child)}`;
  return `{${members.join(",")}}`;
}

/**
 * The reverse of `valueToJson`; attributes that the JSON lacks are null. Without a type, arrays are tuples and objects
 * are objects, as in `jsondecode`. Throws `ValueError`.
 */
export function valueFromJson(json: Json, type?: Type): Value {
  if (type === undefined) return implied(json);
  if (json === null) return Value.null(type);
  if (Array.isArray(json)) {
    if (type.kind === "list" || type.kind === "set") {
      return Value[type.kind](
        type.element,
        json.map((item, i) => child(item, type.element, type.kind === "set" ? undefined : i)),
      );
    }
    if (type.kind === "tuple" && json.length === type.elements.length) {
      return Value.tuple(json.map((item, index) => child(item, childType(type, index), index)));
    }
  } else if (json instanceof Map) {
    if (type.kind === "object") return objectFromJson(json, type);
    if (type.kind === "map")
      return Value.map(
        type.element,
        [...json].map(([key, item]) => [key, child(item, type.element, key)]),
      );
    const [content, contentType] = [json.get("value"), json.get("type")];
    if (type.kind === "dynamic" && json.size === 2 && content !== undefined && contentType !== undefined) {
      return valueFromJson(content, typeFromJson(contentType));
    }
  } else if (isPrimitiveType(type)) {
    return type.kind === "string" && json instanceof JsonNumber
      ? Value.string(json.text)
      : convert(implied(json), type);
  }
  throw new ValueError(
    type.kind === "dynamic" ? 'an object with "value" and "type" is required' : `${describeType(type)} required`,
  );
}

function child(json: Json, type: Type, step: string | number | undefined): Value {
  try {
    return valueFromJson(json, type);
  } catch (error) {
    throw within(error, step);
  }
}

function objectFromJson(json: ReadonlyMap<string, Json>, type: ObjectType): Value {
  for (const key of json.keys()) {
    if (type.attributes.has(key)) continue;
    if (!type.attributes.has(normalize(key))) throw new ValueError(`unsupported attribute ${quoteString(key)}`);
    return objectFromJson(new Map([...json].map(([name, item]) => [normalize(name), item])), type);
  }
  const entries = new Map<string, Value>();
  for (const [name, part] of type.attributes) entries.set(name, child(json.get(name) ?? null, part, name));
  return new Mapping("object", type.hasDynamic ? undefined : withoutOptional(type), 0, entries);
}

function implied(json: Json): Value {
  if (typeof json === "string") return Value.string(json);
  if (typeof json === "boolean") return Value.bool(json);
  if (json === null) return Value.null();
  if (Array.isArray(json)) return Value.tuple(json.map(implied));
  if (json instanceof Map) {
    const entries: [string, Value][] = [];
    for (const [key, item] of json) entries.push([key, implied(item)]);
    return Value.object(entries);
  }
  const number = Numbers.parse(json.text);
  if (number === undefined) throw new ValueError("a number is required");
  return Value.number(number);
}
