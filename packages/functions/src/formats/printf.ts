// The format strings of `format` and `formatlist`.
import {
  type BoolValue,
  convert,
  countGraphemes,
  type ExactNumber,
  Numbers,
  type NumberValue,
  stringifyJson,
  Type,
  takeGraphemes,
  type Value,
  ValueError,
  valueToJson,
} from "@terrace/values";
import { checkStringLength, textOf } from "../arguments.ts";
import { problem } from "../error.ts";
import { memoized } from "../memo.ts";

interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** Counted from 0, after the format string. */
  readonly argument: number;
}

const PIECE = /([^%]+)|%(%)|%([-+ #0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([A-Za-z])|%/g;

const parse = memoized((format) => {
  const pieces: (string | Verb)[] = [];
  let next = 0;
  let needed = 0;
  for (const [, text, percent, flags = "", width = "0", places, position, letter] of format.matchAll(PIECE)) {
    if (letter === undefined) {
      if (text === undefined && percent === undefined)
        throw problem("the format has a % that starts no valid verb", 0, format);
      pieces.push(text ?? "%");
      continue;
    }
    const precision = places === undefined ? undefined : Number(places);
    checkStringLength(Math.max(Number(width), precision ?? 0));
    const argument = position === undefined ? next : Number(position) - 1;
    pieces.push({ letter, flags, width: Number(width), precision, argument });
    next = argument + 1;
    needed = Math.max(needed, next);
  }
  return { pieces, needed };
});

/** The arguments must be wholly known. */
export function formatValues(format: string, args: readonly Value[]): string {
  const { pieces, needed } = parse(format);
  if (args.length < needed) throw problem("the format needs more arguments than were given");
  if (args.length > needed) throw problem("the format does not use this argument", needed + 1);
  let result = "";
  for (const piece of pieces)
    result += typeof piece === "string" ? piece : formatValue(piece, args[piece.argument] as Value);
  return result;
}

function formatValue(verb: Verb, value: Value): string {
  switch (verb.letter) {
    case "v":
      return padded(verb, defaultText(verb, value));
    case "s":
    case "q": {
      const whole = textOf(operand(verb, value, Type.string));
      const text = verb.precision ? takeGraphemes(whole, verb.precision) : whole;
      return padded(verb, verb.letter === "q" ? stringifyJson(text) : text);
    }
    case "t":
      return String((operand(verb, value, Type.bool) as BoolValue).value);
    case "b":
    case "d":
    case "o":
    case "x":
    case "X":
      return formatInteger(verb, numberOperand(verb, value));
    case "e":
    case "E":
    case "f":
    case "g":
    case "G":
      return formatFraction(verb, numberOperand(verb, value));
    default:
      throw problem("the format has a verb that does not exist", 0, `%${verb.letter}`);
  }
}

function operand(verb: Verb, value: Value, type: Type): Value {
  if (value.kind === "null") throw problem("a null can only be formatted with %v", verb.argument + 1);
  try {
    return convert(value, type);
  } catch (error) {
    throw error instanceof ValueError
      ? problem(`the value does not suit its verb: ${error.message}`, verb.argument + 1)
      : error;
  }
}

const numberOperand = (verb: Verb, value: Value) => (operand(verb, value, Type.number) as NumberValue).value;

function defaultText({ flags }: Verb, value: Value): string {
  if (value.kind === "string" && !flags.includes("#")) return value.value;
  if (value.kind === "number" && !flags.includes("#")) return Numbers.formatAs(value.value, "g");
  return stringifyJson(valueToJson(value));
}

function padded({ flags, width }: Verb, text: string, fill = flags.includes("0") ? "0" : " "): string {
  if (width === 0) return text;
  const padding = fill.repeat(Math.max(width - countGraphemes(text), 0));
  return flags.includes("-") ? text + padding : padding + text;
}

const positiveSign = ({ flags }: Verb) => (flags.includes("+") ? "+" : flags.includes(" ") ? " " : "");

const RADIX: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };
const RADIX_PREFIX: Readonly<Record<string, string>> = { b: "0b", o: "0", d: "", x: "0x", X: "0x" };

function formatInteger(verb: Verb, n: ExactNumber): string {
  const { letter, flags, width, precision } = verb;
  const integer = Numbers.toSafeInteger(n) ?? Numbers.toBigInt(n);
  if (integer === undefined)
    throw problem("the value does not suit its verb: a whole number is required", verb.argument + 1);
  if (integer === 0 && precision === 0) return "";
  const lead = (integer < 0 ? "-" : positiveSign(verb)) + (flags.includes("#") ? RADIX_PREFIX[letter] : "");
  const fillsWidth = flags.includes("0") && !flags.includes("-");
  const digits = (integer < 0 ? -integer : integer).toString(RADIX[letter]);
  const text = padded(verb, lead + digits.padStart(precision ?? (fillsWidth ? width - lead.length : 0), "0"), " ");
  return letter === "X" ? text.toUpperCase() : text;
}

function formatFraction(verb: Verb, n: ExactNumber): string {
  const { letter, flags, width, precision } = verb;
  const style = letter.toLowerCase() as "e" | "f" | "g";
  const text = Numbers.formatAs(n, style, precision ?? (style === "g" ? undefined : 6));
  if (Numbers.isInfinite(n)) return padded(verb, flags.includes(" ") ? text.replace("+", " ") : text, " ");
  const sign = text.startsWith("-") ? "-" : positiveSign(verb);
  const digits = (letter === style ? text : text.toUpperCase()).slice(sign === "-" ? 1 : 0);
  return padded(verb, sign + digits.padStart(flags.includes("0") ? width - sign.length : 0, "0"), " ");
}
