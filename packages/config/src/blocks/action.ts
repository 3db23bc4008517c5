// `action` and `list` blocks. Both keep their provider's arguments apart from their own, in a `config` block.
import { type Diagnostic, error } from "@terrace/diagnostics";
import { type BodyShape, overlayBodies, readBody, splitBody } from "@terrace/parser";
import type { ActionBlock, ListBlock, Settings } from "../model.ts";
import { collect } from "../report.ts";
import { type Declaration, nameFrom, onlyBlock } from "./declaration.ts";
import { impliedLocalName, readProviderRef, readRepetition } from "./meta-arguments.ts";
import { providerAddressOf } from "./required-providers.ts";

const META_ARGUMENTS = ["count", "for_each", "provider"];
export const ACTION: BodyShape = { attributes: META_ARGUMENTS, blocks: { config: [] } };
const LIST: BodyShape = { ...ACTION, attributes: [...META_ARGUMENTS, "limit", "include_resource"] };

function readWithConfig(
  { block, overrides }: Declaration,
  shape: BodyShape,
  settings: Settings,
  problems: Diagnostic[],
) {
  const contents = [block, ...overrides].map(({ body }) => collect(readBody(body, shape), problems));
  const attributes = new Map(contents.flatMap((content) => [...content.attributes]));
  // As in Terraform, an override changes `config` argument by argument.
  const configs = contents.flatMap(({ blocks }) => onlyBlock(blocks, "config", problems)?.body ?? []);
  const type = nameFrom(block, 0, `Invalid ${block.type} type name`, problems);
  const typeRange = block.labelRanges[0] ?? block.header;
  const written = attributes.get("provider")?.expression;
  const provider = (written && readProviderRef(written, true, problems)) ?? {
    name: impliedLocalName(type),
    range: typeRange,
  };
  const common: ActionBlock = {
    type,
    name: nameFrom(block, 1, `Invalid ${block.type} name`, problems),
    range: block.header,
    typeRange,
    body:
      configs.length > 0
        ? configs.reduce((base, over) => overlayBodies(base, over))
        : splitBody(block.body, shape).rest,
    repetition: readRepetition(attributes, undefined, problems),
    provider,
    providerAddress: providerAddressOf(settings, provider.name),
  };
  return { common, attributes };
}

export const readAction = (declaration: Declaration, settings: Settings, problems: Diagnostic[]): ActionBlock =>
  readWithConfig(declaration, ACTION, settings, problems).common;

export function readList(declaration: Declaration, settings: Settings, problems: Diagnostic[]): ListBlock {
  const { common, attributes } = readWithConfig(declaration, LIST, settings, problems);
  if (!attributes.has("provider")) {
    const detail = `A list block must say which configuration searches, as in provider = ${common.provider.name}.`;
    problems.push(error('Missing "provider" attribute', detail, common.range));
  }
  return {
    ...common,
    limit: attributes.get("limit")?.expression,
    includeResource: attributes.get("include_resource")?.expression,
  };
}
