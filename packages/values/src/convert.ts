import { ValueError, within } from "./error.ts";
import { mark } from "./marks.ts";
import {
  hasType,
  isMapping,
  isSequence,
  Mapping,
  type MappingValue,
  type Refinement,
  Scalar,
  type SequenceValue,
  type UnknownValue,
} from "./model.ts";
import { Numbers } from "./numbers/numbers.ts";
import { isOpen, isOpenType, unknownInPlaceOf } from "./open.ts";
import { lengthRange } from "./refinement.ts";
import { quoteString } from "./text/quote.ts";
import {
  type CollectionType,
  conformsTo,
  describeType,
  isCollectionType,
  type ObjectType,
  type TupleType,
  type Type,
  withoutOptional,
} from "./type.ts";
import { canConvert, commonElementType, convertedType, unify } from "./unify.ts";
import { sortedMapValue, Value } from "./value.ts";

/**
 * Converts a value to a type or constraint, or throws `ValueError`. Marks stay where they are, a null or unknown stays
 * so, and a value that already has the type is returned as it is.
 */
export function convert(value: Value, type: Type): Value {
  if (type.kind === "dynamic" || (value instanceof Scalar && value.type === type)) return value;
  if (hasType(value, withoutOptional(type))) return value;
  return mark(converted(value, type), value.marks);
}

function converted(value: Value, type: Type): Value {
  if (value.kind === "null" || value.kind === "unknown") {
    if (!canConvert(value.type, type)) throw mismatch(value, type);
    const result = convertedType(value.type, type);
    return value.kind === "null" ? Value.null(result) : Value.unknown(result, refinementAfter(value, result));
  }
  if (isSequence(value)) {
    if (type.kind === "list" || type.kind === "set") return toListOrSet(value, type);
    if (type.kind === "tuple" && value.kind === "tuple") return toTuple(value, type);
  } else if (isMapping(value)) {
    if (type.kind === "map" && isOpen(value)) return convert(unknownInPlaceOf(value), type);
    if (type.kind === "map") return toMap(value, type);
    if (type.kind === "object") return toObject(value, type);
  } else if (value.kind === "string") {
    if (type.kind === "number") return toNumber(value.value);
    if (type.kind === "bool") return toBool(value.value);
  } else if (type.kind === "string") {
    return Value.string(value.kind === "number" ? Numbers.format(value.value) : String(value.value));
  }
  throw mismatch(value, type);
}

function mismatch(value: Value, type: Type): ValueError {
  const [wanted, given] = [describeType(type), describeType(value.type)];
  if (wanted === given) return new ValueError(`${wanted} required, but the parts of this one have other types`);
  return new ValueError(`${wanted} required, but have ${given}`);
}

function toNumber(text: string): Value {
  const number = Numbers.parse(text);
  if (number === undefined) throw new ValueError("a number is required");
  return Value.number(number);
}

function toBool(text: string): Value {
  if (text === "true" || text === "1") return Value.bool(true);
  if (text === "false" || text === "0") return Value.bool(false);
  throw new ValueError('a bool is required: write "true" or "false", in lower case');
}

function refinementAfter(value: UnknownValue, type: Type): Refinement | undefined {
  const notNull = value.refinement?.notNull;
  if (!isCollectionType(type) || value.type.kind === "dynamic") return notNull ? { notNull } : undefined;
  const { min, max } = lengthRange(value);
  const maxLength = Number.isFinite(max) ? max : undefined;
  if (!notNull && min === 0 && maxLength === undefined) return undefined;
  return { notNull, minLength: type.kind === "set" ? Math.min(min, 1) : min, maxLength };
}

function convertChild(parent: Value, step: string | number, child: Value, type: Type): Value {
  try {
    return convert(child, type);
  } catch (error) {
    // The keys of a marked value are part of its content.
    throw within(error, parent.kind === "set" || parent.marks !== 0 ? undefined : step);
  }
}

