import { limits } from "@terrace/diagnostics";
import { childType, shapedAs } from "../convert.ts";
import { limitError, ValueError, within } from "../error.ts";
import { parseJson } from "../json/parse.ts";
import { stringifyJson } from "../json/stringify.ts";
import { typeFromJson, typeToJson } from "../json/types.ts";
import { Mapping } from "../model.ts";
import { quoteString } from "../text/quote.ts";
import { normalize, sortedMap } from "../text/unicode.ts";
import { encodeUtf8 } from "../text/utf8.ts";
import { type ObjectType, type Type, withoutOptional } from "../type.ts";
import { Value } from "../value.ts";
import { MsgpackReader } from "./reader.ts";
import { unknownFrom, writeNumber, writeUnknown } from "./scalars.ts";
import { MsgpackWriter } from "./writer.ts";

/**
 * A value as providers take it, unknowns too. Where `type` has `dynamic`, the value's type travels with it. Ignores
 * marks, so secrets are written in the clear. Throws `ValueError` if the value does not convert to `type`.
 */
export function encodeMsgpack(value: Value, type: Type): Uint8Array {
  const writer = new MsgpackWriter();
  write(writer, value, type);
  return writer.finish();
}

function write(writer: MsgpackWriter, given: Value, declared: Type): void {
  const type = declared.kind === "dynamic" ? given.type : declared;
  if (type.kind !== declared.kind) {
    writer.arrayHeader(2);
    writer.binary(encodeUtf8(stringifyJson(typeToJson(type))));
  }
  const value = shapedAs(given, type);
  switch (value.kind) {
    case "null":
      writer.nil();
      break;
    case "unknown":
      writeUnknown(writer, value.refinement);
      break;
    case "string":
      writer.string(value.value);
      break;
    case "bool":
      writer.bool(value.value);
      break;
    case "number":
      writeNumber(writer, value.value);
      break;
    case "map":
    case "object":
      writer.mapHeader(value.entries.size);
      for (const [key, child] of value.entries) {
        writer.string(key);
        write(writer, child, childType(type, key));
      }
      break;
    default:
      writer.arrayHeader(value.items.length);
      for (const [index, item] of value.items.entries()) write(writer, item, childType(type, index));
  }
}

/** The reverse of `encodeMsgpack`. Throws `ValueError` if the bytes are damaged or don't fit the type. */
export function decodeMsgpack(bytes: Uint8Array, type: Type): Value {
  const reader = new MsgpackReader(bytes);
  const value = read(reader, withoutOptional(type), 0);
  reader.end();
  return value;
}

function read(reader: MsgpackReader, type: Type, depth: number): Value {
  if (reader.takeNil()) return Value.null(type);
  const extension = reader.takeExtension();
  if (extension) return unknownFrom(extension, type);
  if (depth > 2 * limits.nesting) throw limitError("nesting");
  switch (type.kind) {
    case "string":
      return Value.string(reader.string());
    case "bool":
      return Value.bool(reader.bool());
    case "number":
      return Value.number(reader.number());
    case "dynamic":
      if (reader.arrayHeader() !== 2) throw new ValueError("invalid MessagePack: expected a type and a value");
      return read(reader, withoutOptional(typeFromJson(parseJson(reader.string()))), depth + 1);
    case "object":
      return readObject(reader, type, depth);
    case "map": {
      const entries: [string, Value][] = [];
      for (let left = reader.mapHeader(); left > 0; left--) {
        const key = reader.string();
        entries.push([key, readChild(reader, type.element, key, depth)]);
      }
      return Value.map(type.element, entries);
    }
    default: {
      const length = reader.arrayHeader();
      if (type.kind === "tuple" && length !== type.elements.length) {
        throw new ValueError(`a tuple of length ${type.elements.length} is required`);
      }
      const items: Value[] = [];
      for (let i = 0; i < length; i++)
        items.push(readChild(reader, childType(type, i), type.kind === "set" ? undefined : i, depth));
      return type.kind === "tuple" ? Value.tuple(items) : Value[type.kind](type.element, items);
    }
  }
}

function readChild(reader: MsgpackReader, type: Type, step: string | number | undefined, depth: number): Value {
  try {
    return read(reader, type, depth + 1);
  } catch (error) {
    throw within(error, step);
  }
}

function readObject(reader: MsgpackReader, type: ObjectType, depth: number): Value {
  const { attributes } = type;
  const incomplete = () => new ValueError(`an object with ${attributes.size} attributes is required`);
  if (reader.mapHeader() !== attributes.size) throw incomplete();
  const entries = new Map<string, Value>();
  let inOrder = true;
  for (const expected of attributes.keys()) {
    const name = reader.takeKey(expected) ? expected : normalize(reader.string());
    inOrder &&= name === expected;
    const part = attributes.get(name);
    if (part === undefined) throw new ValueError(`unsupported attribute ${quoteString(name)}`);
    entries.set(name, readChild(reader, part, name, depth));
  }
  if (entries.size !== attributes.size) throw incomplete();
  return new Mapping("object", type.hasDynamic ? undefined : type, 0, inOrder ? entries : sortedMap(entries));
}
