import type { Paint } from "../style.ts";
import type { Change, Diff, Member } from "./diff.ts";

const STEP = "    ";

function symbolOf(change: Change, paint: Paint): string {
  if (change === "none") return " ";
  return change === "create" ? paint.green("+") : change === "delete" ? paint.red("-") : paint.yellow("~");
}

/** Lays a diff out from the middle of a line whose own text starts after `margin`. */
export function printDiff(diff: Diff, margin: string, paint: Paint): string {
  const arrow = (): string => paint.yellow(" -> ");
  const becomes = diff.becomes
    ? diff.change === "delete"
      ? paint.dim(` -> ${diff.becomes}`)
      : arrow() + diff.becomes
    : "";
  const remarks =
    (diff.forces ? paint.red(" # forces replacement") : "") + (diff.note ? paint.dim(` # ${diff.note}`) : "");
  if (diff.kind === "text") return diff.text + becomes + remarks;
  if (diff.kind === "swap")
    return printDiff(diff.from, margin, paint) + arrow() + printDiff(diff.to, margin, paint) + remarks;
  if (diff.members.length === 0) return diff.open + diff.close + becomes + remarks;
  return `${diff.open}${remarks}\n${printMembers(diff.members, margin + STEP, paint)}\n${margin}${diff.close}${becomes}`;
}

/** One line or more for each member, with its symbol in the last two columns of `margin`. */
export function printMembers(members: readonly Member[], margin: string, paint: Paint): string {
  const gutter = margin.slice(2);
  let width = 0;
  for (const member of members) if (member.kind === "field") width = Math.max(width, member.name.length);

  const print = (member: Member, at: number): string => {
    if (member.kind === "hidden") {
      return margin + paint.dim(`# (${member.count} unchanged ${member.noun}${member.count === 1 ? "" : "s"} hidden)`);
    }
    const start = `${gutter}${symbolOf(member.diff.change, paint)} `;
    const text = printDiff(member.diff, margin, paint);
    if (member.kind === "field") return `${start}${member.name.padEnd(width)} = ${text}`;
    if (member.kind === "block") return `${at > 0 ? "\n" : ""}${start}${member.name} ${text}`;
    return member.kind === "item" ? `${start}${text},` : start + text;
  };
  return members.map(print).join("\n");
}
