// Paths into values, and comparisons along them.
import {
  isMapping,
  isOpen,
  isSequence,
  isWhollyKnown,
  type MappingValue,
  Numbers,
  type SequenceValue,
  Type,
  Value,
} from "@terrace/values";

/** Ends a path that asks only which elements a collection has: its keys, its length, or all of a set. */
export const SHAPE: unique symbol = Symbol("shape");

/** `undefined` stands for every key. */
export type LooseStep = string | number | undefined | typeof SHAPE;
export type LoosePath = readonly LooseStep[];

export const isKey = (step: LooseStep): step is string | number => step !== undefined && step !== SHAPE;

export const isListed = (value: Value | undefined): value is SequenceValue | MappingValue =>
  value !== undefined && (isSequence(value) || isMapping(value)) && !isOpen(value);

/** A list or a tuple. */
export const isOrdered = (value: Value | undefined): value is SequenceValue =>
  value !== undefined && isSequence(value) && value.kind !== "set";

export const setOfKeys = (keys: Iterable<unknown>): Value =>
  Value.set(
    Type.string,
    Array.from(keys, (key) => Value.string(String(key))),
  );

export function childAt(value: Value, step: LooseStep): Value | undefined {
  if (value.kind === "unknown") return value;
  if (step === SHAPE) {
    if (isOpen(value)) return Value.unknown();
    return isMapping(value)
      ? setOfKeys(value.entries.keys())
      : isOrdered(value)
        ? Value.number(value.items.length)
        : value;
  }
  if (step === undefined) return undefined;
  if (isMapping(value)) return value.entries.get(String(step)) ?? (isOpen(value) ? Value.unknown() : undefined);
  return isOrdered(value) ? value.items[Number(step)] : undefined;
}

/** Undefined if there is no such part, or the path singles out none. Any part of an unknown is unknown. */
export const partAt = (value: Value | undefined, path: LoosePath): Value | undefined =>
  path.reduce<Value | undefined>((at, step) => at && childAt(at, step), value);

const childrenOf = (value: Value): Iterable<Value> =>
  isMapping(value) ? value.entries.values() : isSequence(value) ? value.items : [];

/** Whether anything that a path reaches is unknown. */
export function isUnknownAt(value: Value | undefined, path: LoosePath): boolean {
  if (!value || isWhollyKnown(value)) return false;
  if (path.length === 0 || value.kind === "unknown") return true;
  const [step, ...rest] = path;
  if (step === SHAPE) return isOpen(value) || value.kind === "set";
  if (step !== undefined && value.kind !== "set") return isUnknownAt(childAt(value, step), rest);
  for (const child of childrenOf(value)) if (isUnknownAt(child, rest)) return true;
  return false;
}

/** A set has no places: a step into it means all its elements, and its shape is all of it. */
export function pastSets(value: Value | undefined, path: LoosePath): LoosePath {
  let at = value;
  for (const [index, step] of path.entries()) {
    if (at?.kind === "set") return step === SHAPE ? path.slice(0, index) : path.with(index, undefined);
    at = at && isKey(step) ? childAt(at, step) : undefined;
  }
  return path;
}

/** A string, number or bool as a template writes it. */
export function textOfValue(value: Value | undefined): string | undefined {
  if (value?.kind === "number") return Numbers.format(value.value);
  return value?.kind === "string" || value?.kind === "bool" ? String(value.value) : undefined;
}

/** Providers on the legacy SDK store an unset argument of a block as any of these. */
export const isBlank = (value: Value): boolean =>
  value.kind === "null" ||
  ["", "false"].includes(textOfValue(value) ?? "?") ||
  (isSequence(value) && value.items.length === 0) ||
  (isMapping(value) && value.entries.size === 0);

/** The same for two values just when they are alike after any conversion that an argument or variable makes. */
function fingerprint(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(fingerprint).sort().join()}]`;
  if (!isMapping(value)) return JSON.stringify(textOfValue(value) ?? null) + (value.kind === "unknown" ? "?" : "");
  const entries = [...value.entries].filter(([, child]) => !isBlank(child));
  return `{${entries.map(([key, child]) => `${JSON.stringify(key)}:${fingerprint(child)}`).join()}}`;
}

/** The items of one collection that another lacks. */
export function strangers(items: readonly Value[], others: readonly Value[]): Value[] {
  const known = new Set(others.map(fingerprint));
  return items.filter((item) => !known.has(fingerprint(item)));
}

/** One place where two values differ. A part that was absent `was` null. */
export interface Difference {
  readonly path: LoosePath;
  readonly was: Value;
  readonly now: Value;
}

const NULL = Value.null();

/**
 * The innermost places where two values differ, whatever their types and marks: a stored value has been converted and an
 * expression's has not. Lists of different lengths and sets differ as wholes, since their elements cannot be paired.
 */
export function* differences(was: Value = NULL, now: Value = NULL, path: LoosePath = []): Generator<Difference> {
  if (was === now && isWhollyKnown(now)) return;
  if (isMapping(was) && isMapping(now)) {
    for (const key of new Set([...now.entries.keys(), ...was.entries.keys()]))
      yield* differences(was.entries.get(key), now.entries.get(key), [...path, key]);
  } else if (isOrdered(was) && isOrdered(now) && was.items.length === now.items.length) {
    for (const [index, item] of now.items.entries()) yield* differences(was.items[index], item, [...path, index]);
  } else if (!areAlike(was, now)) yield { path, was, now };
}

function areAlike(was: Value, now: Value): boolean {
  if (!isWhollyKnown(now) || !isWhollyKnown(was)) return false;
  if (!isSequence(was) || !isSequence(now)) {
    const text = textOfValue(was);
    return text === undefined ? was.kind === "null" && now.kind === "null" : text === textOfValue(now);
  }
  if (was.kind !== "set" && now.kind !== "set") return false;
  return strangers(was.items, now.items).length + strangers(now.items, was.items).length === 0;
}

export const differ = (was: Value | undefined, now: Value | undefined): boolean => !differences(was, now).next().done;

/** Whether two values differ in anything that a path reaches. */
export function differAt(was: Value | undefined, now: Value | undefined, path: LoosePath): boolean {
  const end = path.indexOf(undefined);
  if (end < 0) return differ(partAt(was, path), partAt(now, path));
  const [before, after] = [partAt(was, path.slice(0, end)), partAt(now, path.slice(0, end))];
  if (!isListed(before) || !isListed(after) || differ(childAt(before, SHAPE), childAt(after, SHAPE)))
    return differ(before, after);
  const earlier = [...childrenOf(before)];
  return [...childrenOf(after)].some((child, index) => differAt(earlier[index], child, path.slice(end + 1)));
}
