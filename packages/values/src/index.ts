export { countGraphemes, graphemes, takeGraphemes } from "@terrace/diagnostics/internal";
export { convert } from "./convert.ts";
export { equals } from "./equals.ts";
export type { Path } from "./error.ts";
export { limitError, ValueError } from "./error.ts";
export { identical } from "./identical.ts";
export type { Json, JsonInput } from "./json/json.ts";
export { JsonNumber, RawJson } from "./json/json.ts";
export { parseJson } from "./json/parse.ts";
export { stringifyJson } from "./json/stringify.ts";
export { typeFromJson, typeToJson } from "./json/types.ts";
export { valueFromJson, valueToJson } from "./json/values.ts";
export { formatLiteral } from "./literal.ts";
export { mark, unmark, unmarkDeep } from "./marks.ts";
export type {
  BoolValue,
  Bound,
  MappingValue,
  Marks,
  NullValue,
  NumberValue,
  Refinement,
  SequenceValue,
  StringValue,
  UnknownValue,
} from "./model.ts";
export { deepMarks, deepSize, EPHEMERAL, hasType, isMapping, isSequence, isWhollyKnown, SENSITIVE } from "./model.ts";
export { decodeMsgpack, encodeMsgpack } from "./msgpack/values.ts";
export type { ExactNumber } from "./numbers/exact-number.ts";
export { Numbers } from "./numbers/numbers.ts";
export { isOpen, openObject, unknownInPlaceOf } from "./open.ts";
export { formatPath, mapChildren, markedPaths, markPaths, unknownAsNull, valueAt } from "./paths.ts";
export type { PlainData } from "./plain-data.ts";
export { fromPlain, Marked, toPlain, UNKNOWN } from "./plain-data.ts";
export { admits, lengthRange } from "./refinement.ts";
export { sortKey } from "./set-order.ts";
export { quoteAsGo, quoteString } from "./text/quote.ts";
export { stablePrefix } from "./text/stable-prefix.ts";
export { compareStrings } from "./text/unicode.ts";
export { decodeUtf8, encodeUtf8 } from "./text/utf8.ts";
export type { EncodedValue } from "./transfer.ts";
export { decodeValue, encodeValue } from "./transfer.ts";
export type { CollectionType, ObjectType, TupleType } from "./type.ts";
export {
  conformsTo,
  describeType,
  hasDynamic,
  isCollectionType,
  isPrimitiveType,
  Type,
  typesEqual,
  withoutOptional,
} from "./type.ts";
export { canConvert, unify } from "./unify.ts";
export { Value } from "./value.ts";
