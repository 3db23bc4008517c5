import {
  type Bound,
  isCollectionType,
  lengthRange,
  mark,
  Numbers,
  type Refinement,
  type Type,
  typesEqual,
  Value,
} from "@terrace/values";
import { isNeverNull } from "./coercion.ts";

/** The least or the greatest that a number can be. */
export function boundOf(value: Value, end: "min" | "max"): Bound | undefined {
  if (value.kind === "number") return { value: value.value, inclusive: true };
  return value.kind === "unknown" ? value.refinement?.[end] : undefined;
}

function outerBound(first: Value, second: Value, end: "min" | "max"): Bound | undefined {
  const [a, b] = [boundOf(first, end), boundOf(second, end)];
  if (!a || !b) return undefined;
  const order = Numbers.compare(a.value, b.value);
  if (order === 0) return a.inclusive ? a : b;
  return order < 0 === (end === "min") ? a : b;
}

/** Bounds on length that hold for each of these collections. */
export function lengthBounds(...collections: Value[]): Refinement {
  const ranges = collections.map(lengthRange);
  const most = Math.max(...ranges.map(({ max }) => max));
  return { minLength: Math.min(...ranges.map(({ min }) => min)), maxLength: Number.isFinite(most) ? most : undefined };
}

/** An unknown that will turn out to be one of two values, with what holds for both. */
export function eitherOf(a: Value, b: Value, type: Type): Value {
  if (a.kind === "null" && b.kind === "null") return Value.null(type);
  const notNull = isNeverNull(a) && isNeverNull(b);
  if (a.type.kind === "number" && b.type.kind === "number") {
    return Value.unknown(type, { notNull, min: outerBound(a, b, "min"), max: outerBound(a, b, "max") });
  }
  if (isCollectionType(a.type) && typesEqual(a.type, b.type))
    return Value.unknown(type, { notNull, ...lengthBounds(a, b) });
  return Value.unknown(type, notNull ? { notNull } : undefined);
}

/** The same value, now known not to be null. */
export const notNullIfUnknown = (value: Value): Value =>
  value.kind === "unknown"
    ? mark(Value.unknown(value.type, { ...value.refinement, notNull: true }), value.marks)
    : value;
