import { formatResourceInstance } from "@terrace/addrs";
import type { InputValue } from "@terrace/config";
import { type Diagnostic, error, warning } from "@terrace/diagnostics";
import { walk, withAncestors } from "@terrace/graph";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { State } from "@terrace/state";
import { isWhollyKnown, unknownAsNull, unmarkDeep, type Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { type ApplyNode, applyGraph } from "../order/operations.ts";
import { namedBy } from "../order/selection.ts";
import { doomedInstances } from "../plan/destroy.ts";
import type { OutputNode, ResourceNode } from "../program/nodes.ts";
import { Program } from "../program/program.ts";
import { loadSchemas } from "../program/schemas.ts";
import { unopened } from "../resources/ephemerals.ts";
import { showOnlyExisting } from "../resources/existing.ts";
import { storedValue } from "../resources/objects.ts";
import { checkPostconditions, checkPreconditions, resolveSites, type Site, sitesOf } from "../resources/sites.ts";
import { guardFiles } from "../run/file-guard.ts";
import { ENFORCED, type Mode, VARIABLES_ONLY } from "../run/mode.ts";
import { HALT, Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { visitNode } from "../run/walk.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";
import { Applier } from "./applier.ts";
import { applyChange } from "./change.ts";
import { applyDeletion, forget } from "./deletion.ts";
import { Ledger, type Recorder } from "./ledger.ts";

/** What to apply. Save `plan.priorState` first: the records build on it. */
export interface ApplyRequest {
  readonly plan: Plan;
  /** The ephemeral variables, which a plan does not keep. */
  readonly inputs?: ReadonlyMap<string, InputValue> | undefined;
  readonly record?: Recorder | undefined;
}

const strayed = (what: string): Diagnostic =>
  error(
    "The configuration no longer matches the plan",
    `${what} Something that decides its instances changed since the plan. Plan again.`,
  );

async function unplannedValue({ run, plan }: Applier, site: Site): Promise<Value> {
  const stored = plan.priorState.instances.get(site.name)?.current;
  const wasRead = site.address.mode === "data" && (stored !== undefined || site.node.block.check !== undefined);
  if (plan.mode === "normal" && plan.complete && !wasRead)
    run.report.halt(strayed(`The plan does not have ${site.name}.`));
  const value = storedValue(site.node.schema, site.placeholder ? undefined : stored);
  if (wasRead) {
    await checkPreconditions(site);
    await checkPostconditions(site, value);
  }
  return value;
}

async function applyResource(applier: Applier, node: ResourceNode, isNeeded: boolean): Promise<boolean> {
  const { run, plan } = applier;
  const sites = await sitesOf(run, node);
  if (!sites) return false;
  const ok = await resolveSites(run, node, sites, (site) => {
    if (site.address.mode === "ephemeral")
      return isNeeded && !site.placeholder ? applier.ephemerals.open(site) : unopened(site);
    const change = plan.mode === "destroy" ? undefined : applier.changes.get(site.name);
    if (!change) return unplannedValue(applier, site);
    if (change.action === "delete" || change.action === "forget")
      run.report.halt(strayed(`The plan removes ${site.name}, which is now wanted.`));
    // The deletion's failure is already reported.
    if (change.action === "delete-then-create" && !applier.deleted.has(change)) throw HALT;
    return applyChange(applier, site, change);
  });
  if (applier.storedIfPartial) {
    const stored = applier.storedIfPartial.get(node.address) ?? [];
    showOnlyExisting(run, node, sites, {
      state: plan.priorState,
      stored,
      hasChange: (name) => applier.changes.has(name),
    });
  }
  return ok;
}

function setOutput({ plan, ledger: { state } }: Applier, name: string, value: Value, sensitive: boolean): void {
  if (value.kind === "null") state.outputs.delete(name);
  // What is still unknown belongs to an object that does not exist, unless a later round is to make it.
  else if (isWhollyKnown(value) || plan.deferred.length === 0)
    state.outputs.set(name, { ...state.outputs.get(name), value: unknownAsNull(unmarkDeep(value)), sensitive });
}

const isCheckPart = (node: ApplyNode): boolean =>
  node.kind === "check" || (node.kind === "resource" && node.block.check !== undefined);

async function walkOperations(applier: Applier): Promise<void> {
  const { run, plan } = applier;
  const { graph, working, diagnostics } = applyGraph(run.program, plan);
  run.report.check(diagnostics);
  const needed = withAncestors(graph, working);
  const storeOutput = ({ key, name, output }: OutputNode): void => {
    const value = run.root.values.get(key);
    if (value) setOutput(applier, name, value, output.sensitive);
  };
  const visit = async (node: ApplyNode): Promise<boolean> => {
    if (node.kind === "deletion") return run.inParallel(node.changes, (change) => applyDeletion(applier, change));
    if (node.kind === "resource") return applyResource(applier, node, needed.has(node));
    const ok = await visitNode(run, node);
    if (node.kind === "output" && !node.tree.parent) storeOutput(node);
    return ok;
  };
  try {
    // Checks look at the world as the apply leaves it, so they come last.
    if (await walk(graph, (node) => isCheckPart(node) || visit(node))) await walk(graph.subgraph(isCheckPart), visit);
  } finally {
    await applier.ephemerals.closeAll();
  }
}

function undone({ plan, made, deleted }: Applier): ResourceChange[] {
  return plan.changes.filter((change) => {
    const { action } = change;
    if (action === "no-op" || action === "read") return false;
    const removes = action.includes("delete") || action === "forget";
    return (removes && !deleted.has(change)) || (action !== "delete" && action !== "forget" && !made.has(change));
  });
}

async function carryOut(applier: Applier): Promise<void> {
  const { run, plan, ledger } = applier;
  const { state } = ledger;
  if (plan.mode === "refresh-only") {
    for (const { name, after, sensitive } of plan.outputs) setOutput(applier, name, after, sensitive);
    state.checks = plan.checks;
    return;
  }
  for (const { name, action } of plan.outputs) if (action === "delete") state.outputs.delete(name);
  const forgotten = plan.changes.filter(({ action }) => action === "forget");
  if (!(await run.inParallel(forgotten, (change) => forget(applier, change)))) return;
  await walkOperations(applier);
  state.checks = plan.mode === "destroy" ? plan.checks : run.checks.results(run.program.graph.nodes);
  if (run.report.failed) return;
  const [missed] = undone(applier);
  if (missed)
    run.report.halt(
      strayed(`The plan changes ${formatResourceInstance(missed.address)}, which the configuration did not reach.`),
    );
  for (const { address } of plan.mode === "destroy" ? doomedInstances(run.program, plan.priorState, plan) : []) {
    // A targeted destroy keeps the data sources that it does not name.
    if (address.mode !== "managed" && (plan.targets.length === 0 || namedBy(plan.targets, address)))
      state.remove(formatResourceInstance(address));
  }
}

function refusals({ plan, inputs }: ApplyRequest): Diagnostic[] {
  if (plan.errored)
    return [
      error("Cannot apply incomplete plan", "The plan ended with errors, so it does not show all that would happen."),
    ];
  if (plan.changes.some(({ generatedConfig }) => generatedConfig !== undefined)) {
    return [
      error(
        "Cannot apply a plan with generated configuration",
        "Review the generated file, and plan again with it in place.",
      ),
    ];
  }
  return plan.ephemeralVariables
    .filter((name) => !inputs?.has(name))
    .map((name) =>
      error(
        "No value for required variable",
        `"${name}" is ephemeral, so the plan does not hold it. Give it again to apply.`,
      ),
    );
}

/** Carries out a plan, and nothing that it did not show. Never rejects: the state has all that succeeded. */
export async function apply(
  environment: Environment,
  request: ApplyRequest,
): Promise<{ state: State; diagnostics: readonly Diagnostic[] }> {
  const { plan } = request;
  const report = new Report();
  const ledger = new Ledger(plan.priorState.clone(), request.record);
  await report.attempt(async () => {
    report.check(refusals(request));
    const { providers, tree } = environment;
    const program = new Program(tree, await loadSchemas(providers, tree, plan.priorState), plan.priorState);
    report.check(program.diagnostics.filter(({ severity }) => severity === "error"));
    const ephemeral = [...(request.inputs ?? [])].filter(([name]) => tree.module.variables.get(name)?.ephemeral);
    const mode: Mode = {
      inputs: new Map([...[...plan.variables].map(([name, value]) => [name, { value }] as const), ...ephemeral]),
      context: { host: guardFiles(environment.host, new Map(plan.fileHashes)), planTime: plan.timestamp, impure: true },
      conditions: plan.mode === "destroy" ? VARIABLES_ONLY : ENFORCED,
      applying: true,
      instances: plan.mode === "destroy" || !plan.complete ? undefined : knownKeysOnly,
      resource: (_run, node) => applyResource(applier, node, true),
    };
    const applier: Applier = new Applier(new Run(environment, program, mode, report), plan, ledger);
    await carryOut(applier);
    const detail =
      "The plan covered only part of the configuration. Plan without -target and -exclude to see the rest.";
    if (plan.targets.length + plan.excludes.length > 0)
      report.add([warning("Applied changes may be incomplete", detail)]);
  });
  return { state: ledger.state, diagnostics: report.diagnostics };
}
