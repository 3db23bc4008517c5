/**
 * Unification, and the other questions about conversion that types alone answer.
 *
 * The two results of a conditional, or the elements of a `list(any)`, must have one type. `unify` finds it. The
 * invariant: each given type can convert to the result, as `canConvert` judges. Converting a value may still fail,
 * since that also depends on its content.
 *
 * - Primitives meet in `string`. `number` and `bool` alone have nothing in common.
 * - Tuples of one length, or objects with the same names, unify part by part.
 * - With different layouts they become a list or a map, of the one type of all their parts. So `tuple([number])` and
 *   `tuple([string, bool])` give `list(string)`.
 * - Among other kinds, the first of `PREFERENCE` that all convert to wins: a list before a set, a map before an object.
 * - `dynamic` beside types of one compound kind leaves the result `dynamic`, to be settled once the value is known.
 *
 * These rules are not a lattice: `number` and `bool` unify only if a `string` is there too. So all the types are taken
 * at once. Folding them pair by pair was rejected, since the result would depend on their order. So were tidier rules:
 * the type decides what is stored, and another than Terraform's would show as a change in a plan.
 */
import { commonOpenType, isOpenType } from "./open.ts";
import {
  collectionType,
  isCollectionType,
  isPrimitiveType,
  type ObjectType,
  objectType,
  partsMatch,
  partsOf,
  type TupleType,
  Type,
  typesEqual,
} from "./type.ts";

const isDynamic = (type: Type) => type.kind === "dynamic";

/** Whether some value of type `from` converts to `to`. A string may or may not hold a number, so that counts. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || isDynamic(from) || isDynamic(to)) return true;
  if ((isOpenType(from) && to.kind === "map") || (isOpenType(to) && from.kind === "map")) return true;
  switch (to.kind) {
    case "list":
    case "set":
    case "map": {
      if (isCollectionType(from))
        return (from.kind === "map") === (to.kind === "map") && canConvert(from.element, to.element);
      if (from.kind !== (to.kind === "map" ? "object" : "tuple")) return false;
      const parts = partsOf(from);
      const element = isDynamic(to.element) ? commonElementType(parts, to.kind) : to.element;
      return element !== undefined && parts.every((part) => canConvert(part, element));
    }
    case "tuple":
      return partsMatch(from, to, canConvert);
    case "object":
      return (
        [...to.attributes].every(([name, wanted]) => {
          if (from.kind === "map") return to.optional?.has(name) || canConvert(from.element, wanted);
          const given = from.kind === "object" ? from.attributes.get(name) : undefined;
          return given ? canConvert(given, wanted) : to.optional?.has(name) || isOpenType(from) || isOpenType(to);
        }) &&
        (from.kind === "map" || from.kind === "object")
      );
    default:
      return isPrimitiveType(from) && (from.kind === to.kind || from.kind === "string" || to.kind === "string");
  }
}

/** What `any` stands for when a tuple or object with these parts becomes a collection. */
export function commonElementType(parts: readonly Type[], kind: "list" | "set" | "map"): Type | undefined {
  if (parts.length === 0) return Type.dynamic;
  const element = unify(parts);
  return element && isDynamic(element) && kind !== "map" && !parts.every(isDynamic) ? undefined : element;
}

/**
 * The one type that all of these convert to, as for the two results of a conditional; undefined if there is none, or
 * the list is empty.
 */
export function unify(given: readonly Type[]): Type | undefined {
  const [first] = given;
  if (first === undefined || given.every((type) => typesEqual(type, first))) return first;
  const types = [...new Set(given)];
  const kinds = new Set(types.map((type) => type.kind));
  const open = kinds.delete("dynamic");
  const only = (a: Type["kind"], b: Type["kind"]) => kinds.size === 2 && kinds.has(a) && kinds.has(b);

  if (!open && types.some(isOpenType) && (kinds.size === 1 || only("map", "object"))) return commonOpenType(types);
  if (kinds.size === 1 && !types.some(isPrimitiveType)) return open ? Type.dynamic : unifyAlike(first, types);
  if (kinds.has("object") && kinds.has("tuple")) return undefined;
  if (!open && only("map", "object")) return unifyMixed(types, "map") ?? mostGeneral(types);
  if (!open && only("list", "tuple")) return unifyMixed(types, "list") ?? mostGeneral(types);
  return mostGeneral(types);
}

