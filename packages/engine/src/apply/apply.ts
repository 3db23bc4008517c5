import { formatActionInstance, formatResourceInstance } from "@terrace/addrs";
import type { InputValue } from "@terrace/config";
import { type Diagnostic, DiagnosticError, error, warning } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { State } from "@terrace/state";
import type { Environment } from "../environment.ts";
import { type ApplyGraph, changeGraph, deletes, destroyGraph, invocationGraph } from "../order/apply-graph.ts";
import { isFiltered, namedBy } from "../order/filters.ts";
import { doomedAmong } from "../order/through-state.ts";
import type { Program } from "../program/program.ts";
import { loadSchemas } from "../program/schemas.ts";
import { importFields } from "../resources/imports.ts";
import { guardFiles } from "../run/file-guard.ts";
import { programFor } from "../run/harness.ts";
import { inputsOfPlan } from "../run/inputs.ts";
import type { Mode } from "../run/mode.ts";
import { environmentFaults } from "../run/refusals.ts";
import { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { Applier } from "./applier.ts";
import { applying, destroying, invoking, setOutput } from "./applying.ts";
import { strayed } from "./cells.ts";
import { forget } from "./deletion.ts";
import { lostInvocations } from "./invocation.ts";
import { Ledger, type Recorder } from "./ledger.ts";
import { walkSteps } from "./walk-steps.ts";

/** What to apply. Save `plan.priorState` first: the records build on it. */
export interface ApplyRequest {
  readonly plan: Plan;
  /** The ephemeral variables, which a plan does not keep. Those that the tree was loaded with need not be given again. */
  readonly inputs?: ReadonlyMap<string, InputValue> | undefined;
  /** Called before and after each change of an object. If it rejects, nothing more is started. */
  readonly record?: Recorder | undefined;
}

/** An apply that has passed its refusals. */
interface Job {
  readonly plan: Plan;
  readonly program: Program;
  readonly ledger: Ledger;
  readonly given: Pick<Mode, "inputs" | "context">;
  begin(mode: Mode): Run;
}

function undone({ plan, made, deleted }: Applier): ResourceChange | undefined {
  return plan.changes.find((change) => {
    const { action } = change;
    if (action === "no-op" || action === "read") return false;
    const removes = deletes(change) || action === "forget";
    return (removes && !deleted.has(change)) || (action !== "delete" && action !== "forget" && !made.has(change));
  });
}

/** Resolves to whether all that the plan has was done. */
async function carryOut(applier: Applier, { graph, diagnostics }: ApplyGraph): Promise<boolean> {
  const { run, plan, ledger } = applier;
  run.report.check(diagnostics);
  for (const { name, action } of plan.outputs) if (action === "delete") ledger.state.outputs.delete(name);
  // The plan's prior state holds the imported objects already, so there is only the news to give.
  for (const { address, importing } of plan.changes) {
    if (!importing) continue;
    for (const kind of ["import-start", "import-complete"] as const)
      run.emit({ kind, address, ...importFields(importing) });
  }
  const forgotten = plan.changes.filter(({ action }) => action === "forget");
  if (await run.inParallel(forgotten, (change) => forget(applier, change))) await walkSteps(applier, graph);
  const missed = run.report.failed ? undefined : undone(applier);
  if (missed)
    run.report.add([strayed(`The plan changes ${formatResourceInstance(missed.address)}, which was not reached.`)]);
  const skipped = run.report.failed ? undefined : plan.invocations?.find((one) => !applier.invoked.has(one));
  if (skipped)
    run.report.add([strayed(`The plan invokes ${formatActionInstance(skipped.address)}, which was not reached.`)]);
  run.report.add(lostInvocations(applier));
  return !run.report.failed;
}

async function applyChanges({ plan, program, ledger, given, begin }: Job): Promise<void> {
  const run = begin(applying(plan, ledger.state, given));
  await carryOut(new Applier(run, plan, ledger, { wantsInstances: true }), changeGraph(program, plan));
  ledger.state.checks = run.checks.results(program.graph.nodes);
}

async function applyDestruction({ plan, program, ledger, given, begin }: Job): Promise<void> {
  const applier = new Applier(begin(destroying(given)), plan, ledger, { wantsInstances: false });
  ledger.state.checks = plan.checks;
  if (!(await carryOut(applier, destroyGraph(program, plan)))) return;
  for (const { address } of doomedAmong(program, [...plan.priorState.instances.values()], plan).keys()) {
    // A targeted destroy keeps the data sources that it does not name.
    if (address.mode !== "managed" && (plan.targets.length === 0 || namedBy(plan.targets, address)))
      ledger.state.remove(formatResourceInstance(address));
  }
}

async function applyInvoke({ plan, program, ledger, given, begin }: Job): Promise<void> {
  const run = begin(invoking(given, plan.invoke && program.actionAt(plan.invoke)));
  await carryOut(new Applier(run, plan, ledger, { wantsInstances: false }), invocationGraph(program, plan));
}

async function storeRefresh({ plan, ledger: { state } }: Job): Promise<void> {
  for (const { name, after, sensitive } of plan.outputs) setOutput(state, plan, name, after, sensitive);
  state.checks = plan.checks;
}

const BY_MODE = { normal: applyChanges, destroy: applyDestruction, "refresh-only": storeRefresh };

function refusals(plan: Plan, inputs: ReadonlyMap<string, InputValue>): Diagnostic[] {
  if (plan.errored) {
    const detail = "The plan ended with errors, so it does not show all that would happen.";
    return [error("Cannot apply incomplete plan", detail)];
  }
  if (plan.changes.some(({ generatedConfig }) => generatedConfig !== undefined)) {
    const detail = "Review the generated file, and plan again with it in place.";
    return [error("Cannot apply a plan with generated configuration", detail)];
  }
  return plan.ephemeralVariables
    .filter((name) => !inputs.has(name))
    .map((name) =>
      error(
        "No value for required variable",
        `"${name}" is ephemeral, so the plan does not hold it. Give it again to apply.`,
      ),
    );
}

/** The result of `plan` may be passed on as it is. */
const OPTIONS = ["plan", "inputs", "record", "schemas", "diagnostics", "state"];

/**
 * Carries out a plan, and nothing that it did not show. A failure holds back only what depends on the failed instance.
 * The state has all that succeeded, and must be saved also when the diagnostics have errors. It rejects only if the
 * request has no plan, as there is then no state to give.
 */
export async function apply(
  environment: Environment,
  request: ApplyRequest,
): Promise<{ state: State; diagnostics: readonly Diagnostic[] }> {
  const { plan } = request;
  if (!plan) throw new DiagnosticError(error("No plan to apply", "Planning gave none. Its diagnostics say why."));
  const report = new Report();
  const ledger = new Ledger(plan.priorState.clone(), request.record);
  await report.attempt(async () => {
    refuseUnknownOptions(request, OPTIONS, "apply");
    report.check(environmentFaults(environment));
    const { providers, tree, host } = environment;
    const inputs = inputsOfPlan(tree, plan, request.inputs, report);
    report.check(refusals(plan, inputs));
    const program = programFor(environment, await loadSchemas(providers, tree, plan.priorState), plan.priorState);
    report.check(program.diagnostics.filter(({ severity }) => severity === "error"));
    const context = { host: guardFiles(host, new Map(plan.fileHashes)), planTime: plan.timestamp, impure: true };
    const begin = (mode: Mode): Run => new Run(environment, program, mode, report);
    await (plan.invoke ? applyInvoke : BY_MODE[plan.mode])({
      plan,
      program,
      ledger,
      given: { inputs, context },
      begin,
    });
    const detail =
      "The plan covered only part of the configuration. Plan without -target and -exclude to see the rest.";
    if (isFiltered(plan)) report.add([warning("Applied changes may be incomplete", detail)]);
  });
  return { state: ledger.state, diagnostics: report.diagnostics };
}
