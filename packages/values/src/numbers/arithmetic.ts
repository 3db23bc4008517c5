import { ValueError } from "../error.ts";
import {
  bitLength,
  type ExactNumber,
  isInfinite,
  isInteger,
  isSmall,
  mantissaOf,
  rounded,
  roundedQuotient,
  smallNumber,
  TEXT_PRECISION,
  truncated,
} from "./exact-number.ts";
import { format } from "./formatting.ts";

const widest = (a: ExactNumber, b: ExactNumber) => Math.max(a.precision, b.precision);

/** With a zero or an infinity on the other side, only a number's sign matters. */
const standIn = (n: ExactNumber) => (isSmall(n) ? n.small : n.mantissa < 0n ? -1 : 1);
const isExtreme = (n: ExactNumber) => n.small === 0 || isInfinite(n);

function extremeResult(result: number, precision: number, problem: string): ExactNumber {
  if (Number.isNaN(result)) throw new ValueError(problem);
  return smallNumber(result, precision);
}

/** A finite number's mantissa, for an exponent no greater than its own. */
const mantissaAt = (n: ExactNumber, exponent: number) => mantissaOf(n) << BigInt(n.exponent - exponent);

export function negate(n: ExactNumber): ExactNumber {
  return { small: -n.small, mantissa: -n.mantissa, exponent: n.exponent, precision: n.precision };
}

export function add(a: ExactNumber, b: ExactNumber, precision = widest(a, b)): ExactNumber {
  const sum = a.small + b.small;
  if (Number.isSafeInteger(sum)) return smallNumber(sum, precision);
  if (isInfinite(a) || isInfinite(b)) {
    return extremeResult(standIn(a) + standIn(b), precision, "opposite infinities have no sum");
  }
  const exponent = Math.min(a.exponent, b.exponent);
  return rounded(mantissaAt(a, exponent) + mantissaAt(b, exponent), exponent, precision);
}

export function subtract(a: ExactNumber, b: ExactNumber): ExactNumber {
  return add(a, negate(b));
}

/** A product takes as many more bits as it needs, up to those of a literal. */
export function multiply(a: ExactNumber, b: ExactNumber): ExactNumber {
  const precision = widest(a, b);
  if (Number.isSafeInteger(a.small * b.small)) return smallNumber(a.small * b.small, precision);
  if (isExtreme(a) || isExtreme(b)) {
    return extremeResult(standIn(a) * standIn(b), precision, "zero and infinity have no product");
  }
  const product = rounded(mantissaOf(a) * mantissaOf(b), a.exponent + b.exponent, TEXT_PRECISION);
  return { ...product, precision: Math.max(precision, bitLength(product.mantissa)) };
}

/** Dividing by zero gives an infinity; only 0/0 and ∞/∞ fail. */
export function divide(a: ExactNumber, b: ExactNumber): ExactNumber {
  const precision = widest(a, b);
  if (isExtreme(a) || isExtreme(b)) {
    return extremeResult(
      standIn(a) / standIn(b),
      precision,
      "zero divided by zero, or infinity by infinity, has no result",
    );
  }
  if (a.small % b.small === 0) return smallNumber(a.small / b.small, precision);
  return roundedQuotient(mantissaOf(a), mantissaOf(b), a.exponent - b.exponent, precision);
}

/** The remainder has the dividend's sign and precision. As in Terraform, `n % 0` is `n`. */
export function modulo(a: ExactNumber, b: ExactNumber): ExactNumber {
  if (isInfinite(a) || isInfinite(b)) throw new ValueError("a division with infinity has no remainder");
  if (b.small === 0) return a;
  const { precision } = a;
  if (isSmall(a) && isSmall(b) && a.small !== 0) return smallNumber((a.small % b.small) + 0, precision);
  if (a.small === 0) return b.small < 0 ? smallNumber(0, precision) : a;
  const times = rounded(truncated(divide(a, b)), 0, precision);
  return add(a, negate(rounded(mantissaOf(times) * mantissaOf(b), times.exponent + b.exponent, precision)), precision);
}

/** -1, 0 or 1, by exact value. */
export function compare(a: ExactNumber, b: ExactNumber): number {
  if ((isSmall(a) && isSmall(b)) || isInfinite(a) || isInfinite(b)) return order(standIn(a), standIn(b));
  const exponent = Math.min(a.exponent, b.exponent);
  return order(mantissaAt(a, exponent), mantissaAt(b, exponent));
}

const order = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

/** The language's `==`: fractions are equal when they print alike, so a float's 0.1 equals a literal's. */
export function equal(a: ExactNumber, b: ExactNumber): boolean {
  if (isSmall(a) || isSmall(b)) return a.small === b.small;
  if (isInteger(a) || isInteger(b) || a.precision === b.precision) {
    return a.mantissa === b.mantissa && a.exponent === b.exponent;
  }
  return format(a) === format(b);
}

export function floor(n: ExactNumber): ExactNumber {
  if (isInfinite(n)) return n;
  return rounded(n.exponent >= 0 ? truncated(n) : n.mantissa >> BigInt(-n.exponent), 0, n.precision);
}

export function ceil(n: ExactNumber): ExactNumber {
  return isInteger(n) || isInfinite(n) ? floor(n) : rounded(-truncated(floor(negate(n))), 0, n.precision);
}
