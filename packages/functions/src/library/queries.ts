// Functions that ask something of a collection, or pick one value.
import {
  type Bound,
  convert,
  countGraphemes,
  equals,
  isSequence,
  isWhollyKnown,
  lengthRange,
  mark,
  Numbers,
  type SequenceValue,
  Type,
  unify,
  Value,
} from "@terrace/values";
import { anything, elementOf, itemsOf, typeKind } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { Plain } from "../plain.ts";
import { ValueSet } from "../value-set.ts";

const bound = (n: number): Bound | undefined =>
  Number.isFinite(n) ? { value: Numbers.from(n), inclusive: true } : undefined;

function lengthOf(value: Value): Value {
  const kind = typeKind(value);
  if (kind === "number" || kind === "bool") throw problem("a string or a collection is required", 0);
  if (value.kind === "string") return Value.number(countGraphemes(value.value));
  if (kind === "dynamic") return Value.unknown(Type.number);
  if (value.kind === "unknown" && kind === "string")
    return Value.unknown(Type.number, { min: bound(countGraphemes(value.refinement?.prefix ?? "")) });
  const { min, max } = lengthRange(value);
  return min === max ? Value.number(min) : Value.unknown(Type.number, { min: bound(min), max: bound(max) });
}

export const length = defineOnValues({
  summary: "Counts the elements of a collection, or the characters of a string.",
  params: [anything("value", { allowUnknown: true, allowMarked: true })],
  returns: Type.number,
  neverNull: true,
  run: ([value]) => mark(lengthOf(value), value.marks),
});

const boolList = [{ name: "list", type: Type.list(Type.bool) }] as const;
const isTrue = (value: Value) => value.kind === "bool" && value.value;

export const alltrue = defineOnValues({
  summary: "Tells whether every element of a list is true.",
  params: boolList,
  returns: Type.bool,
  neverNull: true,
  run([list]) {
    const other = itemsOf(list).find((item) => !isTrue(item));
    return other?.kind === "unknown" ? Value.unknown(Type.bool) : Value.bool(other === undefined);
  },
});

export const anytrue = defineOnValues({
  summary: "Tells whether some element of a list is true.",
  params: boolList,
  returns: Type.bool,
  neverNull: true,
  run([list]) {
    if (itemsOf(list).some(isTrue)) return Value.bool(true);
    return isWhollyKnown(list) ? Value.bool(false) : Value.unknown(Type.bool);
  },
});

// A loop that searches one long list for each of many values would otherwise take quadratic time.
const LONG_LIST = 16;
const searched = new WeakMap<SequenceValue, ValueSet | undefined>();

/** An index of a list, from the second time that it is searched. */
function indexFor(list: SequenceValue): ValueSet | undefined {
  if (list.items.length < LONG_LIST || !isWhollyKnown(list)) return undefined;
  const index = searched.get(list) ?? (searched.has(list) ? new ValueSet(list.items) : undefined);
  searched.set(list, index);
  return index;
}

export const contains = defineOnValues({
  summary: "Tells whether a list or set has an element equal to a value.",
  params: [anything("list"), anything("value")],
  returns: () => Type.bool,
  neverNull: true,
  run([list, value]) {
    if (!isSequence(list)) throw problem("a list, set or tuple is required", 0);
    const members = isWhollyKnown(value) ? indexFor(list) : undefined;
    if (members) return Value.bool(members.has(value));
    let result: Value = Value.bool(false);
    for (const item of list.items) {
      const equal = equals(value, item);
      if (isTrue(equal)) return equal;
      if (equal.kind === "unknown") result = equal;
    }
    return result;
  },
});

export const index = defineOnValues({
  summary: "Finds the position of the first element equal to a value.",
  params: [anything("list"), anything("value")],
  returns: () => Type.number,
  neverNull: true,
  run([list, value]) {
    if (list.kind !== "list" && list.kind !== "tuple") throw problem("a list or tuple is required", 0);
    for (const [position, item] of list.items.entries()) {
      const equal = equals(item, value);
      if (equal.kind === "unknown") return Value.unknown(Type.number);
      if (isTrue(equal)) return Value.number(position);
    }
    throw problem("the list has no such element", 1);
  },
});

function wrappedIndex(given: Value, count: number): number {
  const rounded = Plain.integer.read(given, 1);
  if (count === 0) throw problem("an empty list has no element to take", 0);
  const rest = Number.isSafeInteger(rounded)
    ? rounded % count
    : Number(Plain.bigInteger.read(given, 1) % BigInt(count));
  return (rest + count) % count;
}

export const element = defineOnValues({
  summary: "Takes the element at an index, wrapping around at either end of the list.",
  params: [anything("list", { allowMarked: true }), { name: "index", type: Type.number }],
  returns([list, position]) {
    if (list.kind === "tuple") return Type.dynamic;
    const { type } = list;
    if (type.kind === "list") return type.element;
    if (type.kind !== "tuple") throw problem("a list or tuple is required", 0);
    return position.kind === "unknown"
      ? Type.dynamic
      : (type.elements[wrappedIndex(position, type.elements.length)] as Type);
  },
  run: ([list, position]) => mark(itemsOf(list)[wrappedIndex(position, itemsOf(list).length)] as Value, list.marks),
});

const notOne = () => problem("a list, set or tuple with no more than one element is required", 0);

export const one = defineOnValues({
  summary: "Gives the only element of a list or set, or null if it is empty.",
  params: [anything("list")],
  returns([{ type }]) {
    if (type.kind === "list" || type.kind === "set") return elementOf(type);
    if (type.kind !== "tuple" || type.elements.length > 1) throw notOne();
    return type.elements[0] ?? Type.dynamic;
  },
  run([list], _, type) {
    const { min, max } = lengthRange(list);
    if (min > 1) throw notOne();
    return min === max ? (itemsOf(list)[0] ?? Value.null(type)) : Value.unknown(type);
  },
});

const candidates = anything("vals", { allowNull: true, allowUnknown: true });

export const coalesce = defineOnValues({
  summary: "Gives the first argument that is neither null nor an empty string.",
  params: [],
  variadic: candidates,
  returns(args) {
    const type = unify(args.map((arg) => arg.type));
    if (!type)
      throw problem(args.length === 0 ? "at least one argument is required" : "all arguments must have the same type");
    return type;
  },
  neverNull: true,
  run(args, _, type) {
    for (const arg of args) {
      if (arg.kind === "unknown") return Value.unknown(type);
      if (arg.kind !== "null" && !(arg.kind === "string" && arg.value === "")) return convert(arg, type);
    }
    throw problem("every argument is null or an empty string");
  },
});

export const coalescelist = defineOnValues({
  summary: "Gives the first list that is not empty.",
  params: [],
  variadic: candidates,
  returns(args) {
    for (const [position, arg] of args.entries()) {
      if (arg.kind === "unknown") break;
      if (typeKind(arg) !== "list" && typeKind(arg) !== "tuple") throw problem("a list or tuple is required", position);
    }
    return Type.dynamic;
  },
  run(args) {
    const found = args.find((arg) => arg.kind === "unknown" || (isSequence(arg) && arg.items.length > 0));
    if (!found) throw problem("at least one list must have elements");
    return found.kind === "unknown" ? Value.unknown() : found;
  },
});
