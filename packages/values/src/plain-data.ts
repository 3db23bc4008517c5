import { limits } from "@terrace/diagnostics";
import { convert } from "./convert.ts";
import { limitError, ValueError, within } from "./error.ts";
import { JsonNumber } from "./json/json.ts";
import { mark, unmark } from "./marks.ts";
import { Container, isMapping, type Marks, Scalar, SENSITIVE, Unknown } from "./model.ts";
import type { ExactNumber } from "./numbers/exact-number.ts";
import { Numbers } from "./numbers/numbers.ts";
import { isOpen, unknownInPlaceOf } from "./open.ts";
import { type Ticket, ticketFor } from "./secret-numbers.ts";
import { encodeValue } from "./transfer.ts";
import { Type } from "./type.ts";
import { Value } from "./value.ts";

/** Stands for an unknown value in plain data. */
export const UNKNOWN: unique symbol = Symbol.for("terrace.unknown");

/**
 * Sensitive or ephemeral plain data. Only `reveal` gives the content, so no log, JSON or failed assertion shows it. Two
 * are deeply equal if their marks and contents are.
 */
export class Marked {
  readonly marks: Marks;
  readonly #content: PlainData;

  constructor(content: PlainData, marks: Marks = SENSITIVE) {
    this.marks = marks;
    this.#content = content;
    // A closure, as test runners copy this getter onto objects of their own when they draw a difference.
    let ticket: Ticket | undefined;
    const get = (): number => {
      ticket ??= ticketFor(textToCompare(content));
      return ticket.number;
    };
    // Not a symbol, which vitest's toMatchObject would pass over.
    Object.defineProperty(this, "contentId", { enumerable: true, get });
  }

  toJSON(): { marks: Marks } {
    return { marks: this.marks };
  }

  reveal(): PlainData {
    return this.#content;
  }
}

/** Undefined for what is no plain data, which then equals nothing else. */
function textToCompare(content: PlainData): string | undefined {
  try {
    return JSON.stringify(encodeValue(fromPlain(content)));
  } catch (thrown) {
    if (thrown instanceof ValueError) return undefined;
    throw thrown;
  }
}

/** A value as JavaScript data. A number that a `number` would round is a `bigint`, or else a `JsonNumber`. */
export type PlainData =
  | (null | boolean | string | number | bigint | JsonNumber | typeof UNKNOWN | Marked)
  | readonly PlainData[]
  | { readonly [key: string]: PlainData };

/**
 * Turns plain data, a `Map` or a `Set` into a value. A `Value` inside stays as it is, and a property that is undefined
 * is left out. Throws `ValueError` for what the language lacks, such as NaN or a `Date`, and past `limits`.
 */
export const fromPlain = (data: unknown): Value => read(data, 0, false);

function read(data: unknown, depth: number, secret: boolean): Value {
  if (depth > limits.nesting) throw limitError("nesting");
  if (data === null) return Value.null();
  if (data === UNKNOWN) return Value.unknown();
  if (typeof data === "string") return Value.string(data);
  if (typeof data === "boolean") return Value.bool(data);
  if (typeof data === "bigint" || data === Infinity || data === -Infinity) return Value.number(data);
  // By its digits, so that 0.1 means what it does in a configuration.
  if (typeof data === "number") return numberIn(String(data));
  if (data instanceof JsonNumber) return numberIn(data.text);
  if (data instanceof Scalar || data instanceof Unknown || data instanceof Container) return data as Value;
  if (data instanceof Marked) return mark(read(data.reveal(), depth + 1, true), data.marks);
  const child = (part: unknown, step: string | number): Value => {
    try {
      return read(part, depth + 1, secret);
    } catch (thrown) {
      throw within(thrown, secret ? undefined : step);
    }
  };
  if (Array.isArray(data)) return Value.tuple(Array.from(data, child));
  if (data instanceof Set) return convert(Value.tuple(Array.from(data, child)), Type.set(Type.dynamic));
  const isRecord = typeof data === "object" && Object.getPrototypeOf(Object.getPrototypeOf(data) ?? data) === null;
  if (!isRecord && !(data instanceof Map)) {
    throw new ValueError(`the language has no ${typeof data === "object" ? "instances of classes" : typeof data}`);
  }
  const entries: [unknown, unknown][] = data instanceof Map ? [...data] : Object.entries(data);
  const present = entries.filter(([, part]) => part !== undefined);
  return Value.object(present.map(([key, part]) => [String(key), child(part, String(key))]));
}

function numberIn(text: string): Value {
  const number = Numbers.parse(text);
  if (number === undefined) throw new ValueError("a number is required");
  return Value.number(number);
}

/**
 * Turns a value into plain data, with `UNKNOWN` for an unknown and `Marked` for a marked part. Digits are kept; types
 * are not, so a set is an array.
 */
export function toPlain(value: Value): PlainData {
  if (value.marks !== 0) return new Marked(toPlain(unmark(value)), value.marks);
  if (isOpen(value)) return toPlain(unknownInPlaceOf(value));
  if (value.kind === "unknown") return UNKNOWN;
  if (value.kind === "null") return null;
  if (value.kind === "number") return plainNumber(value.value);
  if (value.kind === "string" || value.kind === "bool") return value.value;
  if (isMapping(value)) return Object.fromEntries(Array.from(value.entries, ([key, part]) => [key, toPlain(part)]));
  return value.items.map(toPlain);
}

function plainNumber(number: ExactNumber): number | bigint | JsonNumber {
  if (Numbers.isInfinite(number)) return Numbers.toFloat(number);
  const whole = Numbers.toSafeInteger(number) ?? Numbers.toBigInt(number);
  if (whole !== undefined) return whole;
  const text = Numbers.format(number);
  const float = Number(text);
  const again = Numbers.parse(String(float));
  return again && Numbers.format(again) === text ? float : new JsonNumber(text);
}
