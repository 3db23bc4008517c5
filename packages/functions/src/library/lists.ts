// Functions that build one list from others.
import {
  compareStrings,
  convert,
  isSequence,
  isWhollyKnown,
  lengthRange,
  type Marks,
  mark,
  Type,
  unify,
  Value,
} from "@terrace/values";
import { anything, checkCollectionSize, elementOf, hasSequenceType, itemsOf, typeKind } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { define, Plain } from "../plain.ts";
import { ValueSet } from "../value-set.ts";

const anyList = Type.list(Type.dynamic);
const strings = Plain.list(Plain.string);

/** A list if `type` is one, and otherwise a tuple. */
const sequence = (type: Type, items: readonly Value[]) =>
  type.kind === "list" ? Value.list(type.element, items) : Value.tuple(items);

export const compact = define({
  summary: "Removes empty and null strings from a list.",
  params: [{ name: "list", type: Plain.list(Plain.nullable(Plain.string)) }],
  returns: strings,
  run: (items) => items.filter((item): item is string => item !== null && item !== ""),
});

export const concat = defineOnValues({
  summary: "Joins lists end to end.",
  params: [],
  variadic: anything("seqs", { allowMarked: true }),
  returns(lists) {
    if (lists.length === 0) throw problem("at least one list is required");
    const misfit = lists.findIndex((list) => typeKind(list) !== "list" && typeKind(list) !== "tuple");
    if (misfit >= 0) throw problem("a list or tuple is required", misfit);
    const common = lists.every((list) => typeKind(list) === "list") ? unify(lists.map((list) => list.type)) : undefined;
    if (common || lists.every(isSequence)) return common ?? Type.dynamic;
    if (lists.some((list) => list.kind === "unknown" && list.type.kind === "list")) return Type.dynamic;
    return Type.tuple(
      lists.flatMap((list) =>
        list.type.kind === "tuple" ? list.type.elements : itemsOf(list).map((item) => item.type),
      ),
    );
  },
  neverNull: true,
  run(lists, _, type) {
    checkCollectionSize(lists.reduce((size, list) => size + itemsOf(list).length, 0));
    const items: Value[] = [];
    let marks = 0;
    for (const list of lists) {
      marks |= list.marks;
      for (const item of itemsOf(convert(list, type))) items.push(item);
    }
    return mark(sequence(type, items), marks);
  },
});

export const flatten = defineOnValues({
  summary: "Replaces each list inside a list by its elements, at any depth.",
  params: [anything("list", { allowMarked: true })],
  returns: Type.dynamic,
  run([list]) {
    if (!isSequence(list)) throw problem("a list, set or tuple is required", 0);
    const items: Value[] = [];
    let marks: Marks = 0;
    let isKnown = true;
    const collect = (value: Value) => {
      if (isSequence(value)) {
        marks |= value.marks;
        isKnown &&= value.kind !== "set" || lengthRange(value).min === value.items.length;
        for (const item of value.items) collect(item);
      } else if (value.kind === "unknown" && (hasSequenceType(value) || value.type.kind === "dynamic")) {
        marks |= value.marks;
        isKnown = false;
      } else {
        items.push(value);
      }
    };
    collect(list);
    return mark(isKnown ? Value.tuple(items) : Value.unknown(), marks);
  },
});

export const distinct = defineOnValues({
  summary: "Removes repeated elements from a list, keeping the first of each.",
  params: [{ name: "list", type: anyList }],
  returns: ([list]) => list.type,
  neverNull: true,
  run([list], _, type) {
    if (!isWhollyKnown(list)) return Value.unknown(type);
    const seen = new ValueSet();
    return Value.list(
      elementOf(type),
      itemsOf(list).filter((item) => seen.add(item)),
    );
  },
});

export const sort = defineOnValues({
  summary: "Sorts strings by their code points.",
  params: [{ name: "list", type: strings.type, allowUnknown: true }],
  returns: strings.type,
  neverNull: true,
  run([list]) {
    if (isWhollyKnown(list)) return strings.write(strings.read(list, 0).toSorted(compareStrings));
    const { min, max } = lengthRange(list);
    return Value.unknown(strings.type, { minLength: min, maxLength: Number.isFinite(max) ? max : undefined });
  },
});

