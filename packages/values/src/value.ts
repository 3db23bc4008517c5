import { limits } from "@terrace/diagnostics";
import { limitError, ValueError } from "./error.ts";
import { unmarkDeep } from "./marks.ts";
import {
  type Value as AnyValue,
  type BoolValue,
  deepMarks,
  hasType,
  Mapping,
  type MappingValue,
  type NullValue,
  type NumberValue,
  type Refinement,
  Scalar,
  Sequence,
  type SequenceValue,
  type StringValue,
  Unknown,
  type UnknownValue,
  withMarks,
} from "./model.ts";
import type { ExactNumber } from "./numbers/exact-number.ts";
import { Numbers } from "./numbers/numbers.ts";
import { inSetOrder } from "./set-order.ts";
import { normalize, sortedMap } from "./text/unicode.ts";
import { isCollectionType, isPrimitiveType, Type, withoutOptional } from "./type.ts";

/** An immutable value. Look at `kind` to tell which: a null and an unknown are kinds of their own, whatever their type. */
export type Value = AnyValue;

type Entries = Iterable<readonly [string, Value]>;

const TRUE: BoolValue = new Scalar("bool" as const, Type.bool, 0, true);
const FALSE: BoolValue = new Scalar("bool" as const, Type.bool, 0, false);

// Most attributes of most resources are null or unknown, so each type has one of each.
const nulls = new WeakMap<Type, NullValue>();
const unknowns = new WeakMap<Type, UnknownValue>();

function nullOf(type: Type = Type.dynamic): NullValue {
  let value = nulls.get(type);
  if (value === undefined) {
    value = new Scalar("null" as const, withoutOptional(type), 0, undefined);
    nulls.set(type, value);
  }
  return value;
}

function unknownOf(type?: Type): UnknownValue;
function unknownOf(type: Type | undefined, refinement: Refinement | undefined): Value;
function unknownOf(type: Type = Type.dynamic, refinement?: Refinement): Value {
  if (refinement !== undefined && type.kind !== "dynamic") {
    return onlyCandidate(type, refinement) ?? new Unknown(withoutOptional(type), 0, refinement);
  }
  let value = unknowns.get(type);
  if (value === undefined) {
    value = new Unknown(withoutOptional(type), 0, undefined);
    unknowns.set(type, value);
  }
  return value;
}

/** A refinement can be so tight that the value, or at least its shape, is known. */
function onlyCandidate(type: Type, { notNull, min, max, minLength = 0, maxLength }: Refinement): Value | undefined {
  if (!notNull) return undefined;
  if (min?.inclusive && max?.inclusive && Numbers.equal(min.value, max.value)) return Value.number(min.value);
  if (!isCollectionType(type) || minLength !== maxLength) return undefined;
  if (type.kind === "map") return minLength === 0 ? Value.map(type.element, []) : undefined;
  if (type.kind === "set" && minLength > 1) return undefined;
  if (minLength > limits.collectionSize) throw limitError("collectionSize");
  return Value[type.kind](type.element, new Array<Value>(minLength).fill(unknownOf(type.element)));
}

/** Where `dynamic` leaves the element type open, the elements decide it, and must agree. */
function elementTypeOf(declared: Type, elements: Iterable<Value>): Type {
  let found: Type | undefined;
  if (declared.hasDynamic) {
    for (const element of elements) {
      if (isUntyped(element)) continue;
      found ??= element.type;
      if (!hasType(element, found)) throw new ValueError("all elements must have the same type");
    }
  }
  return found ?? withoutOptional(declared);
}

const isUntyped = (value: Value) =>
  (value.kind === "null" || value.kind === "unknown") && value.type.kind === "dynamic";

function typed(value: Value, type: Type): Value {
  if (!isUntyped(value)) return value;
  return withMarks(value.kind === "null" ? nullOf(type) : unknownOf(type), value.marks);
}

function allTyped(items: readonly Value[], type: Type): readonly Value[] {
  return items.some(isUntyped) ? items.map((item) => typed(item, type)) : items;
}

/** Takes over `entries`, whose keys must be normalised and in order. */
export function sortedMapValue(elementType: Type, entries: Map<string, Value>): MappingValue {
  const element = elementTypeOf(elementType, entries.values());
  for (const [key, child] of entries) if (isUntyped(child)) entries.set(key, typed(child, element));
  return new Mapping("map", Type.map(element), 0, entries);
}

/**
 * Constructors. They throw `ValueError` past `limits`. An array of items is taken over and must not change afterwards.
 * The elements of a list, set or map must already have its element type: use `convert` when they may not.
 */
export const Value = {
  null: nullOf,
  /** A value of no known type cannot be refined. A refinement that leaves one candidate gives that candidate. */
  unknown: unknownOf,
  string(text: string): StringValue {
    if (text.length > limits.stringLength) throw limitError("stringLength");
    return new Scalar("string" as const, Type.string, 0, normalize(text));
  },
  bool: (truth: boolean): BoolValue => (truth ? TRUE : FALSE),
  number(n: number | bigint | ExactNumber): NumberValue {
    return new Scalar("number" as const, Type.number, 0, typeof n === "object" ? n : Numbers.from(n));
  },
  list(elementType: Type, items: readonly Value[]): SequenceValue {
    const element = elementTypeOf(elementType, items);
    return new Sequence("list", Type.list(element), 0, allTyped(items, element));
  },
  /** Sorts the items and drops repeats. Their marks rise to the set. */
  set(elementType: Type, items: readonly Value[]): SequenceValue {
    const element = elementTypeOf(elementType, items);
    let marks = 0;
    for (const item of items) marks |= deepMarks(item);
    const members = allTyped(marks === 0 ? items : items.map(unmarkDeep), element);
    return new Sequence("set", Type.set(element), marks, inSetOrder(members, !isPrimitiveType(element)));
  },
  tuple: (items: readonly Value[]): SequenceValue => new Sequence("tuple", undefined, 0, items),
  map: (elementType: Type, entries: Entries): MappingValue => sortedMapValue(elementType, sortedMap(entries)),
  object(entries: Entries | Readonly<Record<string, Value>>): MappingValue {
    return new Mapping("object", undefined, 0, sortedMap(entries));
  },
  /** `object` without the copy: takes over a map whose keys are in NFC and in order, as those of a type or value are. */
  sortedObject: (entries: ReadonlyMap<string, Value>): MappingValue => new Mapping("object", undefined, 0, entries),
};
