import { limits } from "@terrace/diagnostics";
import { limitError, ValueError } from "./error.ts";
import { parseJson } from "./json/parse.ts";
import { stringifyJson } from "./json/stringify.ts";
import { typeFromJson, typeToJson } from "./json/types.ts";
import { mark } from "./marks.ts";
import { type Bound, isMapping, isSequence, type Marks, type Refinement } from "./model.ts";
import type { ExactNumber } from "./numbers/exact-number.ts";
import { isCollectionType, type Type } from "./type.ts";
import { Value } from "./value.ts";

/** A value as JSON data. It holds secrets in the clear. Its layout may change in any release, so do not store it. */
export interface EncodedValue {
  readonly types: readonly string[];
  readonly root: unknown;
}

/** `type` is a position among the types, for the kinds whose content does not tell it. */
type Part = readonly [kind: Value["kind"], marks: Marks, content: unknown, type?: number];

type EncodedBound = readonly [value: string, inclusive: boolean];
type EncodedRefinement = Omit<Refinement, "min" | "max"> & { min?: EncodedBound; max?: EncodedBound };

const malformed = (): ValueError => new ValueError("this is not what encodeValue gives");

/**
 * Turns a value into data that survives `JSON.stringify` and `structuredClone`, as for a worker. `decodeValue` gives
 * back its types, digits and precision, unknowns with their refinements, and marks.
 */
export function encodeValue(value: Value): EncodedValue {
  const types = new Map<Type, number>();
  const place = (type: Type): number => types.get(type) ?? types.set(type, types.size).size - 1;
  function write(part: Value): Part {
    const { kind, marks } = part;
    if (part.kind === "string" || part.kind === "bool") return [kind, marks, part.value];
    if (part.kind === "number") return [kind, marks, writeNumber(part.value)];
    if (!isSequence(part) && !isMapping(part)) {
      const refinement = part.kind === "unknown" && part.refinement;
      return [kind, marks, refinement ? writeRefinement(refinement) : null, place(part.type)];
    }
    const content = isSequence(part)
      ? part.items.map(write)
      : Array.from(part.entries, ([key, child]) => [key, write(child)]);
    return kind === "tuple" || kind === "object" ? [kind, marks, content] : [kind, marks, content, place(part.type)];
  }
  const root = write(value);
  return { types: Array.from(types.keys(), (type) => stringifyJson(typeToJson(type))), root };
}

/** The reverse of `encodeValue`, of the same release. Throws `ValueError` for other data, and past `limits`. */
export function decodeValue(encoded: EncodedValue): Value {
  if (!Array.isArray(encoded?.types)) throw malformed();
  const types = encoded.types.map((text) => typeFromJson(parseJson(String(text))));
  function read(part: unknown, depth: number): Value {
    if (depth > limits.nesting) throw limitError("nesting");
    if (!Array.isArray(part) || !Number.isInteger(part[1])) throw malformed();
    return mark(readContent(part as unknown as Part, depth), part[1]);
  }
  function readContent([kind, , content, position = -1]: Part, depth: number): Value {
    const type = types[position];
    if (kind === "string" && typeof content === "string") return Value.string(content);
    if (kind === "bool" && typeof content === "boolean") return Value.bool(content);
    if (kind === "number") return Value.number(readNumber(content));
    if (kind === "null" && type) return Value.null(type);
    if (kind === "unknown" && type) return Value.unknown(type, content ? readRefinement(content) : undefined);
    if (!Array.isArray(content)) throw malformed();
    const items = () => content.map((item) => read(item, depth + 1));
    const entries = () => content.map((entry) => [String(entry?.[0]), read(entry?.[1], depth + 1)] as const);
    if (kind === "tuple") return Value.tuple(items());
    if (kind === "object") return Value.object(entries());
    if (!type || !isCollectionType(type) || type.kind !== kind) throw malformed();
    return type.kind === "map" ? Value.map(type.element, entries()) : Value[type.kind](type.element, items());
  }
  return read(encoded.root, 0);
}

const writeNumber = ({ small, mantissa, exponent, precision }: ExactNumber): string =>
  `${Object.is(small, -0) ? "-0" : small} ${mantissa} ${exponent} ${precision}`;

function readNumber(text: unknown): ExactNumber {
  const [, small, mantissa, exponent, precision] =
    /^(NaN|-?Infinity|-?\d+) (-?\d+) (-?\d+) (\d+)$/.exec(String(text)) ?? [];
  if (mantissa === undefined) throw malformed();
  return { small: Number(small), mantissa: BigInt(mantissa), exponent: Number(exponent), precision: Number(precision) };
}

function writeRefinement({ min, max, ...rest }: Refinement): EncodedRefinement {
  const write = (bound: Bound | undefined) => bound && [writeNumber(bound.value), bound.inclusive];
  // No length is as good as an infinite one, which JSON lacks.
  const fields = Object.entries({ ...rest, min: write(min), max: write(max) });
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined && field !== Number.POSITIVE_INFINITY));
}

function readRefinement({ min, max, ...rest }: EncodedRefinement): Refinement {
  const read = ([value, inclusive]: EncodedBound): Bound => ({ value: readNumber(value), inclusive });
  return { ...rest, ...(min && { min: read(min) }), ...(max && { max: read(max) }) };
}
