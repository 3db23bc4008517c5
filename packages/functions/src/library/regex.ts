import { Type, Value } from "@terrace/values";
import { textOf } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { compileRegex, forEachMatch, type Match, type Regex } from "../formats/regex.ts";

const params = [
  { name: "pattern", type: Type.string },
  { name: "string", type: Type.string },
] as const;

const matchTypes = new WeakMap<Regex, Type>();

/** A match is a string, a tuple of its groups, or an object of its named groups. */
function matchType(pattern: Value): Type {
  if (pattern.kind === "unknown") return Type.dynamic;
  const compiled = compileRegex(textOf(pattern), 0);
  const type = matchTypes.get(compiled) ?? typeOfGroups(compiled.groupNames);
  matchTypes.set(compiled, type);
  return type;
}

function typeOfGroups(names: readonly string[]): Type {
  if (names.length === 0) return Type.string;
  if (names.every((name) => name === "")) return Type.tuple(names.map(() => Type.string));
  if (names.includes("")) throw problem("a pattern cannot have both named and unnamed groups", 0);
  return Type.object(names.map((name) => [name, Type.string]));
}

function matchValue({ groupNames }: Regex, match: Match): Value {
  const group = (index: number) => {
    const text = match.group(index);
    return text === undefined ? Value.null(Type.string) : Value.string(text);
  };
  if (groupNames.length === 0) return group(0);
  if (groupNames[0] === "") return Value.tuple(groupNames.map((_, i) => group(i + 1)));
  return Value.object(groupNames.map((name, i) => [name, group(i + 1)]));
}

export const regex = defineOnValues({
  summary: "Gives the first match of a regular expression, or its groups. Fails if there is none.",
  params,
  returns: ([pattern]) => matchType(pattern),
  neverNull: true,
  run([pattern, text]) {
    const compiled = compileRegex(textOf(pattern), 0);
    const match = compiled.searcher(textOf(text))(0);
    if (!match) throw problem("the pattern does not match any part of the string");
    return matchValue(compiled, match);
  },
});

export const regexall = defineOnValues({
  summary: "Lists all matches of a regular expression, or their groups.",
  params,
  returns: ([pattern]) => Type.list(matchType(pattern)),
  neverNull: true,
  run([pattern, text]) {
    const compiled = compileRegex(textOf(pattern), 0);
    const matches: Value[] = [];
    forEachMatch(compiled, textOf(text), (match) => matches.push(matchValue(compiled, match)));
    return Value.list(matchType(pattern), matches);
  },
});
