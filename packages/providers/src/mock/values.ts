import type { AttributeSchema, NestedBlock, Nesting } from "@terrace/schema";
import { convert, isMapping, isSequence, mapChildren, type Path, type Type, Value, ValueError } from "@terrace/values";

interface Shape {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks?: ReadonlyMap<string, NestedBlock>;
}

/** What to do with an object's computed attributes. */
export interface Filling {
  /** Those of this kind are still to be decided. */
  readonly open: "null" | "unknown";
  /** The same seed gives the same strings, so that an apply agrees with its plan. Without one, they become unknown. */
  readonly seed: string | undefined;
}

/** Eight letters and digits, from two 32-bit hashes. They need only look unrelated. */
function wordFor(text: string): string {
  const half = (start: number): string => {
    let hash = start;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), 0x85ebca6b);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36).padStart(4, "0").slice(-4);
  };
  return half(0x811c9dc5) + half(0x9e3779b9);
}

function generated(type: Type, seed: string, path: Path): Value {
  switch (type.kind) {
    case "string":
      return Value.string(wordFor(`${path.join(".")} ${seed}`));
    case "number":
      return Value.number(0);
    case "bool":
      return Value.bool(false);
    case "list":
    case "set":
    case "map":
      return Value[type.kind](type.element, []);
    case "object":
      return Value.object([...type.attributes].map(([name, part]) => [name, generated(part, seed, [...path, name])]));
    case "tuple":
      return Value.tuple(type.elements.map((part, index) => generated(part, seed, [...path, index])));
    case "dynamic":
      return Value.null(type);
  }
}

/** A given value in its attribute's type, with whatever its objects lack made up. */
function completed(type: Type, given: Value | undefined, seed: string, path: Path): Value {
  if (!given) return generated(type, seed, path);
  const inside = (part: Type, value: Value | undefined, step: Path[number]) =>
    completed(part, value, seed, [...path, step]);
  let value = given;
  if (type.kind === "object" && isMapping(given))
    value = Value.object(
      [...type.attributes].map(([name, part]) => [name, inside(part, given.entries.get(name), name)]),
    );
  else if (type.kind === "map" && isMapping(given))
    value = Value.object([...given.entries].map(([key, entry]) => [key, inside(type.element, entry, key)]));
  else if ((type.kind === "list" || type.kind === "set") && isSequence(given))
    value = Value.tuple(given.items.map((item, index) => inside(type.element, item, index)));
  try {
    return convert(value, type);
  } catch (thrown) {
    throw thrown instanceof ValueError ? new ValueError(thrown.message, path) : thrown;
  }
}

function givenAt(given: Value | undefined, names: readonly string[]): Value | undefined {
  let value = given;
  for (const [depth, name] of names.entries()) {
    if (!value || value.kind === "null") return undefined;
    if (!isMapping(value))
      throw new ValueError(
        depth === 0 ? "an object is required" : "one object is required, for all blocks of this type",
        names.slice(0, depth),
      );
    value = value.entries.get(name);
  }
  return value;
}

/**
 * Decides the computed attributes of an object and of its nested ones, from the `given` values or else by making them up.
 * Throws `ValueError` if a given value that is needed does not fit.
 */
export function fill(schema: Shape, object: Value, given: Value | undefined, { open, seed }: Filling): Value {
  const fillObject = (shape: Shape, value: Value, names: readonly string[], path: Path): Value =>
    mapChildren(value, (member, step) => {
      const name = String(step);
      const attribute = shape.attributes.get(name);
      const block = shape.blocks?.get(name);
      if (attribute?.computed && member.kind === open) {
        if (seed === undefined) return Value.unknown(attribute.type);
        return completed(attribute.type, givenAt(given, [...names, name]), seed, [...path, name]);
      }
      const inner: Shape | undefined = attribute?.nested ?? block?.block;
      const nesting: Nesting | undefined = (attribute?.nested ?? block)?.nesting;
      if (!inner) return member;
      const innerNames = [...names, name];
      const innerPath = [...path, name];
      if (nesting === "single" || nesting === "group") return fillObject(inner, member, innerNames, innerPath);
      // A set's order changes as its elements become known, so their places must not decide their strings.
      return mapChildren(member, (element, key) =>
        fillObject(inner, element, innerNames, nesting === "set" ? innerPath : [...innerPath, key]),
      );
    });
  return fillObject(schema, object, [], []);
}