export const reverse = defineOnValues({
  summary: "Puts the elements of a list in the opposite order.",
  params: [anything("list", { allowMarked: true })],
  returns([{ type }]) {
    if (type.kind === "tuple") return Type.tuple(type.elements.toReversed());
    if (type.kind === "list" || type.kind === "set") return Type.list(type.element);
    throw problem("a list, set or tuple is required", 0);
  },
  neverNull: true,
  run: ([list], _, type) => mark(sequence(type, itemsOf(list).toReversed()), list.marks),
});

function sliceBounds([list, ...bounds]: readonly [Value, ...Value[]]): (number | undefined)[] {
  const length =
    list.kind === "unknown" && list.type.kind === "list" ? Number.POSITIVE_INFINITY : lengthRange(list).max;
  const [start, end] = bounds.map((bound, i) => {
    const index = bound.kind === "unknown" ? undefined : Plain.integer.read(bound, i + 1);
    if (index !== undefined && (index < 0 || index > length))
      throw problem("the index must be from zero to the length of the list", i + 1);
    return index;
  });
  if (start !== undefined && end !== undefined && start > end) throw problem("the start must not be after the end", 1);
  return [start, end];
}

export const slice = defineOnValues({
  summary: "Takes the elements from a start index up to, but without, an end index.",
  params: [
    anything("list", { allowMarked: true }),
    { name: "start_index", type: Type.number },
    { name: "end_index", type: Type.number },
  ],
  returns(args) {
    const { type } = args[0];
    if (type.kind !== "list" && type.kind !== "tuple")
      throw problem("a list or tuple is required; a set has no order", 0);
    const [start, end] = sliceBounds(args);
    if (type.kind !== "tuple") return type;
    return start === undefined || end === undefined ? Type.dynamic : Type.tuple(type.elements.slice(start, end));
  },
  neverNull: true,
  run: (args, _, type) => mark(sequence(type, itemsOf(args[0]).slice(...sliceBounds(args))), args[0].marks),
});

export const chunklist = defineOnValues({
  summary: "Cuts a list into lists of a given size. The last may be shorter.",
  params: [
    { name: "list", type: anyList, allowMarked: true },
    { name: "size", type: Type.number, allowMarked: true },
  ],
  returns: ([list]) => Type.list(list.type),
  neverNull: true,
  run([list, given]) {
    const items = itemsOf(list);
    const size = Plain.integer.read(given, 1) || items.length;
    if (size < 0) throw problem("the size must not be negative", 1);
    const chunks = [];
    for (let start = 0; start < items.length; start += size)
      chunks.push(Value.list(elementOf(list.type), items.slice(start, start + size)));
    return mark(Value.list(list.type, chunks), list.marks | given.marks);
  },
});

function commonKeyType(keys: Value, search: Value): Type {
  const type = unify([keys.type, search.type]);
  if (!type) throw problem("the keys and the search set must have the same type", 2);
  return type;
}

export const matchkeys = defineOnValues({
  summary: "Keeps the values whose key, at the same index of another list, is in a search set.",
  params: [
    { name: "values", type: anyList },
    { name: "keys", type: anyList },
    { name: "searchset", type: anyList },
  ],
  returns([values, keys, search]) {
    commonKeyType(keys, search);
    return values.type;
  },
  neverNull: true,
  run(args, _, type) {
    const [values, keys, search] = args;
    if (itemsOf(values).length !== itemsOf(keys).length) throw problem("there must be as many keys as values", 1);
    if (itemsOf(search).length === 0 || itemsOf(keys).length === 0) return Value.list(elementOf(type), []);
    if (!args.every(isWhollyKnown)) return Value.unknown(type);
    const keyType = commonKeyType(keys, search);
    const wanted = new ValueSet(itemsOf(convert(search, keyType)));
    const ownKeys = itemsOf(convert(keys, keyType));
    return Value.list(
      elementOf(type),
      itemsOf(values).filter((_, i) => wanted.has(ownKeys[i] as Value)),
    );
  },
});
