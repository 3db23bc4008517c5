import type { TestFile } from "@terrace/config/internal";
import { type Diagnostic, error, hasErrors } from "@terrace/diagnostics";
import type { Asserted } from "@terrace/engine/internal";
import { renderOperands } from "@terrace/render/internal";
import type { Value } from "@terrace/values";
import type { FileScope } from "./file-scope.ts";
import type { TestStatus } from "./model.ts";
import { type Shown, shownPlan, shownState } from "./reports/verbose.ts";
import { type Runner, runEnvironment } from "./runner.ts";
import type { Scheduled } from "./schedule.ts";
import { fakingOf, type Stage, trialOf } from "./stage.ts";
import type { TestState } from "./test-state.ts";

/** A run that has all that it waits for. */
export interface ReadyRun extends Scheduled {
  readonly file: TestFile;
  readonly scope: FileScope;
  readonly stage: Stage;
  readonly settings: ReadonlyMap<string, Value>;
  readonly testState: TestState;
}

export interface RunOutcome {
  readonly status: TestStatus;
  readonly diagnostics: readonly Diagnostic[];
  /** The messages of the assertions that were false. */
  readonly failures?: readonly string[];
  readonly shown?: Shown | undefined;
}

/** A false assertion's error, with both sides of each comparison that made it so. */
function explained({ failure, comparisons = [] }: Asserted): Diagnostic[] {
  if (!failure) return [];
  const rendered = comparisons.map(renderOperands);
  const detail = [failure.detail, ...rendered.flatMap(({ diff }) => diff ?? [])].join("\n\n");
  return [{ ...failure, detail, values: [...(failure.values ?? []), ...rendered.flatMap(({ notes }) => notes)] }];
}

/** Plans, applies if the run asks for it, and judges its assertions. Its outputs go into the file's scope. */
export async function executeRun(runner: Runner, ready: ReadyRun): Promise<RunOutcome> {
  const { run, file, scope, stage, settings, testState } = ready;
  const { observer, headStart } = runner;
  const { module } = stage.tree;
  const diagnostics = [...stage.diagnostics];
  const erred = (shown?: Shown): RunOutcome => ({ status: "error", diagnostics, shown });
  const { inputs, scope: outer } = scope.inputsOf(run, module, diagnostics);
  const casting = {
    environment: runEnvironment(runner),
    stage,
    settings,
    observer,
    validations: headStart?.validations,
  };
  const trial = trialOf(file, run, casting, diagnostics);
  if (hasErrors(diagnostics)) return erred();

  const applies = run.command === "apply";
  const request = { ...run.options, state: testState.state, inputs };
  const { plan, schemas, ...planned } = await trial.plan(request, applies ? undefined : run.expectedFailures);
  diagnostics.push(...planned.diagnostics, ...planned.missing);
  if (applies && plan?.errored && run.expectedFailures.length > 0) {
    const detail =
      "The plan failed, so there was nothing to apply. To expect a failure of the plan, set command = plan.";
    diagnostics.push({ ...error("Expected failure while planning", detail, run.range), severity: "warning" });
  }
  if (!plan || hasErrors(diagnostics)) return erred();
  let missing: readonly Diagnostic[] = [];
  if (applies) {
    await headStart?.confirm();
    runner.session.stopIfInterrupted("The run was interrupted before its apply.");
    const outputs = new Map([...scope.outputs].filter(([name]) => ready.reads.includes(name)));
    await testState.prepare({ run, module, inputs, settings, outputs }, plan, fakingOf(stage, trial, plan));
    const applied = await testState.apply(trial, plan, inputs, run.expectedFailures);
    diagnostics.push(...applied.diagnostics);
    missing = applied.missing;
  }
  const show = (): Shown => (applies ? shownState(testState.state, schemas) : shownPlan(plan, stage.tree, schemas));
  const shown = runner.verbose ? show() : undefined;
  if (hasErrors(diagnostics)) return erred(shown);

  scope.outputs.set(run.name, trial.outputs);
  const asserted = await trial.judge(run.asserts, outer);
  const isBroken = asserted.some((one) => hasErrors(one.diagnostics));
  diagnostics.push(...missing, ...asserted.flatMap((one) => [...one.diagnostics, ...explained(one)]));
  const failures = asserted.flatMap(({ failure }) => failure?.detail ?? []);
  return { status: isBroken ? "error" : hasErrors(diagnostics) ? "fail" : "pass", diagnostics, failures, shown };
}
