// Regular expressions in RE2 syntax, which match in linear time whatever the pattern.
import { messageOf } from "@terrace/diagnostics";
import { regexLibrary } from "#libraries";
import { checkStringLength } from "../arguments.ts";
import { FunctionError } from "../error.ts";
import { memoized } from "../memo.ts";

export interface Match {
  readonly start: number;
  readonly end: number;
  /** Group 0 is the whole match. Undefined for a group that took no part. */
  group(index: number): string | undefined;
}

export interface Regex {
  /** For each capturing group, its name or "". */
  readonly groupNames: readonly string[];
  /** Gives a search of one text. A match is valid until the next search. */
  searcher(text: string): (from: number) => Match | undefined;
}

// Quoted text, an escape, a character class, or the opening of a capturing group.
const PIECES = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?|\(\?P?<(\w+)>|\((?!\?)/gs;

function compileUncached(pattern: string): Regex {
  // The names are taken out, because Terraform lets two groups share one and the library does not.
  const groupNames: string[] = [];
  const unnamed = pattern.replace(PIECES, (piece, name: string | undefined) => {
    if (!piece.startsWith("(")) return piece;
    groupNames.push(name ?? "");
    return name === undefined ? piece : `(?P<g${groupNames.length}>`;
  });
  return { groupNames, searcher: linearSearcher(unnamed) };
}

function linearSearcher(pattern: string): Regex["searcher"] {
  const compiled = regexLibrary().RE2JS.compile(pattern);
  return (text) => {
    const matcher = compiled.matcher(text);
    const group = (index: number) => matcher.group(index) ?? undefined;
    return (from) => (matcher.find(from) ? { start: matcher.start(), end: matcher.end(), group } : undefined);
  };
}

const compileCached = memoized(compileUncached);

/** `argument` is the pattern's place in the call. */
export function compileRegex(pattern: string, argument: number): Regex {
  try {
    return compileCached(pattern);
  } catch (error) {
    const summary = "invalid regular expression";
    throw new FunctionError(
      `${summary}: ${messageOf(error).replace(/^error parsing regexp: /, "")}`,
      argument,
      summary,
    );
  }
}

/** Visits the matches that don't overlap. An empty match right after another match does not count. */
export function forEachMatch(regex: Regex, text: string, visit: (match: Match) => void): void {
  const search = regex.searcher(text);
  let previousEnd = -1;
  for (let from = 0; from <= text.length; ) {
    const match = search(from);
    if (!match) return;
    const { start, end } = match;
    if (end > start || start !== previousEnd) visit(match);
    previousEnd = end;
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

const GROUP_REFERENCE = /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu;

/** `$1` and `${name}` stand for groups, and `$$` for a dollar sign. A name runs as far as it can: `$1x` is `${1x}`. */
function expand(template: string, { groupNames }: Regex, match: Match): string {
  return template.replace(GROUP_REFERENCE, (_, bare: string | undefined, braced: string | undefined) => {
    const name = bare ?? braced;
    if (name === undefined) return "$";
    if (/^(?:0|[1-9]\d{0,7})$/.test(name))
      return Number(name) <= groupNames.length ? (match.group(Number(name)) ?? "") : "";
    const index = groupNames.findIndex((other, i) => other === name && match.group(i + 1) !== undefined);
    return index < 0 ? "" : (match.group(index + 1) ?? "");
  });
}

export function replaceMatches(text: string, pattern: string, template: string): string {
  const regex = compileRegex(pattern, 1);
  const isLiteral = !template.includes("$");
  let result = "";
  let copied = 0;
  forEachMatch(regex, text, (match) => {
    result += text.slice(copied, match.start) + (isLiteral ? template : expand(template, regex, match));
    copied = match.end;
    checkStringLength(result.length);
  });
  return result + text.slice(copied);
}
