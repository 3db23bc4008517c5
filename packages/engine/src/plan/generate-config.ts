import { formatResource, type ResourceInstance } from "@terrace/addrs";
import { loadModule, type ProviderRef } from "@terrace/config";
import { error } from "@terrace/diagnostics";
import { callFunction, findFunction } from "@terrace/functions";
import type { AttributeSchema, BlockSchema } from "@terrace/schema";
import { configurablePart } from "@terrace/schema";
import {
  compareStrings,
  deepMarks,
  formatLiteral,
  identical,
  isMapping,
  isSequence,
  mapChildren,
  parseJson,
  quoteString,
  Value,
  valueAt,
  valueFromJson,
} from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import type { ResourceClient } from "../resources/client.ts";
import { connectAs } from "../resources/connect.ts";
import type { ImportRequest } from "../resources/imports.ts";
import { InstanceScope } from "../run/scope.ts";
import { importInto } from "./imports.ts";
import { planChange } from "./managed.ts";
import type { Planner } from "./planner.ts";

type Filter = (name: string, attribute: AttributeSchema, value: Value) => boolean | undefined;

const indent = (lines: readonly string[]): string[] =>
  lines.flatMap((text) => text.split("\n")).map((line) => line && `  ${line}`);

const byName = <T>(entries: ReadonlyMap<string, T>): [string, T][] =>
  [...entries].sort(([a], [b]) => compareStrings(a, b));

const withoutSecrets = (value: Value): Value =>
  value.marks ? Value.null(value.type) : mapChildren(value, withoutSecrets);

/** Whether to write an attribute of the provider's own suggestion. */
const isSuggested: Filter = (_, attribute, value) => attribute.required || value.kind !== "null";

/** Whether to write an attribute of the object itself. */
function isWorthWriting(name: string, attribute: AttributeSchema, value: Value): boolean {
  if (attribute.required) return true;
  // The old SDK gives "" for a string that is not set, and takes it for one that is when it looks for conflicts.
  if (value.kind === "string" && value.value === "") return false;
  // The old SDK declares every id as optional, though no configuration may set it.
  if (!attribute.optional || attribute.deprecated || (name === "id" && attribute.computed)) return false;
  return value.kind !== "null";
}

/** A JSON document is written as a call of `jsonencode`, if that gives the very same text and so plans no change. */
function expressionFor(value: Value): string {
  const literal = formatLiteral(value);
  if (value.kind !== "string" || !/^[[{]./.test(value.value)) return literal;
  try {
    const [document, encode] = [valueFromJson(parseJson(value.value)), findFunction("jsonencode")];
    const again = encode && callFunction(encode, [document], { impure: false, renderTemplate: () => Value.unknown() });
    return again && identical(again, value) ? `jsonencode(${formatLiteral(document)})` : literal;
  } catch {
    // It only began like JSON.
    return literal;
  }
}

function bodyLines(schema: BlockSchema, object: Value, writes: Filter): string[] {
  const attributes = byName(schema.attributes).flatMap(([name, attribute]) => {
    const value = valueAt(object, [name]) ?? Value.null();
    return writes(name, attribute, value) ? [{ name, value }] : [];
  });
  const width = Math.max(0, ...attributes.map(({ name }) => name.length));
  const lines = attributes.map(
    ({ name, value }) =>
      `${name.padEnd(width)} = ${expressionFor(withoutSecrets(value))}${deepMarks(value) ? " # sensitive" : ""}`,
  );
  for (const [name, { block, nesting }] of byName(schema.blocks)) {
    const value = valueAt(object, [name]);
    if (!value || value.kind === "null") continue;
    const labelled =
      nesting === "map" && isMapping(value)
        ? [...value.entries].map(([key, item]) => [`${name} ${quoteString(key)}`, item] as const)
        : undefined;
    for (const [header, item] of labelled ??
      (isSequence(value) ? value.items : [value]).map((one) => [name, one] as const)) {
      lines.push(
        ...(value.marks
          ? [`${header} {} # sensitive`]
          : [`${header} {`, ...indent(bodyLines(block, item, writes)), "}"]),
      );
    }
  }
  return lines;
}

const nameOf = ({ name, alias }: ProviderRef): string => (alias ? `${name}.${alias}` : name);

/** The parser takes a bare U+FFFD for a wrong encoding, so that is escaped. */
const textOfBlock = (header: string, body: readonly string[]): string =>
  [`${header} {`, ...indent(body), "}"].join("\n").replaceAll("\ufffd", "\\ufffd");

/** A resource block that describes an object as it is. Sensitive values are left null. */
function configurationFor(
  address: ResourceInstance,
  schema: BlockSchema,
  value: Value,
  writes: Filter,
  provider?: ProviderRef,
): string {
  const chosen = provider ? [`provider = ${nameOf(provider)}`, ""] : [];
  const header = `resource ${quoteString(address.type)} ${quoteString(address.name)}`;
  return textOfBlock(header, [...chosen, ...bodyLines(schema, configurablePart(schema, value), writes)]);
}

/** A resource block for an object: what its provider suggests, or else the object's own arguments. */
export async function generatedBlock(
  client: ResourceClient,
  address: ResourceInstance,
  object: Value,
  provider?: ProviderRef,
): Promise<string> {
  const suggested = await client.suggestConfig(object);
  const [value, writes] = suggested ? [suggested, isSuggested] : [object, isWorthWriting];
  return configurationFor(address, client.schema.block, value, writes, provider);
}

/** An `import` block that brings the object of an identity to an address. */
export function generatedImport(address: ResourceInstance, identity: Value, provider: ProviderRef): string {
  const body = [
    `to       = ${formatResource(address)}`,
    `provider = ${nameOf(provider)}`,
    `identity = ${formatLiteral(identity)}`,
  ];
  return textOfBlock("import", body);
}

/** Imports an object that has no block yet, writes one for it, and plans with that. */
export async function planGenerated(planner: Planner, request: ImportRequest): Promise<void> {
  const { run } = planner;
  const { address, node: importNode } = request;
  const provider = importNode && run.program.importProviders.get(importNode);
  if (!importNode || !provider) return;
  const { range } = importNode.statement;
  if (address.module.length > 0 || address.key !== undefined) {
    const detail = "A configuration can be generated only for a resource of the root module that has no instance key.";
    run.report.halt(error("Configuration for import target does not exist", detail, range));
  }
  const config = run.program.storedNameOf(provider);
  const client = await connectAs(run, config, address);
  const prior = await importInto(planner, client, request);
  const generatedConfig = await generatedBlock(client, address, prior.value, importNode.statement.provider);
  const name = formatResource(address);
  const extras = { importing: request.target, generatedConfig };
  const { module, diagnostics } = loadModule([{ name: "generated.tf", text: generatedConfig }]);
  const block = module.resources.get(name);
  const planned =
    run.report.add(diagnostics) &&
    block !== undefined &&
    (await run.report.attempt(async () => {
      const node: ResourceNode = {
        kind: "resource",
        name,
        key: name,
        tree: run.program.tree,
        uses: [],
        address: name,
        block,
        schema: client.schema,
        provider,
        providerKey: undefined,
        siblings: [],
      };
      const site = { node, scope: new InstanceScope(run, run.root), address, name, placeholder: false };
      await planChange(planner, site, await connectAs(run, config, address, { block }), prior, extras);
    }));
  // The text is worth having even when the provider refuses it, as the user can mend it by hand.
  if (!planned)
    planner.record(name, {
      address,
      provider: config,
      action: "no-op",
      before: prior.value,
      after: prior.value,
      replacePaths: [],
      createBeforeDestroy: false,
      ...extras,
    });
}
