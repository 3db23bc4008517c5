import type { Path } from "./error.ts";
import { mark } from "./marks.ts";
import { deepMarks, hasType, isMapping, isSequence, isWhollyKnown, type Marks } from "./model.ts";
import { isPlainName, quoteString } from "./text/quote.ts";
import { type CollectionType, Type } from "./type.ts";
import { sortedMapValue, Value } from "./value.ts";

type Step = Path[number];

/**
 * Replaces each child, keeping the kind and marks. Gives the value itself if no child changed, or it has none, as a
 * null or unknown. Throws `ValueError` if the elements of a list, set or map come to differ in type.
 */
export function mapChildren(value: Value, replace: (child: Value, step: Step) => Value): Value {
  if (isSequence(value)) {
    const items = value.items.map((item, index) => replace(item, index));
    if (items.every((item, index) => item === value.items[index])) return value;
    if (value.kind === "tuple") return mark(Value.tuple(items), value.marks);
    return mark(Value[value.kind](elementTypeAfter(value, items), items), value.marks);
  }
  if (!isMapping(value)) return value;
  let entries: Map<string, Value> | undefined;
  for (const [key, child] of value.entries) {
    const replacement = replace(child, key);
    if (replacement === child) continue;
    entries ??= new Map(value.entries);
    entries.set(key, replacement);
  }
  if (entries === undefined) return value;
  if (value.kind === "object") return mark(Value.sortedObject(entries), value.marks);
  return mark(sortedMapValue(elementTypeAfter(value, entries.values()), entries), value.marks);
}

function elementTypeAfter(collection: Value, children: Iterable<Value>): Type {
  const { element } = collection.type as CollectionType;
  for (const child of children) if (!hasType(child, element) && child.type.kind !== "dynamic") return Type.dynamic;
  return element;
}

/** The value with a null of the same type and marks in place of each unknown, at any depth. */
export function unknownAsNull(value: Value): Value {
  if (value.kind === "unknown") return mark(Value.null(value.type), value.marks);
  return isWhollyKnown(value) ? value : mapChildren(value, unknownAsNull);
}

/**
 * The part at a path, with its own marks only, not those around it. Undefined if there is none, as inside a null, an
 * unknown or a set.
 */
export function valueAt(value: Value, path: Path): Value | undefined {
  let part: Value | undefined = value;
  for (const step of path) {
    if (typeof step === "string") part = isMapping(part) ? part.entries.get(step) : undefined;
    else part = isSequence(part) && part.kind !== "set" ? part.items[step] : undefined;
    if (part === undefined) break;
  }
  return part;
}

/** The paths of the parts that carry any of these marks, outer ones first. */
export function markedPaths(value: Value, marks: Marks): Path[] {
  const found: Path[] = [];
  const visit = (part: Value, path: Path) => {
    if (part.marks & marks) found.push(path);
    const children = isMapping(part) ? part.entries : isSequence(part) ? part.items.entries() : [];
    for (const [step, child] of children) if (deepMarks(child) & marks) visit(child, [...path, step]);
  };
  if (deepMarks(value) & marks) visit(value, []);
  return found;
}

/** Adds marks at each path. Paths that lead nowhere are skipped; one that enters a set marks the set. */
export function markPaths(value: Value, paths: readonly Path[], marks: Marks): Value {
  return paths.length === 0 ? value : markFrom(value, paths, 0, marks);
}

function markFrom(value: Value, paths: readonly Path[], depth: number, marks: Marks): Value {
  if (value.kind === "set") return mark(value, marks);
  const byStep = new Map<Step | undefined, Path[]>();
  for (const path of paths) {
    const group = byStep.get(path[depth]);
    if (group) group.push(path);
    else byStep.set(path[depth], [path]);
  }
  const own = byStep.delete(undefined) ? mark(value, marks) : value;
  if (byStep.size === 0) return own;
  return mapChildren(own, (child, step) => {
    const group = byStep.get(step);
    return group ? markFrom(child, group, depth + 1, marks) : child;
  });
}

/** A path as it would follow a reference: `.a["b c"][0]`. It shows keys, so leave out that of a marked value. */
export function formatPath(path: Path): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : isPlainName(step) ? `.${step}` : `[${quoteString(step)}]`))
    .join("");
}
