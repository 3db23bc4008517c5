import { isMapping, isSequence, mapChildren, type Path, Type, Value } from "@terrace/values";
import type { AttributeSchema, NestedBlock, Nesting } from "./schema.ts";

/** What a block and a nested attribute's object have in common, so that one walk serves both. */
export interface Shape {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks?: ReadonlyMap<string, NestedBlock>;
}

export type Step = Path[number];

export const isSingle = (nesting: Nesting): boolean => nesting === "single" || nesting === "group";

export const isComputedOnly = (attribute: AttributeSchema): boolean => !!attribute.computed && !attribute.optional;

/** The objects that a member holds, whether it is a block or a nested attribute. */
export function innerOf(shape: Shape, name: string): { nesting: Nesting; shape: Shape } | undefined {
  const nested = shape.attributes.get(name)?.nested;
  if (nested) return { nesting: nested.nesting, shape: nested };
  const block = shape.blocks?.get(name);
  return block && { nesting: block.nesting, shape: block.block };
}

/** An attribute or element. Those of an unknown are unknown; those that are absent are null. */
export function childOf(value: Value, step: Step): Value {
  const child = isMapping(value) ? value.entries.get(String(step)) : isSequence(value) && value.items[Number(step)];
  if (child) return child;
  const { type } = value;
  const childType =
    "element" in type ? type.element : (type.kind === "object" && type.attributes.get(String(step))) || Type.dynamic;
  return value.kind === "unknown" ? Value.unknown(childType) : Value.null(childType);
}

/** The elements or attributes of a known collection, each with the step that leads to it. */
export const childrenOf = (value: Value): Iterable<[Step, Value]> =>
  isMapping(value) ? value.entries : isSequence(value) ? value.items.entries() : [];

export const sizeOf = (value: Value): number =>
  isMapping(value) ? value.entries.size : isSequence(value) ? value.items.length : 0;

/** Rewrites each object of a nested block or attribute. */
export const mapObjects = (nesting: Nesting, value: Value, rewrite: (object: Value) => Value): Value =>
  isSingle(nesting) ? rewrite(value) : mapChildren(value, rewrite);

/** Remembers a fact about each schema object, which never changes. */
export function cached<Key extends object, Fact>(compute: (key: Key) => Fact): (key: Key) => Fact {
  const facts = new WeakMap<Key, Fact>();
  return (key) => {
    let fact = facts.get(key);
    if (fact === undefined) {
      fact = compute(key);
      facts.set(key, fact);
    }
    return fact;
  };
}

/** The attribute that a path ends at or inside, through blocks and nested attributes; undefined if it reaches none. */
export function attributeAt(block: Shape, path: Path): AttributeSchema | undefined {
  let shape = block;
  let found: AttributeSchema | undefined;
  for (let at = 0; at < path.length; at++) {
    const name = String(path[at]);
    found = shape.attributes.get(name);
    const inner = innerOf(shape, name);
    if (!inner) break;
    if (!isSingle(inner.nesting)) at++;
    shape = inner.shape;
  }
  return found;
}
