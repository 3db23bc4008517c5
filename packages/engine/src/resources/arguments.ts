import type { ResourceBlock } from "@terrace/config";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { rangeInBody } from "@terrace/evaluator";
import type { Provider } from "@terrace/providers";
import { attributeAt, type BlockSchema, checkConfigured, withoutWriteOnly } from "@terrace/schema";
import { deepMarks, EPHEMERAL, formatPath, markedPaths, type Path, type Value } from "@terrace/values";
import { locate } from "../run/provider-diagnostics.ts";
import type { Site } from "./sites.ts";

export function schemaOf({ node }: Site): BlockSchema {
  if (!node.schema) throw new Error(`${node.address} has no schema.`);
  return node.schema.block;
}

/** Arguments that only the provider may set, and if the others are `kept`, the ephemeral values among them. */
export function misuses(
  block: Pick<ResourceBlock, "body" | "range">,
  schema: BlockSchema,
  config: Value,
  kept: boolean,
): Diagnostic[] {
  const at = (path: Path, summary: string, what: string): Diagnostic => {
    const range = rangeInBody(block.body, schema, path) ?? block.range;
    return error(summary, `"${formatPath(path).replace(/^\./, "")}" ${what}.`, range);
  };
  const problems = checkConfigured(schema, config).map(({ path, message }) =>
    at(path, "Invalid Configuration for Read-Only Attribute", message),
  );
  if (!kept || !(deepMarks(config) & EPHEMERAL)) return problems;
  const why = "is stored in the plan or the state, so it cannot hold an ephemeral value. Only write-only arguments can";
  const stored = markedPaths(withoutWriteOnly(schema, config), EPHEMERAL).filter(
    (path) => !attributeAt(schema, path)?.writeOnly,
  );
  return [...problems, ...stored.map((path) => at(path, "Invalid use of ephemeral value", why))];
}

/** Evaluates an instance's arguments. Halts on an error. */
export async function evaluateArguments(site: Site): Promise<Value> {
  const { run } = site.scope;
  const config = await run.evaluateBody(site.node.block.body, schemaOf(site), site.scope);
  run.report.check(misuses(site.node.block, schemaOf(site), config, site.address.mode !== "ephemeral"));
  return config;
}

/** Has the provider check an instance's arguments. Halts on an error, which it reports under `address`. */
export async function validateArguments(
  site: Site,
  config: Value,
  provider: Provider,
  address = site.name,
): Promise<void> {
  const { block } = site.node;
  const { run } = site.scope;
  const { diagnostics } = await provider.validateResource(block.mode, block.type, config);
  if (diagnostics.length === 0) return;
  const subject = { address, block, schema: schemaOf(site) };
  run.report.check(locate(diagnostics, subject, config));
}
