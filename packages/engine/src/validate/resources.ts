import { type Diagnostic, warning } from "@terrace/diagnostics";
import { attributeAt, checkTraversal, impliedType } from "@terrace/schema";
import { EPHEMERAL, mark, Value } from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import { evaluateArguments, validateArguments } from "../resources/arguments.ts";
import { withSensitivity } from "../resources/objects.ts";
import { checkPostconditions, checkPreconditions, type Site, sitesOf } from "../resources/sites.ts";
import type { Run } from "../run/run.ts";
import { validateProvisioners } from "./provisioners.ts";
import type { Submission } from "./submission.ts";

function ignoredPathProblems({ block, schema }: ResourceNode): Diagnostic[] {
  if (!schema || block.ignoreChanges === "all") return [];
  return block.ignoreChanges.flatMap(({ steps: written, range }) => {
    const steps = written.map((step) => ({ ...step, range }));
    const path = steps.map(({ key }) => key);
    const inMap = path.length === 2 && attributeAt(schema.block, path.slice(0, 1))?.type.kind === "map";
    if (inMap && steps[1]?.kind === "attribute") {
      const detail = `Here a dot does not reach a map's key, so nothing is ignored. Write ${path[0]}["${path[1]}"].`;
      return [warning("Ineffective ignore_changes element", detail, range)];
    }
    const attribute = path.length === 1 ? attributeAt(schema.block, path) : undefined;
    if (!attribute?.computed || attribute.optional)
      return checkTraversal(schema.block, steps).filter(({ severity }) => severity === "error");
    const detail = `Only the provider sets "${path[0]}", so the configuration has no change to it that could be ignored.`;
    return [warning("Redundant ignore_changes element", detail, range)];
  });
}

function submissionOf(site: Site, config: Value): Submission {
  const { node, scope } = site;
  const { providers } = scope.run.environment;
  return async () => validateArguments(site, config, await providers.shared(node.block.providerAddress), node.address);
}

async function evaluateSite(site: Site, anyInstance: Value): Promise<Value> {
  const { node, scope } = site;
  const { run } = scope;
  const attempt = (work: () => Promise<unknown> | undefined) =>
    run.report.attempt(async () => work(), node.block.range);
  const { preconditions, postconditions, provisioners } = node.block;
  if (preconditions.length > 0) await attempt(() => checkPreconditions(site));
  if (postconditions.length > 0) await attempt(() => checkPostconditions(site, anyInstance));
  if (provisioners.length > 0) await validateProvisioners(node.block, scope.withSelf(anyInstance));
  return evaluateArguments(site);
}

/** Evaluates a block with unknown values, and adds its arguments to `submissions`. */
export async function validateResource(run: Run, node: ResourceNode, submissions: Submission[]): Promise<boolean> {
  const { block, schema } = node;
  if (!schema) return false;
  run.report.add(ignoredPathProblems(node));
  const anyInstance = withSensitivity(schema.block, Value.unknown(impliedType(schema.block)), []);
  for (const site of (await sitesOf(run, node)) ?? []) {
    try {
      submissions.push(submissionOf(site, await evaluateSite(site, anyInstance)));
    } catch (thrown) {
      run.report.caught(thrown, block.range);
    }
  }
  const value = mark(block.repetition ? Value.unknown() : anyInstance, block.mode === "ephemeral" ? EPHEMERAL : 0);
  for (const frame of run.framesOf(node.tree)) frame.values.set(node.key, value);
  return true;
}
