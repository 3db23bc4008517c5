import { compareResourceInstances, formatResourceInstance } from "@terrace/addrs";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import type { Plan } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import type { Environment } from "../environment.ts";
import { changeGraph, deletes, destroyGraph } from "../order/apply-graph.ts";
import type { Program } from "../program/program.ts";
import { loadSchemas, startProviders } from "../program/schemas.ts";
import { guardFiles } from "../run/file-guard.ts";
import { harnessOf, programFor } from "../run/harness.ts";
import { inputsFor } from "../run/inputs.ts";
import { environmentFaults } from "../run/refusals.ts";
import { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { validateProgram } from "../validate/validate.ts";
import { unexplainedDeletions } from "./deletion-guard.ts";
import { destroying } from "./destroying.ts";
import { invoking } from "./invoking.ts";
import type { PlanKind } from "./plan-mode.ts";
import { Planner } from "./planner.ts";
import { planning } from "./planning.ts";
import { movedButDeclared, moveObjects, removedButDeclared, renameDependencies } from "./refactoring.ts";
import { refreshing } from "./refreshing.ts";
import { relevantAttributes } from "./relevance.ts";
import { type OpenRequest, type PlanRequest, requestFaults, settingsOf } from "./request.ts";
import { unsupportedProvisioners } from "./unsupported-provisioners.ts";

/** A plan is there, marked as errored, also when planning began and then failed. */
export interface PlanResult {
  readonly plan?: Plan | undefined;
  readonly schemas: Schemas;
  readonly diagnostics: readonly Diagnostic[];
}

const KINDS: Record<Plan["mode"], PlanKind> = { normal: planning, destroy: destroying, "refresh-only": refreshing };

const kindOf = ({ mode = "normal", invoke }: PlanRequest): PlanKind => (invoke ? invoking(invoke) : KINDS[mode]);

async function explore(planner: Planner): Promise<void> {
  const { run, selection, mode } = planner;
  try {
    if (!(await walkProgram(run, selection.graph))) return;
    await mode.finish();
    run.report.add(movedButDeclared(run));
  } finally {
    await planner.ephemerals.closeAll();
  }
}

function advice(planner: Planner): Diagnostic[] {
  const { settings } = planner;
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

function assemble(planner: Planner, request: PlanRequest, timestamp: Date, fileHashes: Plan["fileHashes"]): Plan {
  const { run, settings, prior, deferrals, mode } = planner;
  const { hasWork, ...outcome } = mode.outcome();
  const isEphemeral = (name: string): boolean => run.program.tree.module.variables.get(name)?.ephemeral === true;
  const inputs = [...request.inputs];
  const errored = run.report.failed;
  return {
    ...outcome,
    timestamp,
    variables: new Map(inputs.filter(([name]) => !isEphemeral(name)).map(([name, { value }]) => [name, value])),
    ephemeralVariables: inputs
      .filter(([name, { value }]) => isEphemeral(name) && value.kind !== "null")
      .map(([name]) => name),
    targets: settings.targets,
    excludes: settings.excludes,
    replace: request.replace ?? [],
    drift: outcome.drift.toSorted((a, b) => compareResourceInstances(a.address, b.address)),
    deferred: deferrals.changes,
    relevantAttributes: relevantAttributes(planner, outcome.outputs),
    priorState: prior,
    fileHashes,
    errored,
    complete: !errored && !settings.filtered && deferrals.changes.length === 0,
    applyable: !errored && hasWork,
  };
}

/** Moves, selects, walks and assembles. The result is not yet known to be safe, or possible. */
async function draft(
  environment: Environment,
  program: Program,
  request: PlanRequest,
  report: Report,
  kind = kindOf(request),
) {
  const settings = settingsOf(request);
  const prior = request.state.clone();
  const { previous, diagnostics } = moveObjects(program, prior, settings);
  report.check([...diagnostics, ...removedButDeclared(program)]);
  const normalPlan = async (): Promise<Plan> =>
    (await draft(environment, program, { ...request, mode: "normal", allowDeferral: false }, new Report())).plan;
  // A dependency under its new name orders and spares objects. Terraform loses it, so no target may delete by it.
  const hasTargets = settings.targets.length > 0;
  if (!hasTargets) renameDependencies(prior, previous);
  const { selection, modeOf } = await kind({ program, settings, prior, normalPlan });
  const stored = new Map(prior.instances);
  if (hasTargets) renameDependencies(prior, previous);

  const planTime = environment.host?.now() ?? new Date();
  const fileHashes = new Map<string, string>();
  const given = {
    inputs: request.inputs,
    context: { host: guardFiles(environment.host, fileHashes), impure: false, planTime },
  };
  const planner = new Planner(
    { settings, selection, prior, previous },
    modeOf,
    (mode) => new Run(environment, program, { ...mode, ...given }, report),
  );
  await explore(planner);
  if (!report.failed) report.add(advice(planner));
  return { plan: assemble(planner, request, planTime, fileHashes), run: planner.run, stored };
}

/** What no apply could finish is refused now, and not halfway through it. */
function obstacles(run: Run, plan: Plan): readonly Diagnostic[] {
  const { program } = run;
  const unsupported = unsupportedProvisioners(run, plan);
  if (unsupported.length > 0 || plan.errored) return unsupported;
  const mayHaveCycle =
    plan.changes.some(deletes) ||
    plan.invocations?.some(({ trigger }) => trigger) ||
    [...program.resources.values()].some(({ siblings }) => siblings.length > 0);
  return mayHaveCycle ? (plan.mode === "destroy" ? destroyGraph : changeGraph)(program, plan).diagnostics : [];
}

/**
 * Works out what an apply would do. It reads from providers, and changes neither the state nor any object. Never
 * rejects. There is no plan if the tree failed to load, has no files (unless this is a destroy) or is invalid, if the
 * request contradicts itself or has an unknown option, or if a deletion's cause does not hold.
 */
export function plan(environment: Environment, request: OpenRequest): Promise<PlanResult> {
  return planAs(environment, request);
}

/** As `plan`. A `kind` takes the place of the one that the request asks for. */
export async function planAs(environment: Environment, request: OpenRequest, kind?: PlanKind): Promise<PlanResult> {
  const report = new Report();
  let schemas: Schemas = new Map();
  let result: Plan | undefined;
  await report.attempt(async () => {
    const { tree, providers } = environment;
    report.check(environmentFaults(environment));
    report.check(requestFaults(request, tree));
    const inputs = inputsFor(tree, request.inputs, report);
    startProviders(environment);
    schemas = await loadSchemas(providers, tree, request.state);
    const program = programFor(environment, schemas, request.state);
    await (harnessOf(environment)?.validate?.(program, report) ?? validateProgram(environment, program, report));
    if (report.failed) return;
    const drafted = await draft(environment, program, { ...request, inputs }, report, kind);
    report.check(unexplainedDeletions(drafted.run, drafted.plan, drafted.stored));
    report.check(obstacles(drafted.run, drafted.plan));
    result = drafted.plan;
  });
  return { plan: result, schemas, diagnostics: report.diagnostics };
}
