import { limits } from "@terrace/diagnostics";
import { limitError } from "../error.ts";

/** Bits of precision by origin: literals and JSON, integers from functions and providers, and floats from them. */
export const TEXT_PRECISION = 512;
export const INTEGER_PRECISION = 64;
const FLOAT_PRECISION = 53;

/**
 * A binary floating-point number that carries its own precision, as Terraform's do. Use it through `Numbers`.
 * Safe integers, both zeros and the infinities are held in `small`. For all others `small` is NaN, and the number
 * is `mantissa × 2^exponent` with an odd mantissa. So each number has one form.
 */
export interface ExactNumber {
  readonly small: number;
  readonly mantissa: bigint;
  readonly exponent: number;
  readonly precision: number;
}

export function smallNumber(small: number, precision: number): ExactNumber {
  return { small, mantissa: 0n, exponent: 0, precision };
}

export const isSmall = (n: ExactNumber): boolean => !Number.isNaN(n.small);
export const isInfinite = (n: ExactNumber): boolean => Math.abs(n.small) === Number.POSITIVE_INFINITY;
export const isInteger = (n: ExactNumber): boolean => n.exponent >= 0 && !isInfinite(n);
export const isNegative = (n: ExactNumber): boolean => n.small < 0 || Object.is(n.small, -0) || n.mantissa < 0n;
export const magnitudeOf = (n: bigint): bigint => (n < 0n ? -n : n);

/** The mantissa of any finite number, to go with its `exponent`. */
export const mantissaOf = (n: ExactNumber): bigint => (isSmall(n) ? BigInt(n.small) : n.mantissa);

export function bitLength(n: bigint): number {
  const hex = magnitudeOf(n).toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

/** `magnitude / 2^bits`, with a tie going to the even neighbour. */
function shiftRounding(magnitude: bigint, bits: number): bigint {
  const shift = BigInt(bits);
  const kept = magnitude >> shift;
  const excess = magnitude - (kept << shift) - (1n << (shift - 1n));
  return excess > 0n || (excess === 0n && (kept & 1n) === 1n) ? kept + 1n : kept;
}

/** The number nearest to `mantissa × 2^exponent` that has the given precision. */
export function rounded(mantissa: bigint, exponent: number, precision: number): ExactNumber {
  if (mantissa === 0n) return smallNumber(0, precision);
  let magnitude = magnitudeOf(mantissa);
  const dropped = Math.max(0, bitLength(magnitude) - precision);
  if (dropped > 0) magnitude = shiftRounding(magnitude, dropped);
  const zeros = bitLength(magnitude & -magnitude) - 1;
  magnitude >>= BigInt(zeros);
  const scale = exponent + dropped + zeros;
  const wholeBits = bitLength(magnitude) + scale;
  if (Math.abs(wholeBits) > limits.numberDigits * Math.log2(10) + 1) throw limitError("numberDigits");
  const odd = mantissa < 0n ? -magnitude : magnitude;
  if (scale >= 0 && wholeBits <= 53) return smallNumber(Number(odd << BigInt(scale)), precision);
  return { small: Number.NaN, mantissa: odd, exponent: scale, precision };
}

/** The number nearest to `numerator / denominator × 2^exponent`. */
export function roundedQuotient(
  numerator: bigint,
  denominator: bigint,
  exponent: number,
  precision: number,
): ExactNumber {
  const shift = Math.max(0, precision + 2 + bitLength(denominator) - bitLength(numerator));
  const dividend = magnitudeOf(numerator) << BigInt(shift);
  const divisor = magnitudeOf(denominator);
  // One more bit records a remainder, so that an inexact quotient is never taken for a tie.
  const quotient = ((dividend / divisor) << 1n) | (dividend % divisor === 0n ? 0n : 1n);
  return rounded(numerator < 0n === denominator < 0n ? quotient : -quotient, exponent - shift - 1, precision);
}

/** A JavaScript number, exactly, with a float's precision. It must not be NaN. */
export function fromFloat(float: number): ExactNumber {
  if (Number.isSafeInteger(float) || !Number.isFinite(float)) return smallNumber(float, FLOAT_PRECISION);
  let whole = float;
  let exponent = 0;
  for (; !Number.isInteger(whole); exponent -= 32) whole *= 2 ** 32;
  return rounded(BigInt(whole), exponent, FLOAT_PRECISION);
}

/** The nearest JavaScript number. */
export function toFloat(n: ExactNumber): number {
  if (isSmall(n)) return n.small;
  const dropped = Math.max(0, bitLength(n.mantissa) - FLOAT_PRECISION, -1074 - n.exponent);
  const magnitude = magnitudeOf(n.mantissa);
  const float = Number(dropped > 0 ? shiftRounding(magnitude, dropped) : magnitude) * 2 ** (n.exponent + dropped);
  return n.mantissa < 0n ? -float : float;
}

/** The whole part of a finite number. */
export function truncated(n: ExactNumber): bigint {
  const mantissa = mantissaOf(n);
  return n.exponent >= 0 ? mantissa << BigInt(n.exponent) : mantissa / (1n << BigInt(-n.exponent));
}
