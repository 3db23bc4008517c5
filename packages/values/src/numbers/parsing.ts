import { limits } from "@terrace/diagnostics";
import { limitError } from "../error.ts";
import { type ExactNumber, rounded, roundedQuotient, smallNumber, TEXT_PRECISION } from "./exact-number.ts";

const SHORT_INTEGER = /^-?\d{1,15}$/;
const INFINITY = /^[+-]?[Ii]nf$/;
const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:([eEpP])([+-]?\d+))?$/;

/** Reads a decimal number, with an optional power of ten (`e`) or two (`p`). */
export function parse(text: string): ExactNumber | undefined {
  if (SHORT_INTEGER.test(text)) return smallNumber(Number(text), TEXT_PRECISION);
  if (INFINITY.test(text)) return smallNumber((text.startsWith("-") ? -1 : 1) / 0, TEXT_PRECISION);
  const [, sign, whole = "", fraction = "", marker = "e", power = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === "" && fraction === "") return undefined;
  if (whole.length + fraction.length > 3 * limits.numberDigits) throw limitError("numberDigits");
  const digits = BigInt(`${sign}${whole}${fraction}`);
  if (digits === 0n) return smallNumber(sign === "-" ? -0 : 0, TEXT_PRECISION);
  // `rounded` enforces the limit. This only keeps the powers below from taking long.
  if (Math.abs(Number(power)) > 4 * limits.numberDigits) throw limitError("numberDigits");
  const twos = Number(power) - fraction.length;
  const fives = marker.toLowerCase() === "e" ? twos : -fraction.length;
  if (fives >= 0) return rounded(digits * 5n ** BigInt(fives), twos, TEXT_PRECISION);
  return roundedQuotient(digits, 5n ** BigInt(-fives), twos, TEXT_PRECISION);
}
