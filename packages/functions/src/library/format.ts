import { isSequence, isWhollyKnown, lengthRange, stablePrefix, Type, Value } from "@terrace/values";
import { anything, hasSequenceType, textOf } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { formatValues } from "../formats/printf.ts";

const params = [{ name: "format", type: Type.string }] as const;
const variadic = anything("args", { allowNull: true, allowUnknown: true });

export const format = defineOnValues({
  summary: "Builds a string from a printf-style format and values.",
  params,
  variadic,
  returns: Type.string,
  neverNull: true,
  run(args) {
    const text = textOf(args[0]);
    if (args.every(isWhollyKnown)) return Value.string(formatValues(text, args.slice(1)));
    return Value.unknown(Type.string, { prefix: stablePrefix(text.slice(0, Math.max(text.indexOf("%"), 0))) });
  },
});

/** The length that the lists among the arguments share; undefined if it is not known yet. */
function rowCount(args: readonly Value[]): number | undefined {
  let count: number | undefined;
  let isKnown = true;
  for (const [index, arg] of args.entries()) {
    if (arg.kind === "unknown" && (hasSequenceType(arg) || arg.type.kind === "dynamic")) isKnown = false;
    if (!isSequence(arg)) continue;
    const { min, max } = lengthRange(arg);
    if (min !== max) isKnown = false;
    else if (max !== (count ?? max)) throw problem("all lists must have the same length", index + 1);
    else count = max;
  }
  return isKnown ? (count ?? 1) : undefined;
}

export const formatlist = defineOnValues({
  summary: "Applies `format` to each position of the given lists. Other values are used for every position.",
  params,
  variadic,
  returns: Type.list(Type.string),
  neverNull: true,
  run([text, ...args], _, type) {
    const length = rowCount(args);
    if (length === undefined) return Value.unknown(type);
    const rows = Array.from({ length }, (_, index) => {
      const row = args.map((arg) => (isSequence(arg) ? (arg.items[index] as Value) : arg));
      return row.every(isWhollyKnown)
        ? Value.string(formatValues(textOf(text), row))
        : Value.unknown(Type.string, { notNull: true });
    });
    return Value.list(Type.string, rows);
  },
});
