import {
  bitLength,
  type ExactNumber,
  isInfinite,
  isNegative,
  isSmall,
  magnitudeOf,
  mantissaOf,
} from "./exact-number.ts";

/** The number `0.digits × 10^point`. The digits have no zeros at either end, and are empty for zero. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function significantLength(digits: string): number {
  let end = digits.length;
  while (end > 0 && digits[end - 1] === "0") end--;
  return end;
}

function decimal(digits: string, point: number): Decimal {
  const end = significantLength(digits);
  let start = 0;
  while (start < end && digits[start] === "0") start++;
  return { digits: digits.slice(start, end), point: end === 0 ? 0 : point - start };
}

/** Multiplying by this turns a count of `2^exponent` into a count of `10^min(exponent, 0)`. */
const decimalScale = (exponent: number) => (exponent >= 0 ? 1n << BigInt(exponent) : 5n ** BigInt(-exponent));

function exactDecimal(n: ExactNumber): Decimal {
  const digits = String(magnitudeOf(mantissaOf(n)) * decimalScale(n.exponent));
  return decimal(digits, digits.length + Math.min(n.exponent, 0));
}

function increment(digits: string, point: number): Decimal {
  const next = String(BigInt(`0${digits}`) + 1n);
  return decimal(next, point + next.length - digits.length);
}

/** Keeps `count` digits, with a tie going to the even neighbour. */
function roundTo(exact: Decimal, count: number): Decimal {
  const { digits, point } = exact;
  if (count >= digits.length) return exact;
  if (count < 0) return decimal("", 0);
  const kept = digits.slice(0, count);
  const rest = digits.slice(count);
  const up = rest === "5" ? Number(kept.slice(-1)) % 2 === 1 : rest > "5";
  return up ? increment(kept, point) : decimal(kept, point);
}

/** The fewest digits that are within half a unit in the last place of the number. */
function shortestDecimal(n: ExactNumber): Decimal {
  if (isSmall(n) || (n.exponent >= 0 && bitLength(n.mantissa) + n.exponent <= n.precision)) return exactDecimal(n);
  const padding = n.precision + 1 - bitLength(n.mantissa);
  const exponent = n.exponent - padding;
  const halfUnit = decimalScale(exponent);
  const middle = (magnitudeOf(n.mantissa) << BigInt(padding)) * halfUnit;
  const upper = String(middle + halfUnit);
  const exact = String(middle).padStart(upper.length, "0");
  const lower = String(middle - halfUnit).padStart(upper.length, "0");
  const point = upper.length + Math.min(exponent, 0);
  // A bound itself reads back as this number only if the mantissa, at full precision, is even.
  const boundsCount = padding > 1;
  const lowerLength = significantLength(lower);
  const upperLength = significantLength(upper);
  for (let count = 1; count <= exact.length; count++) {
    const digit = exact.charCodeAt(count - 1);
    const room = upper.charCodeAt(count - 1) - digit;
    const canCut = lower.charCodeAt(count - 1) !== digit || (boundsCount && count === lowerLength);
    const canRaise = room !== 0 && (boundsCount || room > 1 || count < upperLength);
    if (canCut && canRaise) return roundTo({ digits: exact.slice(0, significantLength(exact)), point }, count);
    if (canCut) return decimal(exact.slice(0, count), point);
    if (canRaise) return increment(exact.slice(0, count), point);
  }
  return decimal(exact, point);
}

function fixed({ digits, point }: Decimal, places = Math.max(digits.length - point, 0)): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  if (places === 0) return whole;
  const fraction = point >= 0 ? digits.slice(point) : "0".repeat(-point) + digits;
  return `${whole}.${fraction.padEnd(places, "0")}`;
}

function scientific({ digits, point }: Decimal, places = Math.max(digits.length - 1, 0)): string {
  const power = digits === "" ? 0 : point - 1;
  return `${fixed({ digits, point: 1 }, places)}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

function general(n: ExactNumber, significant: number | undefined): string {
  const shown = significant === undefined ? shortestDecimal(n) : roundTo(exactDecimal(n), Math.max(significant, 1));
  const power = shown.point - 1;
  return power < -4 || power >= Math.max(significant ?? 6, 1) ? scientific(shown) : fixed(shown);
}

function unsigned(n: ExactNumber, style: "e" | "f" | "g", places: number | undefined): string {
  if (style === "g") return general(n, places);
  if (places === undefined) return style === "e" ? scientific(shortestDecimal(n)) : fixed(shortestDecimal(n));
  const exact = exactDecimal(n);
  return style === "e"
    ? scientific(roundTo(exact, places + 1), places)
    : fixed(roundTo(exact, exact.point + places), places);
}

/** As the `%e`, `%f` and `%g` of `format`. Without `places`, uses the fewest digits that identify the number. */
export function formatAs(n: ExactNumber, style: "e" | "f" | "g", places?: number): string {
  if (isInfinite(n)) return n.small < 0 ? "-Inf" : "+Inf";
  return (isNegative(n) ? "-" : "") + unsigned(n, style, places);
}

/** As `tostring`: the shortest decimal that identifies the number, with no exponent. */
export function format(n: ExactNumber): string {
  return Number.isSafeInteger(n.small) && !Object.is(n.small, -0) ? String(n.small) : formatAs(n, "f");
}
