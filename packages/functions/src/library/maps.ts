import {
  convert,
  deepMarks,
  hasType,
  isMapping,
  isOpen,
  isSequence,
  isWhollyKnown,
  mark,
  Type,
  unknownInPlaceOf,
  Value,
  ValueError,
} from "@terrace/values";
import { anything, entriesOf, itemsOf, textOf, typeKind } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { Plain } from "../plain.ts";

const strings = Plain.list(Plain.string);
const notMapping = (argument: number) => problem("a map or object is required", argument);

export const keys = defineOnValues({
  summary: "Lists the keys of a map, in order.",
  params: [anything("inputMap", { allowUnknown: true, allowMarked: true })],
  returns: Type.dynamic,
  neverNull: true,
  run([map]) {
    const names = (source: ReadonlyMap<string, unknown>) => Array.from(source.keys(), (key) => Value.string(key));
    if (map.kind === "map") return mark(Value.list(Type.string, names(map.entries)), map.marks);
    if (map.kind === "object") return mark(Value.tuple(names(map.entries)), map.marks);
    const { type } = map;
    if (type.kind === "object") return mark(Value.tuple(names(type.attributes)), map.marks);
    if (type.kind !== "map" && type.kind !== "dynamic") throw notMapping(0);
    return mark(Value.unknown(type.kind === "map" ? strings.type : type), map.marks);
  },
});

export const values = defineOnValues({
  summary: "Lists the values of a map, in the order of their keys.",
  params: [anything("mapping", { allowMarked: true })],
  returns([map]) {
    if (map.kind === "object") return Type.dynamic;
    const { type } = map;
    if (type.kind === "map") return Type.list(type.element);
    if (type.kind === "object") return Type.tuple([...type.attributes.values()]);
    throw notMapping(0);
  },
  neverNull: true,
  run([map], _, type) {
    const items = [...entriesOf(map).values()];
    return mark(type.kind === "list" ? Value.list(type.element, items) : Value.tuple(items), map.marks);
  },
});

function asElement(fallback: Value, type: Type): Value {
  try {
    return convert(fallback, type);
  } catch (error) {
    throw error instanceof ValueError ? problem("the default must have the type of the map's elements", 2) : error;
  }
}

const noSuchKey = (key: Value) => problem("the map has no such key", 1, textOf(key));

export const lookup = defineOnValues({
  summary: "Gives the value for a key of a map, or a default if the key is absent.",
  params: [
    anything("inputMap", { allowUnknown: true, allowMarked: true, allowOpen: true }),
    { name: "key", type: Type.string },
  ],
  variadic: anything("default", { allowNull: true, allowUnknown: true, allowMarked: true }),
  returns(args) {
    const [map, key, fallback] = args;
    if (args.length > 3) throw problem("too many arguments: this function takes 2 or 3", 3);
    if (typeKind(map) === "dynamic" || map.kind === "object" || isOpen(map)) return Type.dynamic;
    const { type } = map;
    if (type.kind === "map") {
      if (fallback) asElement(fallback, type.element);
      return type.element;
    }
    if (type.kind !== "object") throw notMapping(0);
    const found = key.kind === "unknown" ? Type.dynamic : (type.attributes.get(textOf(key)) ?? fallback?.type);
    if (!found) throw noSuchKey(key);
    return found;
  },
  run([map, key, fallback], _, type) {
    if (map.kind === "unknown") return mark(Value.unknown(type), map.marks);
    const found =
      entriesOf(map).get(textOf(key)) ?? (isOpen(map) ? Value.unknown() : fallback && asElement(fallback, type));
    if (!found) throw noSuchKey(key);
    return mark(found, map.marks);
  },
});

/** The type of a merge that has an unknown argument. */
function mergedType(maps: readonly Value[]): Type {
  const attributes: [string, Type][] = [];
  for (const map of maps) {
    if (isMapping(map)) for (const [name, value] of map.entries) attributes.push([name, value.type]);
    else if (map.kind === "unknown" && map.type.kind === "object") attributes.push(...map.type.attributes);
    else if (map.kind === "unknown") return Type.dynamic;
  }
  return Type.object(attributes);
}

export const merge = defineOnValues({
  summary: "Combines maps or objects. Of equal keys, the last wins.",
  params: [],
  variadic: anything("maps", { allowNull: true, allowMarked: true, allowOpen: true }),
  returns(maps) {
    if (maps.some(isOpen)) return Type.dynamic;
    for (const [index, map] of maps.entries()) {
      const kind = typeKind(map);
      // As in Terraform, an argument of no type ends the checks, and an empty list after it passes for an empty map.
      if (kind === "dynamic") return Type.dynamic;
      if (kind !== "object" && kind !== "map") throw notMapping(index);
    }
    const [first] = maps;
    if (first && typeKind(first) === "map" && maps.every((map) => hasType(map, first.type))) return first.type;
    return maps.some((map) => map.kind === "unknown") ? mergedType(maps) : Type.dynamic;
  },
  neverNull: true,
  run(maps, _, type) {
    const entries: [string, Value][] = [];
    let marks = 0;
    for (const [index, map] of maps.entries()) {
      if (map.kind === "null" || (isSequence(map) && map.items.length === 0)) continue;
      if (!isMapping(map)) throw notMapping(index);
      marks |= map.marks;
      // An open object may have any key, and so replace any value before it.
      if (isOpen(map)) for (const entry of entries) entry[1] = unknownInPlaceOf(entry[1]);
      for (const entry of map.entries) entries.push(entry);
    }
    return mark(type.kind === "map" ? Value.map(type.element, entries) : Value.object(entries), marks);
  },
});

function paired<T>(names: Value, items: readonly T[]): [string, T][] {
  if (itemsOf(names).length !== items.length) throw problem("there must be as many values as keys", 1);
  return strings.read(names, 0).map((name, index) => [name, items[index] as T]);
}

export const zipmap = defineOnValues({
  summary: "Pairs each key with the value at the same position, as a map.",
  params: [{ name: "keys", type: strings.type, allowMarked: true }, anything("values", { allowMarked: true })],
  returns([names, items]) {
    if (items.kind === "tuple") return Type.dynamic;
    const { type } = items;
    if (type.kind === "list") return Type.map(type.element);
    if (type.kind !== "tuple") throw problem("a list or tuple is required", 1);
    return isWhollyKnown(names) ? Type.object(paired(names, type.elements)) : Type.dynamic;
  },
  neverNull: true,
  run([names, items], _, type) {
    const marks = deepMarks(names) | items.marks;
    if (!isWhollyKnown(names)) return mark(Value.unknown(type), marks);
    const entries = paired(names, itemsOf(items));
    return mark(type.kind === "map" ? Value.map(type.element, entries) : Value.object(entries), marks);
  },
});

export const transpose = defineOnValues({
  summary: "Swaps the keys and the listed values of a map of lists of strings.",
  params: [{ name: "values", type: Type.map(strings.type) }],
  returns: Type.map(strings.type),
  neverNull: true,
  run([map], _, type) {
    if (!isWhollyKnown(map)) return Value.unknown(type);
    const owners = new Map<string, string[]>();
    for (const [key, list] of entriesOf(map)) {
      if (list.kind === "null") throw problem("the lists must not be null", 0);
      for (const item of strings.read(list, 0)) {
        if (!owners.get(item)?.push(key)) owners.set(item, [key]);
      }
    }
    return Value.map(
      strings.type,
      Array.from(owners, ([item, names]) => [item, strings.write(names)]),
    );
  },
});
