import { parseJson, type Value, valueFromJson } from "@terrace/values";
import { printable } from "../style.ts";
import { delimiterFor } from "../value.ts";
import { align } from "./align.ts";
import type { Change, Diff, Member } from "./diff.ts";

const LINES_AROUND = 3;

/** The object or array that a string spells in JSON, such as a policy. */
export function jsonIn(text: string): Value | undefined {
  if (!/^\s*[[{]/.test(text) || !/[\]}]$/.test(text.trimEnd())) return undefined;
  try {
    return valueFromJson(parseJson(text));
  } catch {
    return undefined;
  }
}

/** Keeps the changed members and `around` others on each side of them, and counts the rest. */
export function withContext(members: readonly Member[], around: number, noun: string): Member[] {
  const changed = members.map((member) => member.kind !== "hidden" && member.diff.change !== "none");
  const kept: Member[] = [];
  members.forEach((member, at) => {
    const last = kept.at(-1);
    if (changed.slice(Math.max(0, at - around), at + around + 1).includes(true)) kept.push(member);
    else if (last?.kind === "hidden") kept[kept.length - 1] = { ...last, count: last.count + 1 };
    else kept.push({ kind: "hidden", count: 1, noun });
  });
  return kept;
}

const linesOf = (text: string | undefined): string[] =>
  text === undefined ? [] : printable(text).replace(/\n$/, "").split("\n");

/** A heredoc, in which an update marks the lines that come and go. */
export function diffLines(before: string | undefined, after: string | undefined, change: Change): Diff {
  const [old, next] = [linesOf(before), linesOf(after)];
  const line = (text: string | undefined, how: Change): Member => ({
    kind: "line",
    diff: { kind: "text", text: text ?? "", change: how },
  });
  const delimiter = delimiterFor([...old, ...next]);
  const heredoc = { kind: "group", change, open: `<<-${delimiter}`, close: delimiter } as const;
  if (change !== "update")
    return { ...heredoc, members: (after === undefined ? old : next).map((text) => line(text, "none")) };
  const members = align(old, next).map(([i, j]) =>
    i === undefined ? line(next[j as number], "create") : line(old[i], j === undefined ? "delete" : "none"),
  );
  const note = before?.endsWith("\n") === after?.endsWith("\n") ? undefined : "the final line ending changes";
  return { ...heredoc, members: withContext(members, LINES_AROUND, "line"), note };
}
