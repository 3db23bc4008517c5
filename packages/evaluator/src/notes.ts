import { textOf, type ValueNote } from "@terrace/diagnostics";
import { type Expression, type ReferenceExpression, staticKey } from "@terrace/parser";
import { isMapping, isSequence, Numbers, quoteString, SENSITIVE, type Value } from "@terrace/values";
import { aTypeOf } from "./coercion.ts";
import { findReferences } from "./references.ts";
import { type Binding, findBinding, Run } from "./run.ts";

const MOST_NOTES = 10;
const LONGEST_STRING = 80;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function statementOn(value: Value): string | undefined {
  if (value.marks !== 0) return value.marks & SENSITIVE ? "has a sensitive value" : "has an ephemeral value";
  if (isSequence(value)) return `is ${aTypeOf(value)} with ${counted(value.items.length, "element")}`;
  if (isMapping(value))
    return `is ${aTypeOf(value)} with ${counted(value.entries.size, value.kind === "map" ? "element" : "attribute")}`;
  if (value.kind === "unknown")
    return value.type.kind === "dynamic" ? undefined : `is ${aTypeOf(value)}, known only after apply`;
  if (value.kind === "null") return "is null";
  if (value.kind === "number") return `is ${Numbers.format(value.value)}`;
  if (value.kind === "bool") return `is ${value.value}`;
  const { length } = value.value;
  return length > LONGEST_STRING
    ? `is a string that begins ${quoteString(value.value.slice(0, LONGEST_STRING))}`
    : `is ${quoteString(value.value)}`;
}

/** Describes as much of a reference as has a value without computing a key. */
function noteOn(
  reference: ReferenceExpression,
  { prepare, scope }: Run,
  bindings: Binding | undefined,
): ValueNote | undefined {
  if (findBinding(bindings, reference.name)?.secret) return undefined;
  const computed = reference.steps.findIndex((step) => staticKey(step) === undefined);
  for (let count = Math.min(computed < 0 ? reference.steps.length : computed, 20); count >= 0; count--) {
    const steps = reference.steps.slice(0, count);
    const part = { ...reference, steps, end: steps.at(-1)?.end ?? reference.start + reference.name.length };
    const run = new Run(prepare, scope);
    run.bindings = bindings;
    const value = prepare(part)(run);
    if (run.problems.some((problem) => "severity" in problem)) return undefined;
    if (run.problems.length > 0) continue;
    const statement = statementOn(value);
    return statement === undefined ? undefined : { traversal: textOf(part), statement };
  }
  return undefined;
}

/** What the references in an expression hold in the scope of `run`. Marked values are not shown. */
export function notesFor(expression: Expression, run: Run, bindings: Binding | undefined): ValueNote[] {
  const notes = new Map<string, ValueNote>();
  for (const reference of findReferences(expression).slice(0, MOST_NOTES)) {
    const note = noteOn(reference, run, bindings);
    if (note) notes.set(note.traversal, note);
  }
  return [...notes.values()];
}
