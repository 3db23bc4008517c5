import { formatResource, formatTarget, targetFromExpression } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { type Block, type BodyShape, readBody, staticKey } from "@terrace/parser";
import type { Import, ResourceBlock } from "../model.ts";
import { attempt, collect, duplicate } from "../report.ts";
import { providerKey, readProviderRef } from "./meta-arguments.ts";
import { staticReference } from "./static-values.ts";

export const SHAPE: BodyShape = { required: ["to"], attributes: ["id", "identity", "for_each", "provider"] };

function readImport({ body, header }: Block, problems: Diagnostic[]): Import | undefined {
  const { attributes } = collect(readBody(body, SHAPE), problems);
  const [written, id, identity, forEach, providerNode] = ["to", "id", "identity", "for_each", "provider"].map(
    (name) => attributes.get(name)?.expression,
  );
  if (!id === !identity)
    problems.push(error("Invalid import block", 'An import block sets either "id" or "identity".', header));
  const provider = providerNode && readProviderRef(providerNode, false, problems);
  const to = written && staticReference(written, problems, true);
  const target = to && attempt(() => targetFromExpression(to, () => undefined), to, problems);
  if (!to || !target) return undefined;
  if (target.kind !== "resource" || target.mode !== "managed") {
    problems.push(error("Invalid import address", "Only an instance of a resource block can be imported into.", to));
    return undefined;
  }
  const block = {
    module: target.module.map(({ name }) => name),
    resource: { mode: target.mode, type: target.type, name: target.name },
  };
  return { to, block, id, identity, forEach, provider, range: header };
}

/** An implied provider has the place of the type that implies it. */
const namesProvider = ({ provider, typeRange }: ResourceBlock): boolean => provider.range !== typeRange;

/** `provider` is for generating configuration, so where there is some already, that must name the same. */
function checkProvider(
  { provider, block }: Import,
  resources: ReadonlyMap<string, ResourceBlock>,
  problems: Diagnostic[],
): void {
  if (!provider) return;
  const summary = "Invalid import provider argument";
  const declared = resources.get(formatResource(block.resource));
  if (block.module.length > 0)
    problems.push(
      error(summary, "A resource inside a module gets its provider from the module block.", provider.range),
    );
  else if (declared && (!namesProvider(declared) || providerKey(declared.provider) !== providerKey(provider))) {
    const detail = `The resource block decides the provider, which is ${providerKey(declared.provider)}. Leave this argument out.`;
    problems.push(error(summary, detail, provider.range));
  }
}

export function readImports(
  blocks: readonly Block[],
  resources: ReadonlyMap<string, ResourceBlock>,
  problems: Diagnostic[],
): Import[] {
  const imports = blocks.flatMap((block) => readImport(block, problems) ?? []);
  const byTarget = new Map<string, Import>();
  for (const entry of imports) {
    checkProvider(entry, resources, problems);
    if (entry.forEach || entry.to.steps.some((step) => staticKey(step) === undefined)) continue;
    const address = formatTarget(targetFromExpression(entry.to));
    const first = byTarget.get(address);
    if (first)
      problems.push(
        duplicate(
          `Duplicate import configuration for "${address}"`,
          `An import into ${address}`,
          first.range,
          entry.to,
        ),
      );
    else byTarget.set(address, entry);
  }
  return imports;
}
