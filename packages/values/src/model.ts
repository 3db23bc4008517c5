// What values are made of. There are only four classes, so that JavaScript engines keep property access inline.
import { limits } from "@terrace/diagnostics";
import { limitError } from "./error.ts";
import type { ExactNumber } from "./numbers/exact-number.ts";
import { objectType, Type, typesEqual } from "./type.ts";

/** A set of `SENSITIVE` and `EPHEMERAL`, as bits. */
export type Marks = number;
/** The mark of a value that must not be shown. */
export const SENSITIVE = 1;
/** The mark of a value that must not be stored. */
export const EPHEMERAL = 2;

/** One end of the range in which an unknown number lies. */
export interface Bound {
  readonly value: ExactNumber;
  readonly inclusive: boolean;
}

/** What is already known of an unknown value. All but `notNull` hold only if it turns out not to be null. */
export interface Refinement {
  readonly notNull?: boolean | undefined;
  readonly prefix?: string | undefined;
  readonly min?: Bound | undefined;
  readonly max?: Bound | undefined;
  readonly minLength?: number | undefined;
  readonly maxLength?: number | undefined;
}

interface Typed<Kind> {
  readonly kind: Kind;
  readonly type: Type;
  /** The value's own marks, not those of its elements. */
  readonly marks: Marks;
}

/** A null, which has a type like any other value. */
export type NullValue = Typed<"null">;

/** A value that only apply will tell. */
export interface UnknownValue extends Typed<"unknown"> {
  readonly refinement?: Refinement | undefined;
}

/** Text, in NFC. */
export interface StringValue extends Typed<"string"> {
  readonly value: string;
}

/** True or false. */
export interface BoolValue extends Typed<"bool"> {
  readonly value: boolean;
}

/** A number; see `Numbers`. */
export interface NumberValue extends Typed<"number"> {
  readonly value: ExactNumber;
}

/** A list, set or tuple. A set's items are distinct, unmarked and in Terraform's order. */
export interface SequenceValue extends Typed<"list" | "set" | "tuple"> {
  readonly items: readonly Value[];
}

/** A map or object. Its entries are in code point order of their keys. */
export interface MappingValue extends Typed<"map" | "object"> {
  readonly entries: ReadonlyMap<string, Value>;
}

export type Value = NullValue | UnknownValue | StringValue | BoolValue | NumberValue | SequenceValue | MappingValue;

export class Scalar<Kind, Content> {
  declare readonly kind: Kind;
  declare readonly marks: Marks;
  declare readonly type: Type;
  declare readonly value: Content;

  constructor(kind: Kind, type: Type, marks: Marks, value: Content) {
    this.kind = kind;
    this.marks = marks;
    this.type = type;
    this.value = value;
  }
}

export class Unknown implements UnknownValue {
  declare readonly kind: "unknown";
  declare readonly marks: Marks;
  declare readonly type: Type;
  declare readonly refinement: Refinement | undefined;

  constructor(type: Type, marks: Marks, refinement: Refinement | undefined) {
    this.kind = "unknown";
    this.marks = marks;
    this.type = type;
    this.refinement = refinement;
  }
}

/** A value with children. It sums up their facts once, so that no later question needs a deep scan. */
export abstract class Container<Kind> {
  declare readonly kind: Kind;
  declare readonly marks: Marks;
  /** The marks of everything inside. */
  declare innerMarks: Marks;
  declare whollyKnown: boolean;
  /** How many values are inside, at any depth. */
  declare hasLongText: boolean;
  declare size: number;
  declare depth: number;
  #type: Type | undefined;

  constructor(kind: Kind, type: Type | undefined, marks: Marks) {
    this.kind = kind;
    this.marks = marks;
    this.innerMarks = 0;
    this.whollyKnown = true;
    this.hasLongText = false;
    this.size = 0;
    this.depth = 1;
    this.#type = type;
  }

  /** Most tuples and objects are never asked for their type, so it is built on demand. */
  get type(): Type {
    this.#type ??= this.buildType();
    return this.#type;
  }

  get typeIfBuilt(): Type | undefined {
    return this.#type;
  }

  /** Shares a type that was found equal to this value's, so that the next comparison ends at `===`. */
  shareType(type: Type): void {
    this.#type = type;
  }

  protected abstract buildType(): Type;

  protected include(child: Value): void {
    this.innerMarks |= child.marks;
    this.size++;
    if (isContainer(child)) {
      this.innerMarks |= child.innerMarks;
      this.whollyKnown &&= child.whollyKnown;
      this.hasLongText ||= child.hasLongText;
      this.size += child.size;
      if (child.depth >= this.depth) this.depth = child.depth + 1;
    } else if (child.kind === "unknown") {
      this.whollyKnown = false;
    } else if (isLongText(child)) this.hasLongText = true;
  }

