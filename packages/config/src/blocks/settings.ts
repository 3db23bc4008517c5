import { LANGUAGE_VERSION, parseConstraints, parseVersion, satisfies } from "@terrace/addrs";
import { type Diagnostic, error, placeOf, type Range, textOf } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import {
  type Attribute,
  type Block,
  type Body,
  type BodyShape,
  readAttributes,
  readBody,
  splitBody,
} from "@terrace/parser";
import { isTofuFile } from "../files.ts";
import type { RequiredProvider, Settings } from "../model.ts";
import { attempt, collect, duplicate, notSupported } from "../report.ts";
import { onlyBlock } from "./declaration.ts";
import { checkLocalName } from "./meta-arguments.ts";
import { readRequiredProviders } from "./required-providers.ts";
import { constantString, keywordOf, staticList } from "./static-values.ts";

export const SHAPE: BodyShape = {
  attributes: ["required_version", "experiments", "language"],
  blocks: {
    required_providers: [],
    backend: ["type"],
    provider_meta: ["provider"],
    cloud: [],
    encryption: [],
    state_store: ["type"],
  },
};
/** The version that `required_version` is compared with in a `.tofu` file. */
const TOFU_VERSION = "1.11.5";
const VERSION_ONLY: BodyShape = { attributes: ["required_version"] };
const UNSUPPORTED = ["state_store"];

/** A module's `terraform` blocks: those of its ordinary files together, then those of each override file. */
export type SettingsLayers = readonly (readonly Block[])[];

/** The `required_version` constraints that this version of the language doesn't meet. Malformed ones go to `problems`. */
export function unmetVersions(layers: SettingsLayers, problems: Diagnostic[]): Diagnostic[] {
  const written = layers.map((blocks) =>
    blocks.flatMap(({ body }) => [...splitBody(body, VERSION_ONLY).attributes.values()]),
  );
  return (written.findLast((attributes) => attributes.length > 0) ?? []).flatMap((attribute) => {
    const { expression } = attribute;
    if (expression.kind === "invalid" || (expression.kind === "literal" && expression.value === null)) return [];
    const text = constantString(attribute, problems);
    const constraints = text !== undefined && attempt(() => parseConstraints(text, "core"), expression, problems);
    const [program, ours] = isTofuFile(attribute.file.name)
      ? ["OpenTofu", TOFU_VERSION]
      : ["Terraform", LANGUAGE_VERSION];
    const version = parseVersion(ours);
    if (!constraints || !version || satisfies(version, constraints)) return [];
    const detail = `This module asks for version ${text}, and Terrace implements version ${ours} of ${program}'s language.`;
    return error(`Unsupported ${program} Core version`, detail, attribute);
  });
}

export function readSettings(layers: SettingsLayers, problems: Diagnostic[]): Settings {
  const requiredProviders = new Map<string, RequiredProvider>();
  const providerMeta = new Map<string, { body: Body; range: Range }>();
  const encryption: { body: Body; range: Range }[] = [];
  let backend: Settings["backend"];
  for (const layer of layers) {
    const blocks = layer.flatMap(({ body }) => {
      const content = collect(readBody(body, SHAPE), problems);
      checkLanguage(content.attributes, problems);
      return content.blocks;
    });
    const required = onlyBlock(blocks, "required_providers", problems);
    for (const entry of required ? readRequiredProviders(required, problems) : [])
      requiredProviders.set(entry.name, entry);
    backend = readBackend(blocks, layer !== layers[0], problems) ?? backend;
    const encrypting = onlyBlock(blocks, "encryption", problems);
    if (encrypting) encryption.push({ body: encrypting.body, range: encrypting.header });
    for (const [name, meta] of readProviderMeta(blocks, problems)) providerMeta.set(name, meta);
    for (const { type, header } of blocks)
      if (UNSUPPORTED.includes(type)) problems.push(notSupported(`the ${type} block`, header));
  }
  return { requiredProviders, providerMeta, backend, encryption };
}

function readBackend(blocks: readonly Block[], isOverride: boolean, problems: Diagnostic[]): Settings["backend"] {
  const [cloud, backend] = [onlyBlock(blocks, "cloud", problems), onlyBlock(blocks, "backend", problems)];
  if (cloud && backend && !isOverride) {
    const detail = `The cloud block at ${placeOf(cloud.header)} already says where the state is kept. Remove one of the two.`;
    problems.push(error("Conflicting 'cloud' and 'backend' configuration blocks are present", detail, backend.header));
  }
  const block = cloud ?? backend;
  return block && { type: block.labels[0] ?? block.type, body: block.body, range: block.header };
}

function checkLanguage(attributes: ReadonlyMap<string, Attribute>, problems: Diagnostic[]): void {
  for (const item of staticList(attributes.get("experiments"), problems))
    problems.push(notSupported(`language experiments, such as ${textOf(item)}`, item));
  const edition = attributes.get("language")?.expression;
  if (!edition) return;
  // Editions came after the quoted keywords of Terraform 0.11, so those were never allowed here.
  const word = edition.kind === "literal" ? undefined : keywordOf(edition, problems);
  if (word === undefined)
    problems.push(error("Invalid language edition", "An edition is a bare word, as in language = TF2021.", edition));
  else if (word !== "TF2021")
    problems.push(error("Unsupported language edition", "The only edition is TF2021.", edition));
}

function readProviderMeta(blocks: readonly Block[], problems: Diagnostic[]): Settings["providerMeta"] {
  const metas = new Map<string, { body: Body; range: Range }>();
  for (const {
    type,
    labels: [name = ""],
    header,
    body,
  } of blocks) {
    if (type !== "provider_meta") continue;
    checkLocalName(name, header, problems);
    // Its arguments must be constants, whether or not a resource uses the provider.
    for (const { expression } of collect(readAttributes(body), problems).attributes.values())
      collect(evaluateExpression(expression), problems);
    const first = metas.get(name);
    if (first)
      problems.push(
        duplicate("Duplicate provider_meta block", `A provider_meta block for "${name}"`, first.range, header),
      );
    else metas.set(name, { body, range: header });
  }
  return metas;
}
