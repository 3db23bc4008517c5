import { type ExactNumber, Numbers } from "@terrace/values";

/**
 * `x ** y`. For a whole exponent the power is worked out in the language's own numbers, which are exact up to 512 bits, and
 * then rounded once. So `power(10, 15)` and `power(2, -3)` are exact on every JavaScript engine, which `**` does not promise.
 */
export function power(x: number, y: number): number {
  // JavaScript alone has no result for a power of 1 with an infinite exponent.
  if (Math.abs(x) === 1 && !Number.isFinite(y)) return 1;
  const estimate = x ** y;
  if (!Number.isInteger(y) || y === 0 || estimate === 0 || !Number.isFinite(estimate)) return estimate;
  const magnitude = wholePower(Numbers.fromFloat(x), Math.abs(y));
  return Numbers.toFloat(y > 0 ? magnitude : Numbers.divide(Numbers.from(1), { ...magnitude, precision: 512 }));
}

/** By repeated squaring, for an exponent of at least 1. */
function wholePower(base: ExactNumber, exponent: number): ExactNumber {
  if (exponent === 1) return base;
  const root = wholePower(base, Math.floor(exponent / 2));
  const square = Numbers.multiply(root, root);
  return exponent % 2 === 0 ? square : Numbers.multiply(square, base);
}
