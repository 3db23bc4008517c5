import { sortedMap } from "./text/unicode.ts";

interface Traits {
  /** `dynamic` occurs in the type, at any depth. */
  readonly hasDynamic: boolean;
  /** An optional attribute occurs in the type, at any depth. Only constraints have them, never a value's type. */
  readonly hasOptional: boolean;
}

export interface PrimitiveType<Kind> extends Traits {
  readonly kind: Kind;
}

/** A type with any number of elements, all of one type. */
export interface CollectionType extends Traits {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
}

/** A type with a type of its own at each position. */
export interface TupleType extends Traits {
  readonly kind: "tuple";
  readonly elements: readonly Type[];
}

/** A type with named attributes, each of its own type. */
export interface ObjectType extends Traits {
  readonly kind: "object";
  /** In code point order. */
  readonly attributes: ReadonlyMap<string, Type>;
  readonly optional?: ReadonlySet<string> | undefined;
}

/** A type or a type constraint. `dynamic` is `any` in a constraint, and "not decided yet" in a value. */
export type Type =
  | PrimitiveType<"string">
  | PrimitiveType<"number">
  | PrimitiveType<"bool">
  | PrimitiveType<"dynamic">
  | CollectionType
  | TupleType
  | ObjectType;

function primitive<Kind extends string>(kind: Kind): PrimitiveType<Kind> {
  return { kind, hasDynamic: kind === "dynamic", hasOptional: false };
}

// One instance per element type, so that most comparisons of collection types end at `===`.
const collections = {
  list: new WeakMap<Type, CollectionType>(),
  set: new WeakMap<Type, CollectionType>(),
  map: new WeakMap<Type, CollectionType>(),
};

export function collectionType(kind: CollectionType["kind"], element: Type): CollectionType {
  let type = collections[kind].get(element);
  if (type === undefined) {
    type = { kind, hasDynamic: element.hasDynamic, hasOptional: element.hasOptional, element };
    collections[kind].set(element, type);
  }
  return type;
}

/** Takes over `attributes`, whose keys must be normalised and in order. */
export function objectType(attributes: ReadonlyMap<string, Type>, optional?: ReadonlySet<string>): ObjectType {
  let hasDynamic = false;
  let hasOptional = optional !== undefined;
  for (const type of attributes.values()) {
    hasDynamic ||= type.hasDynamic;
    hasOptional ||= type.hasOptional;
  }
  return { kind: "object", hasDynamic, hasOptional, attributes, optional };
}

/** The primitive types, and constructors for the others. */
export const Type = {
  string: primitive("string") as Type,
  number: primitive("number") as Type,
  bool: primitive("bool") as Type,
  dynamic: primitive("dynamic") as Type,
  list: (element: Type): CollectionType => collectionType("list", element),
  set: (element: Type): CollectionType => collectionType("set", element),
  map: (element: Type): CollectionType => collectionType("map", element),
  tuple(elements: readonly Type[]): TupleType {
    const hasOptional = elements.some((element) => element.hasOptional);
    return { kind: "tuple", hasDynamic: elements.some(hasDynamic), hasOptional, elements };
  },
  object(
    attributes: Iterable<readonly [string, Type]> | Readonly<Record<string, Type>>,
    optional: Iterable<string> = [],
  ): ObjectType {
    const names = new Set(optional);
    return objectType(sortedMap(attributes), names.size > 0 ? names : undefined);
  },
};

/** Whether `dynamic` occurs anywhere in the type. */
export function hasDynamic(type: Type): boolean {
  return type.hasDynamic;
}

/** Whether the type is a list, set or map. */
export function isCollectionType(type: Type): type is CollectionType {
  return type.kind === "list" || type.kind === "set" || type.kind === "map";
}

/** Whether the type is string, number or bool. */
export function isPrimitiveType(type: Type): boolean {
  return type.kind === "string" || type.kind === "number" || type.kind === "bool";
}

/** The types directly inside a type. */
export function partsOf(type: Type): readonly Type[] {
  if (type.kind === "object") return [...type.attributes.values()];
  if (type.kind === "tuple") return type.elements;
  return isCollectionType(type) ? [type.element] : [];
}

/** Whether two types have the same kind and layout, and `test` holds for each pair of parts. */
export function partsMatch(a: Type, b: Type, test: (a: Type, b: Type) => boolean): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === "object" && b.kind === "object") {
    if (a.attributes.size !== b.attributes.size) return false;
    for (const [name, part] of a.attributes) {
      const other = b.attributes.get(name);
      if (other === undefined || !test(part, other)) return false;
    }
    return true;
  }
  if (a.kind === "tuple" && b.kind === "tuple") {
    return a.elements.length === b.elements.length && a.elements.every((part, i) => test(part, b.elements[i] as Type));
  }
  return isCollectionType(a) && isCollectionType(b) ? test(a.element, b.element) : true;
}

/** Whether two types are the same, optional attributes included. */
export function typesEqual(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "object" && b.kind === "object" && (a.optional || b.optional)) {
    if (a.optional?.size !== b.optional?.size) return false;
    for (const name of a.optional ?? []) if (!b.optional?.has(name)) return false;
  }
  return partsMatch(a, b, typesEqual);
}

/** Whether `type` is `constraint` with something in place of each `dynamic`. */
export function conformsTo(type: Type, constraint: Type): boolean {
  return type === constraint || constraint.kind === "dynamic" || partsMatch(type, constraint, conformsTo);
}

const required = new WeakMap<Type, Type>();

/** The type of the values that a constraint gives: the same, with no attribute optional. */
export function withoutOptional(type: Type): Type {
  if (!type.hasOptional) return type;
  let result = required.get(type);
  if (result === undefined) {
    if (type.kind === "object")
      result = Type.object([...type.attributes].map(([name, part]) => [name, withoutOptional(part)]));
    else if (type.kind === "tuple") result = Type.tuple(type.elements.map(withoutOptional));
    else result = isCollectionType(type) ? collectionType(type.kind, withoutOptional(type.element)) : type;
    required.set(type, result);
  }
  return result;
}

/** A short name for messages, such as "list of string" or "object". */
export function describeType(type: Type): string {
  if (!isCollectionType(type)) return type.kind;
  return `${type.kind} of ${type.element.kind === "dynamic" ? "any single type" : describeType(type.element)}`;
}
