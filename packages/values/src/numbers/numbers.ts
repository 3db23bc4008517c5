import { ValueError } from "../error.ts";
import { add, ceil, compare, divide, equal, floor, modulo, multiply, negate, subtract } from "./arithmetic.ts";
import {
  bitLength,
  type ExactNumber,
  fromFloat,
  INTEGER_PRECISION,
  isInfinite,
  isInteger,
  isNegative,
  rounded,
  smallNumber,
  toFloat,
  truncated,
} from "./exact-number.ts";
import { format, formatAs } from "./formatting.ts";
import { parse } from "./parsing.ts";

function checkedFloat(float: number): ExactNumber {
  if (Number.isNaN(float)) throw new ValueError("the result is not a number");
  return fromFloat(float);
}

/** Arithmetic with Terraform's results. A result that doesn't exist, or is past the limit, throws `ValueError`. */
export const Numbers = {
  /** Undefined if the text is no number. Throws only for a number past the limit on digits. */
  parse,
  format,
  formatAs,
  /** An integer has 64 bits of precision, or as many as it needs; any other JavaScript number has a float's 53. */
  from(n: number | bigint): ExactNumber {
    if (typeof n === "bigint") return rounded(n, 0, Math.max(INTEGER_PRECISION, bitLength(n)));
    return Number.isSafeInteger(n) ? smallNumber(n, INTEGER_PRECISION) : checkedFloat(n);
  },
  /** With a float's precision, even if it is whole. */
  fromFloat: checkedFloat,
  toFloat,
  /** Undefined for a fraction, an infinity, or an integer that JavaScript cannot hold exactly. */
  toSafeInteger: (n: ExactNumber): number | undefined => (Number.isSafeInteger(n.small) ? n.small + 0 : undefined),
  /** Undefined for a fraction or an infinity. */
  toBigInt: (n: ExactNumber): bigint | undefined => (isInteger(n) ? truncated(n) : undefined),
  isInteger,
  isInfinite,
  /** -1, 0 or 1. */
  sign: (n: ExactNumber): number => (n.small === 0 ? 0 : isNegative(n) ? -1 : 1),
  abs: (n: ExactNumber): ExactNumber => (isNegative(n) ? negate(n) : n),
  add: (a: ExactNumber, b: ExactNumber): ExactNumber => add(a, b),
  subtract,
  multiply,
  divide,
  modulo,
  negate,
  floor,
  ceil,
  compare,
  equal,
};