const ifAllConvert = (types: readonly Type[], to: Type | undefined) =>
  to && types.every((type) => canConvert(type, to)) ? to : undefined;

function unifyAsCollection(types: readonly Type[], kind: "list" | "set" | "map"): Type | undefined {
  const element = unify(types.flatMap(partsOf));
  return ifAllConvert(types, element && collectionType(kind, element));
}

/** Types of one kind. Tuples or objects that differ in layout become a list or a map. */
function unifyAlike(first: Type, types: readonly Type[]): Type | undefined {
  if (isCollectionType(first)) return unifyAsCollection(types, first.kind);
  const fallback = first.kind === "tuple" ? "list" : "map";
  if (!types.every((type) => partsMatch(type, first, () => true))) return unifyAsCollection(types, fallback);
  const rows = types.map(partsOf);
  const parts = partsOf(first).map((_, column) => unify(rows.map((row) => row[column] as Type)));
  if (!parts.every((part) => part !== undefined)) return undefined;
  return ifAllConvert(types, withParts(first as TupleType | ObjectType, parts)) ?? unifyAsCollection(types, fallback);
}

function withParts(layout: TupleType | ObjectType, parts: readonly Type[]): Type {
  if (layout.kind === "tuple") return Type.tuple(parts);
  return objectType(new Map([...layout.attributes.keys()].map((name, i) => [name, parts[i] as Type])));
}

/** Lists with tuples, or maps with objects: the latter become one collection first. */
function unifyMixed(types: readonly Type[], kind: "list" | "map"): Type | undefined {
  const merged = unifyAsCollection(
    types.filter((type) => type.kind !== kind),
    kind,
  );
  return merged && unify([merged, ...types.filter((type) => type.kind === kind)]);
}

/** Of types of different kinds, the one that loses least and that all convert to. */
function mostGeneral(types: readonly Type[]): Type | undefined {
  // Nothing converts a collection to a tuple, and a map is preferred to any object.
  const candidates = types.filter((type) => type.kind !== "tuple").sort(compareGenerality);
  return candidates.find((candidate) => ifAllConvert(types, candidate));
}

const PREFERENCE: readonly Type["kind"][] = [
  "string",
  "number",
  "bool",
  "list",
  "set",
  "tuple",
  "map",
  "object",
  "dynamic",
];

function compareGenerality(a: Type, b: Type): number {
  if (a.kind !== b.kind) return PREFERENCE.indexOf(a.kind) - PREFERENCE.indexOf(b.kind);
  const orders = new Set<number>();
  const alike = partsMatch(a, b, (x, y) => Boolean(orders.add(Math.sign(compareGenerality(x, y)))));
  return alike ? Number(orders.has(1)) - Number(orders.has(-1)) : 0;
}

/** The type that a null or unknown of type `from` takes on conversion: `to`, with each `dynamic` filled in. */
export function convertedType(from: Type, to: Type): Type {
  if (isDynamic(to)) return from;
  if (isDynamic(from) || !to.hasDynamic) return to;
  if (isCollectionType(to))
    return collectionType(to.kind, convertedType(unify(partsOf(from)) ?? Type.dynamic, to.element));
  if (to.kind === "tuple") {
    const given = partsOf(from);
    return Type.tuple(to.elements.map((wanted, i) => convertedType(given[i] ?? Type.dynamic, wanted)));
  }
  if (to.kind !== "object") return to;
  const given = (name: string) =>
    (from.kind === "object" ? from.attributes.get(name) : partsOf(from)[0]) ?? Type.dynamic;
  return Type.object([...to.attributes].map(([name, wanted]) => [name, convertedType(given(name), wanted)]));
}
