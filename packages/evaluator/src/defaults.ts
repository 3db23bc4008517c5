import { convert, isMapping, isOpen, isSequence, mark, type Type, Value } from "@terrace/values";
import { notNullIfUnknown } from "./refinements.ts";

/** The defaults of `optional` attributes in a type and in the types inside it. */
export interface Defaults {
  readonly values?: ReadonlyMap<string, Value> | undefined;
  /** For an object's attributes or a tuple's elements. */
  readonly parts?: ReadonlyMap<string | number, Defaults> | undefined;
  /** For every element of a collection. */
  readonly element?: Defaults | undefined;
}

/** What a variable's `type` says. */
export interface TypeConstraint {
  readonly type: Type;
  readonly defaults?: Defaults | undefined;
}

/** Gives tuples and objects, since filled elements may differ in type until they are converted. */
function fill(value: Value, defaults: Defaults | undefined): Value {
  if (!defaults) return value;
  const inside = (step: string | number) => defaults.element ?? defaults.parts?.get(step);
  if (isSequence(value))
    return mark(Value.tuple(value.items.map((item, index) => fill(item, inside(index)))), value.marks);
  if (!isMapping(value)) return value;
  const entries = new Map(value.entries);
  for (const [name, fallback] of defaults.values ?? []) {
    const given = entries.get(name);
    if (!given && isOpen(value)) continue;
    if (!given || given.kind === "null") entries.set(name, fallback);
    else if (fallback.kind !== "null") entries.set(name, notNullIfUnknown(given));
  }
  for (const [name, entry] of entries) entries.set(name, fill(entry, inside(name)));
  return mark(Value.object(entries), value.marks);
}

/**
 * Fills in the defaults of absent and null attributes, from the outside in, then converts. A value that is itself null
 * or unknown stays so, and marks stay where they are. Throws `ValueError`.
 */
export const applyConstraint = (value: Value, { type, defaults }: TypeConstraint): Value =>
  convert(fill(value, defaults), type);
