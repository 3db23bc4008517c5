import { limits } from "@terrace/diagnostics";
import {
  convert,
  type ExactNumber,
  isSequence,
  isWhollyKnown,
  limitError,
  Numbers,
  Type,
  Value,
} from "@terrace/values";
import { anything, textOf } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { power } from "../formats/power.ts";
import { define, Plain } from "../plain.ts";

const { number, integer } = Plain;

const unary = (summary: string, run: (n: ExactNumber) => ExactNumber) =>
  define({ summary, params: [{ name: "num", type: number }], returns: number, run });

export const abs = unary("Drops the sign of a number.", Numbers.abs);
export const ceil = unary("Rounds up to a whole number.", Numbers.ceil);
export const floor = unary("Rounds down to a whole number.", Numbers.floor);

export const signum = define({
  summary: "Gives -1, 0 or 1 for the sign of a whole number.",
  params: [{ name: "num", type: integer }],
  returns: integer,
  run: Math.sign,
});

const extreme = (summary: string, side: 1 | -1) =>
  define({
    summary,
    params: [],
    variadic: { name: "numbers", type: number },
    returns: number,
    run(_, numbers) {
      if (numbers.length === 0) throw problem("at least one number is required");
      return numbers.reduce((best, n) => (Numbers.compare(n, best) === side ? n : best));
    },
  });

export const max = extreme("Gives the greatest of its arguments.", 1);
export const min = extreme("Gives the least of its arguments.", -1);

function float(n: ExactNumber, argument: number): number {
  const nearest = Numbers.toFloat(n);
  if (!Number.isFinite(nearest) && !Numbers.isInfinite(n))
    throw problem("the number is too large for this function", argument);
  return nearest;
}

export const pow = define({
  summary: "Raises a number to a power, with the precision of a 64-bit float.",
  params: [
    { name: "num", type: number },
    { name: "power", type: number },
  ],
  returns: number,
  run: (base, exponent) => Numbers.fromFloat(power(float(base, 0), float(exponent, 1))),
});

export const log = define({
  summary: "Gives the logarithm of a number in a base, with the precision of a 64-bit float.",
  params: [
    { name: "num", type: number },
    { name: "base", type: number },
  ],
  returns: number,
  run: (n, base) => Numbers.fromFloat(Math.log(float(n, 0)) / Math.log(float(base, 1))),
});

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const parseint = defineOnValues({
  summary: "Reads a whole number written in a base from 2 to 62.",
  params: [anything("number"), { name: "base", type: Type.number }],
  returns([text]) {
    if (text.type.kind !== "string") throw problem("a string is required", 0);
    return Type.number;
  },
  neverNull: true,
  run([given, givenBase]) {
    const text = textOf(given);
    const base = integer.read(givenBase, 1);
    if (base < 2 || base > DIGITS.length) throw problem("the base must be from 2 to 62", 1);
    const invalid = () => problem("this is not a whole number in the given base", 0, text);
    if (!/^[+-]?[0-9A-Za-z]+$/.test(text)) throw invalid();
    if (text.length > 4 * limits.numberDigits) throw limitError("numberDigits");
    let total = 0n;
    for (const character of (base <= 36 ? text.toLowerCase() : text).replace(/^[+-]/, "")) {
      const digit = DIGITS.indexOf(character);
      if (digit >= base) throw invalid();
      total = total * BigInt(base) + BigInt(digit);
    }
    return Value.number(text.startsWith("-") ? -total : total);
  },
});

export const sum = defineOnValues({
  summary: "Adds up the numbers in a list or set.",
  params: [anything("list")],
  returns: () => Type.number,
  neverNull: true,
  run([list]) {
    if (!isSequence(list)) throw problem("a list, set or tuple is required", 0);
    if (list.items.length === 0) throw problem("an empty list has no sum", 0);
    if (!isWhollyKnown(list)) return Value.unknown(Type.number);
    const numbers = Plain.list(number).read(convert(list, Type.list(Type.number)), 0);
    return Value.number(numbers.reduce(Numbers.add));
  },
});

const LONGEST_RANGE = 1024;

export const range = define({
  summary: "Lists the numbers from a start up to, but without, a limit.",
  params: [],
  variadic: { name: "params", type: number },
  returns: Plain.list(number),
  run(_, given) {
    const [start, end, givenStep] = given.length === 1 ? [Numbers.fromFloat(0), ...given] : given;
    if (!start || !end || given.length > 3) throw problem("one, two or three arguments are required");
    const step = givenStep ?? Numbers.from(Numbers.compare(end, start) < 0 ? -1 : 1);
    const direction = Numbers.sign(step);
    if (direction === 0 && !Numbers.equal(start, end)) throw problem("the step must not be zero", 2);
    if (direction !== 0 && Numbers.compare(start, end) === direction)
      throw problem("the step leads away from the limit", 1);
    const numbers = [];
    for (let n = start; Numbers.compare(end, n) === direction && !Numbers.equal(n, end); n = Numbers.add(n, step)) {
      if (numbers.push(n) > LONGEST_RANGE)
        throw problem(`this goes past the limit of ${LONGEST_RANGE} numbers in a range`);
    }
    return numbers;
  },
});
