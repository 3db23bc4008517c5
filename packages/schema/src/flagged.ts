import { isMapping, mapChildren, type Path, Value } from "@terrace/values";
import type { Breach } from "./breach.ts";
import type { AttributeSchema, BlockSchema } from "./schema.ts";
import { cached, childrenOf, innerOf, isComputedOnly, isSingle, mapObjects, type Shape } from "./shape.ts";

/** Finds or clears the attributes that have some flag, visiting only the members that lead to one. */
class Flag {
  readonly #isSet: (attribute: AttributeSchema) => boolean | undefined;

  constructor(isSet: (attribute: AttributeSchema) => boolean | undefined) {
    this.#isSet = isSet;
  }

  #flagged(shape: Shape, name: string): AttributeSchema | undefined {
    const attribute = shape.attributes.get(name);
    return attribute && this.#isSet(attribute) ? attribute : undefined;
  }

  readonly #leads: (shape: Shape) => ReadonlySet<string> = cached((shape) => {
    const names = [...shape.attributes.keys(), ...(shape.blocks?.keys() ?? [])].filter((name) => {
      const inner = innerOf(shape, name);
      return this.#flagged(shape, name) || (inner && this.#leads(inner.shape).size > 0);
    });
    return new Set(names.sort());
  });

  /** A path never enters a set: a set with such an attribute inside stands for it. */
  paths(shape: Shape, value: Value, counts: (value: Value) => boolean = () => true, path: Path = []): Path[] {
    const leads = this.#leads(shape);
    if (leads.size === 0 || !isMapping(value)) return [];
    return [...leads].flatMap((name): Path[] => {
      const [member, inner, here] = [value.entries.get(name), innerOf(shape, name), [...path, name]];
      if (!member) return [];
      if (!inner || this.#flagged(shape, name)) return counts(member) ? [here] : [];
      if (isSingle(inner.nesting)) return this.paths(inner.shape, member, counts, here);
      const found = [...childrenOf(member)].flatMap(([step, object]) =>
        this.paths(inner.shape, object, counts, [...here, step]),
      );
      return member.kind === "set" && found.length > 0 ? [here] : found;
    });
  }

  clear(shape: Shape, value: Value): Value {
    const leads = this.#leads(shape);
    if (leads.size === 0) return value;
    return mapChildren(value, (member, step) => {
      const name = String(step);
      if (!leads.has(name)) return member;
      const [attribute, inner] = [this.#flagged(shape, name), innerOf(shape, name)];
      if (attribute) return member.kind === "null" && member.marks === 0 ? member : Value.null(attribute.type);
      return inner ? mapObjects(inner.nesting, member, (object) => this.clear(inner.shape, object)) : member;
    });
  }
}

const sensitive = new Flag((attribute) => attribute.sensitive);
const writeOnly = new Flag((attribute) => attribute.writeOnly);
const computedOnly = new Flag(isComputedOnly);

/**
 * Where a value has attributes that the schema calls sensitive, null and unknown ones too. One inside a set gives the
 * whole set. There are none inside a null or unknown object.
 */
export const sensitivePaths = (block: BlockSchema, value: Value): Path[] => sensitive.paths(block, value);

/** The value with null for each write-only attribute, as plans and states keep it. A null or unknown stays as it is. */
export const withoutWriteOnly = (block: BlockSchema, value: Value): Value => writeOnly.clear(block, value);

/** The value with null for each attribute that a configuration cannot set. A null or unknown stays as it is. */
export const configurablePart = (block: BlockSchema, value: Value): Value => computedOnly.clear(block, value);

/**
 * Finds attributes that a configuration sets although only the provider may. An unknown counts as set, and a null does
 * not.
 */
export const checkConfigured = (block: BlockSchema, config: Value): Breach[] =>
  computedOnly
    .paths(block, config, ({ kind }) => kind !== "null")
    .map((path) => ({ path, message: "is decided by the provider, so a configuration cannot set it" }));
