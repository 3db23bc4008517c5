import type { TestFile } from "@terrace/config/internal";
import { type Diagnostic, hasErrors, warning } from "@terrace/diagnostics";
import { cleanupEnvironment, type Runner, withProgress } from "./runner.ts";
import { stageOf, trialOf } from "./stage.ts";
import { type LastApply, objectsIn, type TestState } from "./test-state.ts";

async function destroy(runner: Runner, file: TestFile, testState: TestState, last: LastApply): Promise<Diagnostic[]> {
  const { run, inputs, settings } = last;
  const { state } = testState;
  const real = new Set(testState.real);
  const problems: Diagnostic[] = [];
  const stage = stageOf(runner.suite, file, run, state, true);
  // A later override must not make a real object seem destroyed.
  const trial = trialOf(
    file,
    run,
    { environment: cleanupEnvironment(runner), stage, settings, exempt: real },
    problems,
  );
  if (hasErrors(problems)) return problems;
  const { plan, diagnostics } = await trial.plan({ state, inputs, mode: "destroy", refresh: false });
  if (!plan || hasErrors(diagnostics)) return [...diagnostics];
  const applied = await testState.apply(trial, plan, inputs, []);
  // The run has shown the warnings already.
  problems.push(...applied.diagnostics.filter(({ severity }) => severity === "error"));
  const hidden = [...real].filter((name) => trial.faked.has(name));
  if (hidden.length > 0) {
    const detail = `A real provider made these, but run "${run.name}" mocks it, so they still exist: ${hidden.join(", ")}.`;
    problems.push(warning("Real objects were left under a mock", detail, run.range));
  }
  return problems;
}

/** Destroys a state's objects as its last apply run would, and removes its folder unless something is left. Never rejects. */
export async function cleanUp(runner: Runner, file: TestFile, testState: TestState): Promise<readonly Diagnostic[]> {
  const { session } = runner;
  const { last, stored } = testState;
  if (!last) return [];
  const about = { path: file.source.name, run: last.run.name };
  const problems: Diagnostic[] = [];
  const note = (thrown: unknown): void => void problems.push(...session.diagnosticsOf(thrown));
  if (objectsIn(testState.state).length > 0) {
    await withProgress(
      (elapsedMs) => session.emit({ type: "test_run", ...about, progress: "teardown", elapsedMs }),
      async () => problems.push(...(await destroy(runner, file, testState, last))),
    ).catch(note);
  }
  const left = objectsIn(testState.state);
  await (left.length > 0 ? stored?.release() : stored?.remove())?.catch(note);
  const diagnostics = session.secrets.conceal(problems);
  if (left.length > 0) session.emit({ type: "test_cleanup", ...about, left, stateFile: stored?.file, diagnostics });
  return diagnostics;
}
