import type { TestFile } from "@terrace/config/internal";
import { type Diagnostic, error, hasErrors } from "@terrace/diagnostics";
import type { StoredInstance } from "@terrace/state";
import { cleanupEnvironment, type Runner, withProgress } from "./runner.ts";
import { mockFor, stageOf, trialOf } from "./stage.ts";
import { type LastApply, objectsIn, type TestState } from "./test-state.ts";

async function destroy(runner: Runner, file: TestFile, testState: TestState, last: LastApply): Promise<Diagnostic[]> {
  const { run, inputs, settings } = last;
  const { state, real } = testState;
  const problems: Diagnostic[] = [];
  const stage = stageOf(runner.suite, file, run, state, true);
  // A later override must not make a real object seem destroyed.
  const trial = trialOf(
    file,
    run,
    { environment: cleanupEnvironment(runner), stage, settings, exempt: new Set(real) },
    problems,
  );
  if (hasErrors(problems)) return problems;
  const { plan, diagnostics } = await trial.plan({ state, inputs, mode: "destroy", refresh: false });
  if (!plan || hasErrors(diagnostics)) return [...diagnostics];
  const hidden = [...real].filter((name) => trial.faked.has(name));
  if (hidden.length > 0) {
    const detail = `A real provider made ${hidden.join(", ")}, but run "${run.name}" now mocks it. Give that run the real provider, and then run "terrace test -cleanup".`;
    return [error("A mock cannot destroy real objects", detail, run.range)];
  }
  const applied = await testState.apply(trial, plan, inputs, []);
  // The run has shown the warnings already.
  return [...problems, ...applied.diagnostics.filter(({ severity }) => severity === "error")];
}

/** Destroys a state's objects as its last apply run would, and removes its folder unless something is left. Never rejects. */
export async function cleanUp(runner: Runner, file: TestFile, testState: TestState): Promise<readonly Diagnostic[]> {
  const { session } = runner;
  const { last, stored } = testState;
  if (!last) return [];
  const about = { path: file.source.name, run: last.run.name };
  const problems: Diagnostic[] = [];
  const note = (thrown: unknown): void => void problems.push(...session.diagnosticsOf(thrown));
  // What one destroy can reach goes in the order of its dependencies.
  const isReached = ({ provider }: StoredInstance) => !mockFor(stageOf(runner.suite, file, last.run), provider);
  await testState.takeBack(isReached).catch(note);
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
