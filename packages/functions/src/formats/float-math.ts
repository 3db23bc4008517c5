// `Math.log` and `**` round differently from Terraform in the last digit. These take their steps in its order.

import { Numbers } from "@terrace/values";

/** A positive finite number as `fraction × 2^exponent`, with the fraction in [0.5, 1). */
function split(x: number): { fraction: number; exponent: number } {
  let exponent = Math.floor(Math.log2(x)) + 1;
  if (scaled(x, -exponent) < 0.5) exponent--;
  if (scaled(x, -exponent) >= 1) exponent++;
  return { fraction: scaled(x, -exponent), exponent };
}

/** In two steps, since the power of two alone may be out of range. */
function scaled(x: number, exponent: number): number {
  const half = Math.trunc(exponent / 2);
  return x * 2 ** half * 2 ** (exponent - half);
}

// ln 2 in two parts, and the usual minimax coefficients for ln((1+s)/(1-s)) = 2s + s·R(s²).
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const ODD_TERMS = [0.6666666666666735, 0.2857142874366239, 0.1818357216161805, 0.14798198605116586];
const EVEN_TERMS = [0.3999999999940942, 0.22222198432149784, 0.15313837699209373];

const polynomial = (terms: readonly number[], x: number) => terms.reduceRight((total, term) => term + x * total);

export function naturalLog(x: number): number {
  if (!(x > 0 && Number.isFinite(x))) return Math.log(x);
  const { fraction, exponent } = split(x);
  const [f, k] = fraction < Math.SQRT1_2 ? [2 * fraction - 1, exponent - 1] : [fraction - 1, exponent];
  const s = f / (2 + f);
  const square = s * s;
  const fourth = square * square;
  const remainder = square * polynomial(ODD_TERMS, fourth) + fourth * polynomial(EVEN_TERMS, fourth);
  const halfSquare = 0.5 * f * f;
  return k * LN2_HIGH - (halfSquare - (s * (halfSquare + remainder) + k * LN2_LOW) - f);
}

/** `a × b + c`, rounded once. */
function fused(a: number, b: number, c: number): number {
  const product = Numbers.multiply(Numbers.fromFloat(a), Numbers.fromFloat(b));
  return Numbers.toFloat(Numbers.add({ ...product, precision: 512 }, Numbers.fromFloat(c)));
}

// ln 2 again, split so that its first part times any exponent is exact.
const LN2_UPPER = 0.693147180559663;
const LN2_LOWER = 2.8235290563031577e-13;
const FACTORIALS = [1, 2, 6, 24, 120, 720, 5040, 40320];

/** A Taylor series on a sixteenth of the reduced argument, squared four times. This is what x86-64 machines give. */
function exponential(x: number): number {
  // Adding and taking away 1.5 × 2^52 rounds to a whole number, with a tie going to the even one.
  const twos = x * Math.LOG2E + 3 * 2 ** 51 - 3 * 2 ** 51;
  const small = fused(-twos, LN2_LOWER, fused(-twos, LN2_UPPER, x)) / 16;
  let excess = small * FACTORIALS.map((n) => 1 / n).reduceRight((total, term) => fused(total, small, term));
  for (let i = 0; i < 3; i++) excess *= excess + 2;
  return scaled(fused(excess, excess + 2, 1), twos);
}

/** Squares and multiplies for the whole part of the exponent, keeping powers of two apart so that nothing overflows. */
export function power(x: number, y: number): number {
  if (x === 1 || (x === -1 && !Number.isFinite(y))) return 1;
  if (x === 0 || !Number.isFinite(x) || Math.abs(y) >= 2 ** 63 || (x < 0 && !Number.isInteger(y))) return x ** y;
  if (Math.abs(y) === 0.5) return y > 0 ? Math.sqrt(x) : 1 / Math.sqrt(x);
  const whole = Math.trunc(Math.abs(y)) + (Math.abs(y) % 1 > 0.5 ? 1 : 0);
  const rest = Math.abs(y) - whole;
  let product = rest === 0 ? 1 : exponential(rest * naturalLog(x));
  let twos = 0;
  let { fraction, exponent } = split(Math.abs(x));
  for (let left = whole; left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) {
      product *= fraction;
      twos += exponent;
    }
    const square = split(fraction * fraction);
    fraction = square.fraction;
    exponent = 2 * exponent + square.exponent;
  }
  const magnitude = y < 0 ? scaled(1 / product, -twos) : scaled(product, twos);
  return x < 0 && whole % 2 === 1 ? -magnitude : magnitude;
}
