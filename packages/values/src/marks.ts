import { deepMarks, isContainer, isSequence, Mapping, type Marks, Sequence, type Value, withMarks } from "./model.ts";

/** Adds marks to a value. */
export function mark(value: Value, marks: Marks): Value {
  return withMarks(value, value.marks | marks);
}

/** Removes the value's own marks, all of them by default. Its elements keep theirs. */
export function unmark(value: Value, marks: Marks = value.marks): Value {
  return withMarks(value, value.marks & ~marks);
}

/** Removes all marks at every depth. Parts without marks are shared, not copied. */
export function unmarkDeep(value: Value): Value {
  if (deepMarks(value) === 0) return value;
  if (!isContainer(value) || value.innerMarks === 0) return withMarks(value, 0);
  if (isSequence(value)) return new Sequence(value.kind, value.typeIfBuilt, 0, value.items.map(unmarkDeep));
  const entries = new Map<string, Value>();
  for (const [key, child] of value.entries) entries.set(key, unmarkDeep(child));
  return new Mapping(value.kind, value.typeIfBuilt, 0, entries);
}
