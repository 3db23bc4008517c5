import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import {
  type Attribute,
  type Block,
  type Body,
  type BodyShape,
  missingItemRange,
  readAnyBody,
  readBody,
} from "@terrace/parser";
import type { AttributeSchema, BlockSchema, NestedBlock } from "@terrace/schema";
import { type Generator, readDynamicBlock } from "./dynamic-block.ts";

/** A nested block as written. For a dynamic one, `body` is its content. */
export interface BlockSource {
  readonly block: Block;
  readonly body: Body;
  readonly generator?: Generator | undefined;
}

/** All the nested blocks of one type. */
export interface BlockGroup {
  readonly nested: NestedBlock | undefined;
  readonly sources: BlockSource[];
}

/** The structure of one body, which is the same for all instances. */
export interface Layout {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly groups: ReadonlyMap<string, BlockGroup>;
  /** Of the dynamic blocks whose type the schema lacks. */
  readonly strays: readonly Generator[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Grammar {
  readonly shape: BodyShape;
  /** The schema's blocks, and its attributes that can be written as blocks. */
  readonly blocks: ReadonlyMap<string, NestedBlock>;
  /** The attributes that are required, or could also be written as blocks. */
  readonly checked: readonly string[];
  readonly layouts: WeakMap<Body, Layout>;
}

const NO_BLOCKS: Pick<Layout, "groups" | "strays"> = { groups: new Map(), strays: [] };

const grammars = new WeakMap<BlockSchema, Grammar>();
const layoutsWithoutSchema = new WeakMap<Body, Layout>();

/** Providers on the legacy SDK declare some blocks as a list or set of objects, and both ways of writing them work. */
function asBlocks({ type, nested }: AttributeSchema): NestedBlock | undefined {
  if (nested || (type.kind !== "list" && type.kind !== "set") || type.element.kind !== "object") return undefined;
  const attributes = new Map(
    Array.from(type.element.attributes, ([name, inner]) => [name, { type: inner, optional: true }]),
  );
  return { nesting: type.kind, block: { attributes, blocks: new Map() }, minItems: 0, maxItems: 0 };
}

function grammarOf(schema: BlockSchema): Grammar {
  const known = grammars.get(schema);
  if (known) return known;
  const blocks = new Map(schema.blocks);
  for (const [name, attribute] of schema.attributes) {
    const nested = asBlocks(attribute);
    if (nested) blocks.set(name, nested);
  }
  const labels = Array.from(blocks, ([name, { nesting }]) => [name, nesting === "map" ? ["key"] : []] as const);
  const shape = {
    attributes: [...schema.attributes.keys()],
    blocks: { dynamic: ["type"], ...Object.fromEntries(labels) },
  };
  const checked = shape.attributes.filter((name) => schema.attributes.get(name)?.required || blocks.has(name));
  const grammar = { shape, blocks, checked, layouts: new WeakMap() };
  grammars.set(schema, grammar);
  return grammar;
}

/** Sorts out a body's arguments and blocks. With no schema, whatever is written is accepted. */
export function layoutOf(body: Body, schema: BlockSchema | undefined): Layout {
  const grammar = schema && grammarOf(schema);
  const layouts = grammar?.layouts ?? layoutsWithoutSchema;
  const known = layouts.get(body);
  if (known) return known;
  const { attributes, blocks, diagnostics } = grammar
    ? readBody(body, grammar.shape)
    : readAnyBody(body, { dynamic: ["type"] });
  const { groups, strays } = blocks.length > 0 ? groupBlocks(blocks, grammar, diagnostics) : NO_BLOCKS;
  const layout = { attributes, groups, strays, diagnostics };
  if (schema) checkPresence(body, schema, layout, diagnostics);
  layouts.set(body, layout);
  return layout;
}

function groupBlocks(
  blocks: readonly Block[],
  grammar: Grammar | undefined,
  diagnostics: Diagnostic[],
): Pick<Layout, "groups" | "strays"> {
  const groups = new Map<string, BlockGroup>();
  const strays: Generator[] = [];
  for (const block of blocks) {
    const generated = block.type === "dynamic" ? block.labels[0] : undefined;
    const type = generated ?? block.type;
    const nested = grammar?.blocks.get(type);
    if (grammar && !nested) {
      const detail = `There is no block type "${type}" here.${didYouMean(type, grammar.blocks.keys())}`;
      diagnostics.push(error("Unsupported block type", detail, block.labelRanges[0]));
      const stray = generated === undefined ? undefined : readDynamicBlock(block, undefined, []);
      if (stray) strays.push(stray.generator);
      continue;
    }
    const group = groups.get(type) ?? { nested, sources: [] };
    groups.set(type, group);
    const source =
      generated === undefined
        ? block
        : readDynamicBlock(block, nested && Number(nested.nesting === "map"), diagnostics);
    if (source)
      group.sources.push({ block, body: source.body, generator: "generator" in source ? source.generator : undefined });
  }
  return { groups, strays };
}

export const tooFewBlocks = (type: string, least: number, body: Body): Diagnostic =>
  error(
    `Insufficient ${type} blocks`,
    `At least ${least} "${type}" block${least === 1 ? " is" : "s are"} needed here.`,
    missingItemRange(body),
  );

function checkPresence(
  body: Body,
  schema: BlockSchema,
  { attributes, groups }: Layout,
  diagnostics: Diagnostic[],
): void {
  for (const name of grammarOf(schema).checked) {
    const attribute = attributes.get(name);
    if (attribute && groups.has(name)) {
      diagnostics.push(
        error(
          "Unsupported argument",
          `Write "${name}" either as an argument or as blocks, not both.`,
          attribute.nameRange,
        ),
      );
    } else if (!attribute && !groups.has(name) && schema.attributes.get(name)?.required) {
      diagnostics.push(
        error("Missing required argument", `The argument "${name}" must be set.`, missingItemRange(body)),
      );
    }
  }
  for (const [type, { minItems, nesting }] of schema.blocks) {
    if (minItems > 0 && nesting !== "group" && nesting !== "map" && !groups.has(type))
      diagnostics.push(tooFewBlocks(type, minItems, body));
  }
}
