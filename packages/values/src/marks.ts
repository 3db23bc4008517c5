/**
 * Marks: `SENSITIVE` on a value that must not be shown, and `EPHEMERAL` on one that must not be stored.
 *
 * A mark belongs to one value, and covers all that is inside it. In `{ user = "a", password = sensitive("b") }` only
 * the password is marked, so a plan can still show the user. `value.marks` is 0 there, and `deepMarks(value)` is
 * `SENSITIVE`: ask the second before showing or storing anything whole. A set's elements have no path, so their marks
 * rise to the set.
 *
 * The invariant: an operation gives its result the marks of what it read. Reading one element takes the marks of the
 * collection and of that element; `==` reads everything, and takes all. The few exceptions are Terraform's own, such as
 * `nonsensitive`, and each is noted where it is made. A mark never changes what a value is, so `identical` and the
 * encoders ignore it, and it is for their callers to keep it: see `markedPaths` and `markPaths`.
 *
 * A wrapper around marked values was rejected, since every reader would have to unwrap first. So was an open set of
 * marks: as two bits, those inside a collection are summed up when it is built, and no question about them needs a
 * scan.
 */
import { deepMarks, isContainer, isSequence, Mapping, type Marks, Sequence, type Value, withMarks } from "./model.ts";

/**
 * Adds marks to a value, which may be null or unknown. Takes constant time, and gives the value itself if it has them.
 */
export function mark(value: Value, marks: Marks): Value {
  return marks === 0 ? value : withMarks(value, value.marks | marks);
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
