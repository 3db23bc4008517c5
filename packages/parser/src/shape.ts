import type { Diagnostic } from "@terrace/diagnostics";
import type { Attribute, Block } from "./syntax.ts";

/** What a body may hold. In JSON, a name that is both an argument and a block type is read as the argument. */
export interface BodyShape {
  /** Arguments that may be left out. */
  readonly attributes?: readonly string[] | undefined;
  readonly required?: readonly string[] | undefined;
  /** For each block type, what its labels are called. */
  readonly blocks?: Readonly<Record<string, readonly string[]>> | undefined;
}

/** The arguments by name and the blocks, both in the order written. */
export interface BodyContent {
  readonly attributes: Map<string, Attribute>;
  readonly blocks: Block[];
  readonly diagnostics: Diagnostic[];
}

export interface ShapeIndex {
  readonly attributes: ReadonlySet<string>;
  readonly blocks: ReadonlyMap<string, readonly string[]>;
}

const indexes = new WeakMap<BodyShape, ShapeIndex>();

export function indexOf(shape: BodyShape): ShapeIndex {
  let index = indexes.get(shape);
  if (!index) {
    const attributes = new Set([...(shape.attributes ?? []), ...(shape.required ?? [])]);
    index = { attributes, blocks: new Map(Object.entries(shape.blocks ?? {})) };
    indexes.set(shape, index);
  }
  return index;
}

export const emptyContent = (): BodyContent => ({ attributes: new Map(), blocks: [], diagnostics: [] });
