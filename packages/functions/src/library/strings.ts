import { countGraphemes, encodeUtf8, graphemes, Type, takeGraphemes, Value } from "@terrace/values";
import { checkCollectionSize, checkStringLength, textOf } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { toLower, toTitle, toUpper } from "../formats/letter-case.ts";
import { replaceMatches } from "../formats/regex.ts";
import { define, defineOnText, Plain } from "../plain.ts";

const { string, integer, bool } = Plain;
const str = { name: "str", type: string };

/** A loop, because a pattern anchored at the end takes quadratic time. */
function trimEnd(text: string, unwanted: (unit: string) => boolean): string {
  let end = text.length;
  while (end > 0 && unwanted(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export const upper = defineOnText("Puts all letters in upper case.", toUpper);
export const lower = defineOnText("Puts all letters in lower case.", toLower);
export const title = defineOnText("Starts every word with a capital.", toTitle);
export const strrev = defineOnText("Reverses the characters of a string.", (text) =>
  graphemes(text).reverse().join(""),
);

export const chomp = defineOnText("Removes line breaks from the end of a string.", (text) =>
  trimEnd(text, (unit) => unit === "\n" || unit === "\r"),
);

export const trimspace = defineOnText("Removes white space from both ends of a string.", (text) =>
  trimEnd(text.replace(/^\p{White_Space}+/u, ""), (unit) => /\p{White_Space}/u.test(unit)),
);

export const trim = define({
  summary: "Removes the given characters from both ends of a string.",
  params: [str, { name: "cutset", type: string }],
  returns: string,
  run(text, cutset) {
    const unwanted = new Set(cutset);
    const characters = [...text];
    const isKept = (character: string) => !unwanted.has(character);
    return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join("");
  },
});

export const trimprefix = define({
  summary: "Removes a prefix from a string, if it is there.",
  params: [str, { name: "prefix", type: string }],
  returns: string,
  run: (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
});

export const trimsuffix = define({
  summary: "Removes a suffix from a string, if it is there.",
  params: [str, { name: "suffix", type: string }],
  returns: string,
  run: (text, suffix) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text),
});

export const startswith = defineOnValues({
  summary: "Tells whether a string begins with another.",
  params: [
    { name: "str", type: Type.string, allowUnknown: true },
    { name: "prefix", type: Type.string },
  ],
  returns: Type.bool,
  neverNull: true,
  run([text, given]) {
    const prefix = textOf(given);
    if (text.kind !== "unknown") return Value.bool(textOf(text).startsWith(prefix));
    const known = text.refinement?.prefix ?? "";
    const isDecided = encodeUtf8(known).length >= encodeUtf8(prefix).length;
    return isDecided ? Value.bool(known.startsWith(prefix)) : Value.unknown(Type.bool);
  },
});

export const endswith = define({
  summary: "Tells whether a string ends with another.",
  params: [str, { name: "suffix", type: string }],
  returns: bool,
  run: (text, suffix) => text.endsWith(suffix),
});

export const strcontains = define({
  summary: "Tells whether a string holds another.",
  params: [str, { name: "substr", type: string }],
  returns: bool,
  neverNull: false,
  run: (text, part) => text.includes(part),
});

export const substr = define({
  summary: "Takes characters from an offset on. A negative offset counts from the end; a negative length takes all.",
  params: [str, { name: "offset", type: integer }, { name: "length", type: integer }],
  returns: string,
  run(text, offset, length) {
    // As in Terraform, a length of zero takes all too when the offset is negative.
    if (length === 0 && offset >= 0) return "";
    const start = offset < 0 ? Math.max(offset + countGraphemes(text), 0) : offset;
    const rest = text.slice(takeGraphemes(text, start).length);
    return length > 0 ? takeGraphemes(rest, length) : rest;
  },
});

function pieces(text: string, separator: string): string[] {
  checkCollectionSize(separator === "" ? text.length : 0);
  return separator === "" ? [...text] : text.split(separator);
}

function joined(parts: readonly string[], separator: string): string {
  checkStringLength(parts.reduce((length, part) => length + part.length + separator.length, -separator.length));
  return parts.join(separator);
}

export const split = define({
  summary: "Cuts a string at each occurrence of a separator.",
  params: [{ name: "separator", type: string }, str],
  returns: Plain.list(string),
  run: (separator, text) => pieces(text, separator),
});

export const join = define({
  summary: "Joins the strings of one or more lists, with a separator between them.",
  params: [{ name: "separator", type: string }],
  variadic: { name: "lists", type: Plain.list(string) },
  returns: string,
  run(separator, _, lists) {
    if (lists.length === 0) throw problem("at least one list is required");
    return joined(lists.length === 1 ? (lists[0] ?? []) : lists.flat(), separator);
  },
});

export const indent = define({
  summary: "Adds spaces at the start of every line but the first.",
  params: [{ name: "spaces", type: integer }, str],
  returns: string,
  run(spaces, text) {
    if (spaces < 0) throw problem("the number of spaces must not be negative", 0);
    checkStringLength(spaces);
    return joined(text.split("\n"), `\n${" ".repeat(spaces)}`);
  },
});

export const replace = define({
  summary: "Replaces each occurrence of a string, or each match of a regular expression written between slashes.",
  params: [str, { name: "substr", type: string }, { name: "replace", type: string }],
  returns: string,
  run(text, search, replacement) {
    if (search.length > 1 && search.startsWith("/") && search.endsWith("/"))
      return replaceMatches(text, search.slice(1, -1), replacement);
    return joined(search === "" ? ["", ...pieces(text, ""), ""] : pieces(text, search), replacement);
  },
});
