import { compareResourceInstances, formatResourceInstance } from "@terrace/addrs";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { hasChanges, type Plan } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import type { State, StoredInstance } from "@terrace/state";
import { isWhollyKnown } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { applyGraph } from "../order/operations.ts";
import { select } from "../order/selection.ts";
import { blockOf, type Node } from "../program/nodes.ts";
import { Program } from "../program/program.ts";
import { loadSchemas, startProviders } from "../program/schemas.ts";
import { CheckLog } from "../run/check-log.ts";
import { guardFiles } from "../run/file-guard.ts";
import { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { validateProgram } from "../validate/validate.ts";
import { leftoversOf, planLeftover } from "./deletions.ts";
import { adoptSettledDependencies, doomedInstances, hasReversedDependency, selectForDestroy } from "./destroy.ts";
import { planOutputDeletions, planOutputs } from "./outputs.ts";
import { Planner } from "./planner.ts";
import { planning } from "./planning.ts";
import { movedButDeclared, moveObjects, removedButDeclared } from "./refactoring.ts";
import { relevantAttributes } from "./relevance.ts";
import { type PlanRequest, type Settings, settingsOf } from "./request.ts";
import { planUnclaimedImports, planUndeclared } from "./resources.ts";
import { settleOrder } from "./settle-order.ts";
import { unsupportedProvisioners } from "./unsupported-provisioners.ts";

/** A plan is there, marked as errored, also when planning began and then failed. */
export interface PlanResult {
  readonly plan?: Plan | undefined;
  readonly schemas: Schemas;
  readonly diagnostics: readonly Diagnostic[];
}

function planDestruction(planner: Planner, doomed: readonly StoredInstance[]): Promise<boolean> {
  const { run, prior } = planner;
  const leftovers = doomed.flatMap(({ address }) => {
    const instance = prior.instances.get(formatResourceInstance(address));
    return instance && address.mode === "managed"
      ? leftoversOf(instance, run.program.resources.get(blockOf(address)), false)
      : [];
  });
  return run.inParallel(leftovers, (leftover) => planLeftover(planner, leftover));
}

async function explore(planner: Planner, doomed: readonly StoredInstance[]): Promise<void> {
  const { run, selection, settings } = planner;
  try {
    if (!(await walkProgram(run, selection.graph))) return;
    if (settings.mode === "destroy") await planDestruction(planner, doomed);
    else await Promise.all([planUndeclared(planner), planUnclaimedImports(planner)]);
    run.report.add(movedButDeclared(run));
  } finally {
    await planner.ephemerals.closeAll();
  }
}

function advice(settings: Settings, planner: Planner): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  if (settings.filtered) {
    const detail =
      "This plan covers only part of the configuration, so other changes may still be pending. Plan without -target and -exclude to see them.";
    warnings.push(warning("Resource targeting is in effect", detail));
  }
  const planned = new Set(
    settings.replace.size > 0
      ? [...planner.changes.values()].flat().map(({ address }) => formatResourceInstance(address))
      : [],
  );
  for (const name of settings.replace) {
    if (!planned.has(name) && planner.deferrals.changes.length === 0)
      warnings.push(
        warning(
          "Incompletely-matched force-replace resource instance",
          `-replace names ${name}, but this plan has no such instance. For a block with count or for_each, give the key too.`,
        ),
      );
  }
  return warnings;
}