  protected checkLimits(): void {
    if (this.size > limits.collectionSize) throw limitError("collectionSize");
    if (this.depth > limits.nesting) throw limitError("nesting");
  }

  protected copyFacts(from: Container<Kind>): void {
    this.innerMarks = from.innerMarks;
    this.whollyKnown = from.whollyKnown;
    this.hasLongText = from.hasLongText;
    this.size = from.size;
    this.depth = from.depth;
  }
}

export class Sequence extends Container<SequenceValue["kind"]> implements SequenceValue {
  declare readonly items: readonly Value[];

  constructor(
    kind: SequenceValue["kind"],
    type: Type | undefined,
    marks: Marks,
    items: readonly Value[],
    twin?: Sequence,
  ) {
    super(kind, type, marks);
    this.items = items;
    if (twin) this.copyFacts(twin);
    else for (const item of items) this.include(item);
    this.checkLimits();
  }

  protected buildType(): Type {
    return Type.tuple(this.items.map((item) => item.type));
  }
}

export class Mapping extends Container<MappingValue["kind"]> implements MappingValue {
  declare readonly entries: ReadonlyMap<string, Value>;

  constructor(
    kind: MappingValue["kind"],
    type: Type | undefined,
    marks: Marks,
    entries: ReadonlyMap<string, Value>,
    twin?: Mapping,
  ) {
    super(kind, type, marks);
    this.entries = entries;
    if (twin) this.copyFacts(twin);
    else for (const entry of entries.values()) this.include(entry);
    this.checkLimits();
  }

  protected buildType(): Type {
    const attributes = new Map<string, Type>();
    for (const [name, value] of this.entries) attributes.set(name, value.type);
    return objectType(attributes);
  }
}

/** What a log or JSON gets: of a marked value, only its kind and marks. */
function shown(this: Value): object {
  return this.marks === 0 ? this : { kind: this.kind, marks: this.marks };
}

for (const { prototype } of [Scalar, Unknown, Container]) {
  for (const name of ["toJSON", Symbol.for("nodejs.util.inspect.custom")]) {
    Object.defineProperty(prototype, name, { value: shown, writable: true, configurable: true });
  }
}

/** Whether the value is a known, non-null list, set or tuple. */
export function isSequence(value: Value): value is SequenceValue {
  return value.kind === "tuple" || value.kind === "list" || value.kind === "set";
}

/** Whether the value is a known, non-null map or object. */
export function isMapping(value: Value): value is MappingValue {
  return value.kind === "object" || value.kind === "map";
}

export const isLongText = (value: Value): value is StringValue => value.kind === "string" && value.value.length > 1000;

export function isContainer(value: Value): value is Sequence | Mapping {
  return isMapping(value) || isSequence(value);
}

/** Whether there is no unknown in the value, at any depth. Takes constant time. */
export function isWhollyKnown(value: Value): boolean {
  return isContainer(value) ? value.whollyKnown : value.kind !== "unknown";
}

/** The marks of the value and of everything in it. Takes constant time. */
export function deepMarks(value: Value): Marks {
  return isContainer(value) ? value.marks | value.innerMarks : value.marks;
}

/** How many values there are in this one, at any depth, as `limits.collectionSize` counts. Takes constant time. */
export function deepSize(value: Value): number {
  return isContainer(value) ? value.size : 0;
}

/** The same value with exactly these marks of its own. */
export function withMarks(value: Value, marks: Marks): Value {
  if (value.marks === marks) return value;
  if (value instanceof Sequence) return new Sequence(value.kind, value.typeIfBuilt, marks, value.items, value);
  if (value instanceof Mapping) return new Mapping(value.kind, value.typeIfBuilt, marks, value.entries, value);
  if (value.kind === "unknown") return new Unknown(value.type, marks, value.refinement);
  return new Scalar(value.kind, value.type, marks, "value" in value ? value.value : undefined) as Value;
}

/** `typesEqual(value.type, type)`, without building the type of a tuple or object. */
export function hasType(value: Value, type: Type): boolean {
  if (!isContainer(value)) return typesEqual(value.type, type);
  const built = value.typeIfBuilt;
  if (built === type) return true;
  const equal = built ? typesEqual(built, type) : childrenHaveTypes(value, type);
  if (equal) value.shareType(type);
  return equal;
}

function childrenHaveTypes(value: SequenceValue | MappingValue, type: Type): boolean {
  if (isSequence(value)) {
    if (type.kind !== "tuple" || type.elements.length !== value.items.length) return false;
    return value.items.every((item, i) => hasType(item, type.elements[i] as Type));
  }
  if (type.kind !== "object" || type.optional || type.attributes.size !== value.entries.size) return false;
  for (const [name, part] of type.attributes) {
    const child = value.entries.get(name);
    if (child === undefined || !hasType(child, part)) return false;
  }
  return true;
}