/** The type to convert each element to. */
function elementTarget(value: SequenceValue | MappingValue, children: readonly Value[], type: CollectionType): Type {
  if (value.kind !== "tuple" && value.kind !== "object") {
    if (!canConvert(value.type, type)) throw mismatch(value, type);
    return type.element.kind === "dynamic" ? (value.type as CollectionType).element : type.element;
  }
  if (type.element.kind !== "dynamic") return type.element;
  const element = commonElementType(
    children.map((child) => child.type),
    type.kind,
  );
  if (element === undefined) throw new ValueError(`all ${type.kind} elements must have the same type`);
  return element;
}

/** An `any` inside the element type may have come out differently for each element. */
function harmonized(children: Value[], element: Type, kind: CollectionType["kind"]): Value[] {
  if (!element.hasDynamic || element.kind === "dynamic" || children.length < 2) return children;
  const common = unify(children.map((child) => child.type));
  if (common === undefined) throw new ValueError(`all ${kind} elements must have the same type`);
  return children.map((child) => convert(child, common));
}

function toListOrSet(value: SequenceValue, type: CollectionType): Value {
  if (value.kind === type.kind && type.element.kind === "dynamic") return value;
  const element = elementTarget(value, value.items, type);
  if (value.kind === "set" && type.kind === "list") {
    const { min, max } = lengthRange(value);
    if (min !== max) return Value.unknown(convertedType(value.type, type));
  }
  const items = value.items.map((item, index) => convertChild(value, index, item, element));
  return (type.kind === "set" ? Value.set : Value.list)(element, harmonized(items, element, type.kind));
}

function toTuple(value: SequenceValue, type: TupleType): Value {
  const wanted = type.elements.length;
  if (value.items.length !== wanted) throw new ValueError(`a tuple of length ${wanted} is required`);
  return Value.tuple(value.items.map((item, i) => convertChild(value, i, item, type.elements[i] as Type)));
}

function toMap(value: MappingValue, type: CollectionType): Value {
  if (value.kind === "map" && value.entries.size > 0 && conformsTo(value.type, type)) return value;
  const keys = [...value.entries.keys()];
  const given = [...value.entries.values()];
  const element = elementTarget(value, given, type);
  const children = given.map((child, i) => convertChild(value, keys[i] as string, child, element));
  const entries = new Map<string, Value>();
  for (const child of harmonized(children, element, "map")) entries.set(keys[entries.size] as string, child);
  return sortedMapValue(element, entries);
}

/** Attributes that the type lacks are dropped; optional ones that the value lacks are null. */
function toObject(value: MappingValue, type: ObjectType): Value {
  const entries = new Map<string, Value>();
  const missing: string[] = [];
  for (const [name, wanted] of type.attributes) {
    const child = value.entries.get(name);
    if (child) entries.set(name, convertChild(value, name, child, wanted));
    else if (isOpen(value) || isOpenType(type)) entries.set(name, Value.unknown(wanted));
    else if (type.optional?.has(name)) entries.set(name, Value.null(wanted));
    else missing.push(quoteString(name));
  }
  if (missing.length === 1) throw new ValueError(`attribute ${missing[0]} is required`);
  if (missing.length > 1)
    throw new ValueError(`attributes ${missing.slice(0, -1).join(", ")} and ${missing.at(-1)} are required`);
  return new Mapping("object", type.hasDynamic ? undefined : withoutOptional(type), 0, entries);
}

/** For encoders: the value with the outer shape that `type` asks for, converted only if it has another. */
export function shapedAs(value: Value, type: Type): Value {
  if (value.kind === "null" || value.kind === "unknown") return value;
  if (value.kind !== type.kind) return convert(value, type);
  const fits = value.kind !== "tuple" || (type.kind === "tuple" && value.items.length === type.elements.length);
  return fits && (type.kind !== "object" || hasAttributes(value as MappingValue, type)) ? value : convert(value, type);
}

function hasAttributes(value: MappingValue, type: ObjectType): boolean {
  if (value.entries.size !== type.attributes.size) return false;
  for (const name of type.attributes.keys()) if (!value.entries.has(name)) return false;
  return true;
}

/** The type that `type` gives to the child at `step`, which must exist. */
export function childType(type: Type, step: string | number): Type {
  if (type.kind === "object") return type.attributes.get(step as string) as Type;
  return type.kind === "tuple" ? (type.elements[step as number] as Type) : (type as CollectionType).element;
}
