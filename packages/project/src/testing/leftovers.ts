import { type Diagnostic, error, hasErrors, warning } from "@terrace/diagnostics";
import type { Session } from "../call/session.ts";
import { cleanUp } from "./cleanup.ts";
import { type Runner, scopeOf } from "./runner.ts";
import { settingsOf, stageOf } from "./stage.ts";
import { StoredState } from "./stored-states.ts";
import { objectsIn, TestState } from "./test-state.ts";

/** A state that an earlier call left, because it was killed or could not destroy. */
type Leftover = Awaited<ReturnType<StoredState["read"]>> & { readonly stored: StoredState };

const TITLE = "An earlier test left objects behind";

function describe({ state, note, stored }: Leftover): string {
  const lines = objectsIn(state).map(
    ({ instance, deposed }) => `  ${instance}${deposed ? ` (deposed ${deposed})` : ""}`,
  );
  return [`The state of run "${note.run}" of ${note.path} is still in ${stored.file}.`, lines.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}

/** Does some work with the leftovers locked, the last to have run first. One that cannot be read is `unreadable`. */
async function withLeftovers(
  session: Session,
  work: (leftovers: readonly Leftover[], unreadable: Diagnostic[]) => Promise<void>,
): Promise<void> {
  const all = await StoredState.abandoned(session);
  try {
    const [leftovers, unreadable]: [Leftover[], Diagnostic[]] = [[], []];
    for (const stored of all) {
      await stored.read().then(
        (found) => leftovers.push({ ...found, stored }),
        (thrown) => unreadable.push(...session.diagnosticsOf(thrown)),
      );
    }
    await work(
      leftovers.sort((a, b) => b.note.order - a.note.order),
      unreadable,
    );
  } finally {
    for (const stored of all) await stored.release();
  }
}

/** Warns of what earlier calls left. */
export const nameLeftovers = (session: Session): Promise<void> =>
  withLeftovers(session, async (leftovers, unreadable) => {
    session.report(unreadable.map((diagnostic) => ({ ...diagnostic, severity: "warning" })));
    for (const leftover of leftovers) {
      const { state, diagnostics, stored } = leftover;
      if (objectsIn(state).length === 0 && diagnostics.length === 0) await stored.remove();
      else
        session.report([
          warning(TITLE, `${describe(leftover)}\n\nRun "terrace test -cleanup" to destroy what it has.`),
          ...diagnostics,
        ]);
    }
  });

/** The stored values win, as the objects were made with them. What was ephemeral is evaluated again. */
async function destroyLeftover(runner: Runner, leftover: Leftover): Promise<readonly Diagnostic[]> {
  const { session, suite, providers } = runner;
  const { state, note, stored } = leftover;
  session.report(leftover.diagnostics);
  if (objectsIn(state).length === 0) return stored.remove().then(() => []);
  const file = suite.files.find(({ source }) => source.name === note.path);
  const run = file?.runs.find(({ name }) => name === note.run);
  if (!file || !run) {
    const advice =
      "That run is not among the tests. Put it back, or name its -test-directory, as it says how to destroy them.";
    return [error(TITLE, `${describe(leftover)}\n\n${advice}`)];
  }
  const scope = scopeOf(runner, file);
  for (const [name, outputs] of note.outputs) scope.outputs.set(name, outputs);
  const stage = stageOf(suite, file, run, state, true);
  const { module } = stage.tree;
  const problems: Diagnostic[] = [];
  const settings = await settingsOf(stage, providers.pool, scope, problems);
  if (!settings) return [...scope.diagnostics, ...problems];
  const { inputs } = scope.inputsOf(run, module, []);
  for (const [name, value] of note.inputs) if (module.variables.has(name)) inputs.set(name, { value });
  const testState = Object.assign(new TestState(session, note.path), { state, stored });
  testState.last = { run, module, inputs, settings, outputs: note.outputs };
  for (const name of note.real) testState.real.add(name);
  const diagnostics = await cleanUp(runner, file, testState);
  if (!hasErrors(diagnostics))
    session.emit({ type: "log", message: `Destroyed what run "${run.name}" of ${note.path} left.` });
  return diagnostics;
}

/** Destroys what earlier calls left. A failure stops no other state, and all are thrown at the end. */
export const destroyLeftovers = (runner: Runner): Promise<void> =>
  withLeftovers(runner.session, async (leftovers, problems) => {
    const { session, providers } = runner;
    if (leftovers.length + problems.length === 0)
      session.emit({ type: "log", message: "No test has left anything behind." });
    await providers.cleaning(false, async () => {
      for (const leftover of leftovers)
        problems.push(...(await destroyLeftover(runner, leftover).catch((thrown) => session.diagnosticsOf(thrown))));
    });
    session.report(problems);
  });
