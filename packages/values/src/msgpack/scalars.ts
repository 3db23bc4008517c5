// How numbers and unknowns travel to and from providers.
import { ValueError } from "../error.ts";
import type { Bound, Refinement } from "../model.ts";
import type { ExactNumber } from "../numbers/exact-number.ts";
import { Numbers } from "../numbers/numbers.ts";
import { stablePrefix } from "../text/stable-prefix.ts";
import { encodeUtf8 } from "../text/utf8.ts";
import { isCollectionType, type Type } from "../type.ts";
import { Value } from "../value.ts";
import { MsgpackReader } from "./reader.ts";
import { MsgpackWriter } from "./writer.ts";

const REFINED_UNKNOWN = 12;
const KEY = { isNull: 1, prefix: 2, min: 3, max: 4, minLength: 5, maxLength: 6 };
const MAX_PREFIX_BYTES = 256;
const MAX_PAYLOAD_BYTES = 1024;
const NO_PAYLOAD = new Uint8Array(1);

/** As an integer or a float where that is exact, and otherwise as a decimal string. */
export function writeNumber(writer: MsgpackWriter, n: ExactNumber): void {
  const integer = Numbers.toSafeInteger(n) ?? Numbers.toBigInt(n);
  if (typeof integer === "number" || (integer !== undefined && integer === BigInt.asIntN(64, integer))) {
    writer.integer(integer);
  } else if (integer === undefined && Numbers.compare(Numbers.fromFloat(Numbers.toFloat(n)), n) === 0) {
    writer.float(Numbers.toFloat(n));
  } else {
    writer.string(Numbers.format(n));
  }
}

function shortened(prefix: string): string {
  if (encodeUtf8(prefix).length <= MAX_PREFIX_BYTES) return prefix;
  let kept = "";
  let bytes = 0;
  for (const character of prefix) {
    bytes += encodeUtf8(character).length;
    if (bytes >= MAX_PREFIX_BYTES) break;
    kept += character;
  }
  return stablePrefix(kept);
}

export function writeUnknown(writer: MsgpackWriter, refinement: Refinement | undefined): void {
  const payload = refinement && refinementPayload(refinement);
  if (payload && payload.length <= MAX_PAYLOAD_BYTES) writer.extension(REFINED_UNKNOWN, payload);
  else writer.extension(0, NO_PAYLOAD);
}

function refinementPayload({ notNull, prefix, min, max, minLength, maxLength }: Refinement): Uint8Array | undefined {
  const fields: [number, boolean | string | number | Bound][] = [];
  if (notNull) fields.push([KEY.isNull, false]);
  if (prefix) fields.push([KEY.prefix, shortened(prefix)]);
  if (min) fields.push([KEY.min, min]);
  if (max) fields.push([KEY.max, max]);
  if (minLength) fields.push([KEY.minLength, minLength]);
  if (maxLength !== undefined && Number.isFinite(maxLength)) fields.push([KEY.maxLength, maxLength]);
  if (fields.length === 0) return undefined;

  const writer = new MsgpackWriter();
  writer.mapHeader(fields.length);
  for (const [key, field] of fields) {
    writer.integer(key);
    if (typeof field === "boolean") writer.bool(field);
    else if (typeof field === "string") writer.string(field);
    else if (typeof field === "number") writer.integer(field);
    else {
      writer.arrayHeader(2);
      writeNumber(writer, field.value);
      writer.bool(field.inclusive);
    }
  }
  return writer.finish();
}

function readBound(reader: MsgpackReader): Bound {
  if (reader.arrayHeader() !== 2) throw new ValueError("invalid MessagePack: expected a bound");
  return { value: reader.number(), inclusive: reader.bool() };
}

/** Any extension is an unknown. */
export function unknownFrom(extension: { code: number; payload: Uint8Array }, type: Type): Value {
  if (extension.code !== REFINED_UNKNOWN || extension.payload.length <= 1) return Value.unknown(type);
  const reader = new MsgpackReader(extension.payload);
  const refinement: { -readonly [Field in keyof Refinement]: Refinement[Field] } = {};
  for (let left = reader.mapHeader(); left > 0; left--) {
    const key = Numbers.toSafeInteger(reader.number());
    if (key === KEY.isNull) {
      if (reader.bool()) return Value.null(type);
      refinement.notNull = true;
    } else if (key === KEY.prefix && type.kind === "string") refinement.prefix = reader.string();
    else if (key === KEY.min && type.kind === "number") refinement.min = readBound(reader);
    else if (key === KEY.max && type.kind === "number") refinement.max = readBound(reader);
    else if (key === KEY.minLength && isCollectionType(type)) refinement.minLength = readLength(reader);
    else if (key === KEY.maxLength && isCollectionType(type)) refinement.maxLength = readLength(reader);
    // Knowing less about an unknown is always safe.
    else break;
  }
  return Value.unknown(type, refinement);
}

function readLength(reader: MsgpackReader): number | undefined {
  const length = Numbers.toSafeInteger(reader.number());
  return length !== undefined && length >= 0 ? length : undefined;
}