function assemble(planner: Planner, request: PlanRequest, timestamp: Date, fileHashes: Map<string, string>): Plan {
  const { run, settings, prior, deferrals } = planner;
  const { mode, targets, excludes } = settings;
  deferrals.holdBackDeletions(planner);
  const [settled, found] = [
    settleOrder(planner),
    mode === "destroy" ? planOutputDeletions(planner) : planOutputs(planner),
  ];
  const known = found.filter(({ action, after }) => action !== "delete" && isWhollyKnown(after));
  const [changes, outputs] = settings.stateOnly ? [[], known] : [settled, found];
  const onlyRefreshes = settings.stateOnly || mode === "refresh-only";
  const isEphemeral = (name: string): boolean => run.program.tree.module.variables.get(name)?.ephemeral === true;
  const inputs = [...request.inputs];
  const drift = mode === "destroy" ? [] : planner.drift.sort((a, b) => compareResourceInstances(a.address, b.address));
  const errored = run.report.failed;
  const hasWork = onlyRefreshes
    ? [...drift, ...outputs.filter(({ after }) => isWhollyKnown(after))].some(({ action }) => action !== "no-op")
    : hasChanges({ changes, outputs });
  return {
    mode: onlyRefreshes ? "refresh-only" : mode,
    timestamp,
    variables: new Map(inputs.filter(([name]) => !isEphemeral(name)).map(([name, { value }]) => [name, value])),
    ephemeralVariables: inputs
      .filter(([name, { value }]) => isEphemeral(name) && value.kind !== "null")
      .map(([name]) => name),
    targets,
    excludes,
    replace: request.replace ?? [],
    changes,
    drift,
    outputs,
    deferred: deferrals.changes,
    checks: (mode === "destroy" ? new CheckLog() : run.checks).results(run.program.graph.nodes),
    relevantAttributes: relevantAttributes(planner, outputs),
    priorState: prior,
    fileHashes,
    errored,
    complete: !errored && !settings.filtered && deferrals.changes.length === 0,
    applyable: !errored && hasWork,
  };
}

/** What the removed objects that the targets take in still need: their providers, and the module calls around them. */
function needsOfRemoved(program: Program, state: State, settings: Settings): Node[] {
  if (settings.targets.length === 0) return [];
  const { includes } = select(program, settings, []);
  const removed = [...state.instances.values()].filter(
    ({ address }) => !program.resources.has(blockOf(address)) && includes(address, undefined),
  );
  const modules = new Set(removed.map(({ address }) => address.module.map(({ name }) => name).join(".")));
  const calls = [...program.graph.nodes].filter(
    ({ kind, tree }) => kind === "expand" && modules.has(tree.path.join(".")),
  );
  return [...calls, ...removed.flatMap(({ provider }) => program.provider(provider) ?? [])];
}

async function planProgram(
  environment: Environment,
  program: Program,
  request: PlanRequest,
  report: Report,
): Promise<Plan> {
  const settings = settingsOf(request);
  const { mode } = settings;
  const prior = request.state.clone();
  const { previous, diagnostics } = moveObjects(program, prior, settings);
  report.check([...diagnostics, ...removedButDeclared(program)]);
  if (mode === "destroy" && settings.refresh && hasReversedDependency(program, prior)) {
    // Only a plan can tell an object that still rests on its old dependency from one that already fits the new order.
    const normal = await planProgram(environment, program, { ...request, mode: "normal" }, new Report());
    adoptSettledDependencies(prior, normal);
  }
  const doomed = mode === "destroy" ? doomedInstances(program, prior, settings) : [];
  const selection =
    mode === "destroy"
      ? selectForDestroy(program, doomed)
      : select(program, settings, needsOfRemoved(program, prior, settings));

  const planTime = environment.host?.now() ?? new Date();
  const fileHashes = new Map<string, string>();
  const context = { host: guardFiles(environment.host, fileHashes), impure: false, planTime };
  const begin = (planner: Planner): Run =>
    new Run(environment, program, planning(planner, request.inputs, context), report);
  const planner = new Planner(begin, settings, selection, prior, previous);
  await explore(planner, doomed);
  if (!report.failed) report.add(advice(settings, planner));
  const result = assemble(planner, request, planTime, fileHashes);
  report.check(unsupportedProvisioners(program, result));
  // An order that cannot be met is refused now, not halfway through the apply.
  const deletes = result.changes.some(({ action }) => action.includes("delete"));
  if (deletes && !result.errored) report.check(applyGraph(program, result).diagnostics);
  return result;
}

/** Works out what an apply would do. It reads from providers, and changes neither the state nor any object. */
export async function plan(environment: Environment, request: PlanRequest): Promise<PlanResult> {
  const report = new Report();
  let schemas: Schemas = new Map();
  let result: Plan | undefined;
  await report.attempt(async () => {
    startProviders(environment);
    schemas = await loadSchemas(environment.providers, environment.tree, request.state);
    const program = new Program(environment.tree, schemas, request.state);
    await validateProgram(environment, program, report);
    if (!report.failed) result = await planProgram(environment, program, request, report);
  });
  return { plan: result, schemas, diagnostics: report.diagnostics };
}
