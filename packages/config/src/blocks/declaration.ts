import { type Diagnostic, error } from "@terrace/diagnostics";
import { type Block, type Body, type BodyShape, isIdentifier, overlayBodies, splitBody } from "@terrace/parser";
import { duplicate } from "../report.ts";

/** A block, and the blocks of override files that change it. */
export interface Declaration {
  readonly block: Block;
  readonly overrides: Block[];
}

const CONDITIONS = { validation: [], precondition: [], postcondition: [] };
const NOT_OVERRIDABLE: BodyShape = { attributes: ["depends_on"], blocks: CONDITIONS };

/** The body with its overrides laid over it. */
export function mergedBody({ block, overrides }: Declaration, problems: Diagnostic[]): Body {
  let { body } = block;
  for (const override of overrides) {
    const { attributes, blocks } = splitBody(override.body, NOT_OVERRIDABLE);
    const dependsOn = attributes.get("depends_on")?.expression;
    const first = dependsOn?.kind === "tuple" ? dependsOn.items[0] : dependsOn;
    if (first) problems.push(error("Unsupported override", "An override file cannot change depends_on.", first));
    if (block.type === "variable" || block.type === "output") refuseOverriddenConditions(blocks, problems);
    body = overlayBodies(body, splitBody(override.body, { attributes: ["depends_on"] }).rest);
  }
  return body;
}

export function refuseOverriddenConditions(blocks: readonly Block[], problems: Diagnostic[]): void {
  for (const { type, header } of blocks) {
    problems.push(error(`Can't override ${type} blocks`, `An override file cannot hold ${type} blocks.`, header));
  }
}

/** Checks that a label can be used in references, and gives it. */
export function nameFrom(block: Block, index: number, summary: string, problems: Diagnostic[]): string {
  const name = block.labels[index] ?? "";
  if (!isIdentifier(name)) problems.push(invalidName(summary, block.labelRanges[index]));
  return name;
}

export const invalidName = (summary: string, range: Diagnostic["range"]): Diagnostic =>
  error(
    summary,
    "A name is made of letters, digits, underscores and dashes, and starts with a letter or an underscore.",
    range,
  );

/** The block of a type that may appear only once. */
export function onlyBlock(blocks: readonly Block[], type: string, problems: Diagnostic[]): Block | undefined {
  if (blocks.length === 0) return undefined;
  const [first, ...others] = blocks.filter((block) => block.type === type);
  for (const other of others)
    problems.push(duplicate(`Duplicate ${type} block`, `A ${type} block`, (first ?? other).header, other.header));
  return first;
}

/** Adds the content of a `_` block, which is how an argument can have the name of a meta-argument. */
export function withEscaped(rest: Body, blocks: readonly Block[], problems: Diagnostic[]): Body {
  const escaped = onlyBlock(blocks, "_", problems);
  return escaped ? overlayBodies(rest, escaped.body) : rest;
}

/** Refuses blocks whose names the language keeps for itself. */
export function refuseReserved(
  blocks: readonly Block[],
  types: readonly string[],
  holder: string,
  problems: Diagnostic[],
): void {
  for (const { type, typeRange } of blocks) {
    if (!types.includes(type)) continue;
    problems.push(
      error(`Reserved block type name in ${holder} block`, `A ${holder} block cannot hold a ${type} block.`, typeRange),
    );
  }
}
