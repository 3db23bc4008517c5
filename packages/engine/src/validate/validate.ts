import { checkRootOutputs } from "@terrace/config";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { analyseBody } from "@terrace/evaluator";
import { topologicalOrder } from "@terrace/graph";
import { attributeAt, checkTraversal, impliedType } from "@terrace/schema";
import { EPHEMERAL, mark, Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { validateImport } from "../plan/imports.ts";
import type { ProviderNode, ResourceNode } from "../program/nodes.ts";
import { Program } from "../program/program.ts";
import { loadSchemas, startProviders } from "../program/schemas.ts";
import { evaluateArguments, validateArguments } from "../resources/arguments.ts";
import { LOCAL_EXEC } from "../resources/local-exec.ts";
import { withSensitivity } from "../resources/objects.ts";
import { checkPostconditions, checkPreconditions, type Site, sitesOf } from "../resources/sites.ts";
import { subjectOfProvider } from "../run/provider-configs.ts";
import { locate } from "../run/provider-diagnostics.ts";
import { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { visitValueNode } from "../run/walk.ts";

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

/** A block's arguments, for its provider to look at. */
interface Submission {
  readonly site: Site;
  readonly config: Value;
}

async function evaluateSite(site: Site, anyInstance: Value): Promise<Value> {
  const { node, scope } = site;
  const { run } = scope;
  const attempt = (work: () => Promise<unknown> | undefined) =>
    run.report.attempt(async () => work(), node.block.range);
  const { preconditions, postconditions, provisioners } = node.block;
  if (preconditions.length > 0) await attempt(() => checkPreconditions(site));
  if (postconditions.length > 0) await attempt(() => checkPostconditions(site, anyInstance));
  for (const { body } of provisioners)
    await attempt(() => run.evaluateBody(body, LOCAL_EXEC, scope.withSelf(anyInstance)));
  return evaluateArguments(site);
}

async function validateResource(run: Run, node: ResourceNode, submissions: Submission[]): Promise<void> {
  const { block, schema } = node;
  if (!schema) return;
  run.report.add(ignoredPathProblems(node));
  const anyInstance = withSensitivity(schema.block, Value.unknown(impliedType(schema.block)), []);
  for (const site of (await sitesOf(run, node)) ?? []) {
    try {
      submissions.push({ site, config: await evaluateSite(site, anyInstance) });
    } catch (thrown) {
      run.report.caught(thrown, block.range);
    }
  }
  const value = mark(block.repetition ? Value.unknown() : anyInstance, block.mode === "ephemeral" ? EPHEMERAL : 0);
  for (const frame of run.framesOf(node.tree)) frame.values.set(node.key, value);
}

async function validateProvider(run: Run, node: ProviderNode): Promise<void> {
  // An empty block may be filled in from the environment, which only configuring can tell.
  if (!node.block || analyseBody(node.block.body, node.schema?.provider).expressions.length === 0) return;
  for (const value of run.providers.valuesOf(node)) {
    const provider = await run.environment.providers.shared(node.config.provider);
    run.report.add(locate((await provider.validateProviderConfig(value)).diagnostics, subjectOfProvider(node), value));
  }
}

/** Evaluates everything once with unknown inputs. A failure gives an unknown and stops nothing, so all errors show. */
export async function validateProgram(environment: Environment, program: Program, report: Report): Promise<void> {
  report.add([...program.diagnostics, ...checkRootOutputs(program.tree.module)]);
  if (program.hasCycles) return;
  const phase = { name: "validate", inputs: new Map(), allowsUnknownKeys: true, conditions: "error" } as const;
  const run = new Run(environment, program, phase, report);
  const submissions: Submission[] = [];
  // No value waits for a provider here, so the nodes go one by one and the providers are asked together afterwards.
  for (const node of topologicalOrder(program.graph)) {
    if (node.kind === "resource") await validateResource(run, node, submissions);
    else if (node.kind === "import") await validateImport(run, node);
    else if ((await visitValueNode(run, node)) && node.kind === "provider")
      await report.attempt(() => validateProvider(run, node));
  }
  await run.inParallel(submissions, async ({ site, config }) =>
    validateArguments(site, config, await environment.providers.shared(site.node.block.providerAddress)),
  );
}

/** Checks a configuration for every error that needs neither a state nor the variables' values. */
export async function validate(environment: Environment): Promise<Diagnostic[]> {
  const report = new Report();
  await report.attempt(async () => {
    startProviders(environment);
    const program = new Program(environment.tree, await loadSchemas(environment.providers, environment.tree));
    await validateProgram(environment, program, report);
  });
  return report.diagnostics;
}
