// What can follow a dot. A shape is known without evaluating anything, from declarations, types and schemas.
import type { ModuleTree, Repetition } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { type Step, staticKey } from "@terrace/parser";
import { type AttributeSchema, type BlockSchema, type Nesting, nestedBlockType } from "@terrace/schema";
import { isCollectionType, Type } from "@terrace/values";
import type { Completion } from "../results.ts";

/** One name of a shape. */
export interface Member extends Partial<AttributeSchema> {
  readonly name: string;
  readonly kind: Completion["kind"];
  readonly declaration?: Range | undefined;
  readonly shape?: (() => Shape) | undefined;
}

export interface Shape {
  readonly members: readonly Member[];
  /** What an index gives. */
  readonly element?: (() => Shape) | undefined;
}

export const NO_SHAPE: Shape = { members: [] };

export const shapeOfMember = (member: Member | undefined): Shape =>
  member?.shape?.() ?? (member?.type ? shapeOfType(member.type) : NO_SHAPE);

export function shapeOfType(type: Type): Shape {
  if (isCollectionType(type)) return { members: [], element: () => shapeOfType(type.element) };
  if (type.kind === "tuple") return { members: [], element: () => shapeOfType(type.elements[0] ?? Type.dynamic) };
  if (type.kind !== "object") return NO_SHAPE;
  const member = ([name, part]: [string, Type]): Member => ({
    name,
    kind: "attribute",
    type: part,
    required: type.optional && !type.optional.has(name),
  });
  return { members: Array.from(type.attributes, member) };
}

const nestedIn = (nesting: Nesting, shape: () => Shape): Shape =>
  nesting === "single" || nesting === "group" ? shape() : { members: [], element: shape };

export function memberOfAttribute(name: string, attribute: AttributeSchema): Member {
  const { nested } = attribute;
  const shape = nested && (() => nestedIn(nested.nesting, () => shapeOfSchema({ ...nested, blocks: new Map() })));
  return { ...attribute, name, kind: "attribute", shape };
}

export function shapeOfSchema(schema: BlockSchema | undefined): Shape {
  if (!schema) return NO_SHAPE;
  const blocks = Array.from(
    schema.blocks,
    ([name, nested]): Member => ({
      name,
      kind: "attribute",
      type: nestedBlockType(nested),
      description: nested.block.description,
      deprecated: nested.block.deprecated,
      shape: () => nestedIn(nested.nesting, () => shapeOfSchema(nested.block)),
    }),
  );
  return { members: [...Array.from(schema.attributes, ([name, one]) => memberOfAttribute(name, one)), ...blocks] };
}

export const repeated = (repetition: Repetition | undefined, one: () => Shape): Shape =>
  repetition && repetition.kind !== "enabled" ? { members: [], element: one } : one();

/** `shapeOfOutput` is asked about an output that declares no type. */
export const shapeOfOutputs = (tree: ModuleTree | undefined, shapeOfOutput: (name: string) => Shape): Shape => ({
  members: [...(tree?.module.outputs.values() ?? [])].map(
    ({ name, constraint, description, sensitive, deprecated, range }) => ({
      name,
      kind: "attribute",
      type: constraint?.type,
      description,
      sensitive,
      deprecated: deprecated !== undefined,
      deprecationMessage: deprecated,
      declaration: range,
      shape: constraint ? undefined : () => shapeOfOutput(name),
    }),
  ),
});

export const memberNamed = ({ members }: Shape, name: unknown): Member | undefined =>
  members.find((member) => member.name === name);

/** The shape after some steps. After a splat it is that of one element, as further steps apply to each. */
export function follow(start: Shape, steps: readonly Step[]): Shape {
  return steps.reduce((shape, step) => {
    if (step.kind === "splat") return shape.element?.() ?? shape;
    const member = memberNamed(shape, staticKey(step));
    return member ? shapeOfMember(member) : (shape.element?.() ?? NO_SHAPE);
  }, start);
}
