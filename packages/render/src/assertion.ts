import type { ValueNote } from "@terrace/diagnostics";
import { describeType, isMapping, isSequence, type Value } from "@terrace/values";
import { compare } from "./diff/compare.ts";
import { printDiff } from "./diff/print.ts";
import { plain } from "./style.ts";
import { renderValue } from "./value.ts";

interface Operand {
  readonly text: string;
  /** Nothing else shows its value. */
  readonly isComputed: boolean;
  readonly value: Value;
}

const LONGEST_NAME = 60;

const isLarge = (value: Value): boolean =>
  isMapping(value) || isSequence(value) || (value.kind === "string" && value.value.includes("\n"));

function nameOf({ text }: Operand): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME)}…` : line;
}

/**
 * Both sides of a comparison that was false: notes for simple values, and a diff for collections and texts of several lines.
 * What is sensitive on either side is hidden on both.
 */
export function renderOperands({
  operator,
  left,
  right,
}: {
  readonly operator: string;
  readonly left: Operand;
  readonly right: Operand;
}): {
  notes: ValueNote[];
  diff?: string;
} {
  const sides = [left, right];
  const isHidden = sides.some(({ value }) => value.marks !== 0);
  if (operator !== "==" || isHidden || !sides.some(({ value }) => isLarge(value))) {
    const computed = sides.filter(({ isComputed }) => isComputed);
    return {
      notes: computed.map((side) => ({
        traversal: nameOf(side),
        statement: `is ${renderValue(side.value, "      ")}`,
      })),
    };
  }
  const lines = [
    `  - ${nameOf(left)}`,
    `  + ${nameOf(right)}`,
    "",
    `    ${printDiff(compare(left.value, right.value, { whole: true }), "    ", plain)}`,
  ];
  const [a, b] = [left.value.type, right.value.type];
  if (a.kind !== b.kind)
    lines.push(
      "",
      `The first is of type ${describeType(a)} and the second ${describeType(b)}, and values of different types are never equal.`,
    );
  return { notes: [], diff: lines.join("\n") };
}
