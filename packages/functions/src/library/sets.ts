import { convert, isSequence, isWhollyKnown, lengthRange, mark, Type, unify, Value } from "@terrace/values";
import { anything, checkCollectionSize, elementOf, itemsOf, typeKind } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { ValueSet } from "../value-set.ts";

const set = (name: string) => ({ name, type: Type.set(Type.dynamic) });

function commonSetType(sets: readonly Value[]): Type {
  const saysNothing = (given: Value) =>
    isSequence(given) && given.items.length === 0 && elementOf(given.type).kind === "dynamic";
  const elements = sets.filter((given) => !saysNothing(given)).map((given) => elementOf(given.type));
  const element = elements.length === 0 ? Type.dynamic : unify(elements);
  if (!element) throw problem("the elements of all sets must have the same type");
  return Type.set(element);
}

export const setunion = defineOnValues({
  summary: "Gives the elements that are in any of the sets.",
  params: [set("first_set")],
  variadic: set("other_sets"),
  returns: commonSetType,
  neverNull: true,
  run: (sets, _, type) =>
    Value.set(
      elementOf(type),
      sets.flatMap((given) => itemsOf(convert(given, type))),
    ),
});

/** The elements of the first set that all the others have, or that they all lack. */
function filterFirst(sets: readonly Value[], type: Type, inOthers: boolean): Value {
  if (!sets.every(isWhollyKnown)) return Value.unknown(type);
  const [first = [], ...rest] = sets.map((given) => itemsOf(convert(given, type)));
  const others = rest.map((items) => new ValueSet(items));
  return Value.set(
    elementOf(type),
    first.filter((item) => others.every((other) => other.has(item) === inOthers)),
  );
}

export const setintersection = defineOnValues({
  summary: "Gives the elements that are in all of the sets.",
  params: [set("first_set")],
  variadic: set("other_sets"),
  returns: commonSetType,
  neverNull: true,
  run: (sets, _, type) => filterFirst(sets, type, true),
});

export const setsubtract = defineOnValues({
  summary: "Gives the elements of the first set that are not in the second.",
  params: [set("a"), set("b")],
  returns: commonSetType,
  neverNull: true,
  run: (sets, _, type) => filterFirst(sets, type, false),
});

function factorType({ type }: Value, argument: number): Type {
  if (type.kind === "list" || type.kind === "set") return type.element;
  if (type.kind !== "tuple") throw problem("a list or set is required", argument);
  const element = type.elements.length === 0 ? Type.dynamic : unify(type.elements);
  if (!element) throw problem("all elements must have the same type", argument);
  return element;
}

export const setproduct = defineOnValues({
  summary: "Gives every combination of one element from each argument.",
  params: [],
  variadic: anything("sets", { allowUnknown: true, allowMarked: true }),
  returns(factors) {
    if (factors.length < 2) throw problem("at least two arguments are required");
    if (factors.some((factor) => typeKind(factor) === "dynamic")) return Type.dynamic;
    const row = Type.tuple(factors.map(factorType));
    return factors.some((factor) => typeKind(factor) === "set") ? Type.set(row) : Type.list(row);
  },
  neverNull: true,
  run(factors, _, type) {
    const marks = factors.reduce((all, factor) => all | factor.marks, 0);
    const ranges = factors.map(lengthRange);
    if (ranges.some(({ min, max }) => min !== max)) return mark(Value.unknown(type), marks);
    const length = ranges.reduce((product, { max }) => product * max, 1);
    checkCollectionSize(length * (factors.length + 1));
    if (!factors.every(isSequence)) {
      const minLength = type.kind === "set" ? Math.min(length, 1) : length;
      return mark(Value.unknown(type, { minLength, maxLength: length }), marks);
    }
    const columns = factors.map((factor, index) => {
      const element = factorType(factor, index);
      return itemsOf(factor).map((item) => convert(item, element));
    });

    const rows = Array.from({ length }, (_, row) => {
      let stride = length;
      return Value.tuple(
        columns.map((column) => {
          stride /= column.length;
          return column[Math.floor(row / stride) % column.length] as Value;
        }),
      );
    });
    return mark((type.kind === "set" ? Value.set : Value.list)(elementOf(type), rows), marks);
  },
});
