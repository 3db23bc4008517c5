import type { RunBlock, TestFile } from "@terrace/config/internal";
import { idleOverrides } from "@terrace/config/internal";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import type { ProjectEvent } from "../events.ts";
import { cleanUp } from "./cleanup.ts";
import type { FileScope } from "./file-scope.ts";
import { HeadStart } from "./head-start.ts";
import type { TestFileResult, TestRunResult, TestStatus } from "./model.ts";
import { executeRun, type RunOutcome } from "./run-block.ts";
import { type Runner, scopeOf, withProgress } from "./runner.ts";
import { type Scheduled, schedule } from "./schedule.ts";
import { settingsOf, stageOf } from "./stage.ts";
import { TestState } from "./test-state.ts";

const RISING: readonly TestStatus[] = ["pending", "skip", "pass", "fail", "error"];
const SKIPPED: RunOutcome = { status: "skip", diagnostics: [] };
const DEFAULT_PARALLELISM = 10;

export const worstOf = (statuses: readonly TestStatus[]): TestStatus =>
  RISING.findLast((status) => statuses.includes(status)) ?? "pass";

/** One test file, from its first run to the end of its cleanup. */
class FileRun {
  readonly #runner: Runner;
  readonly #file: TestFile;
  readonly #path: string;
  readonly #scope: FileScope;
  readonly #states = new Map<string, TestState>();
  readonly #results = new Map<RunBlock, TestRunResult>();
  readonly #problems: Diagnostic[] = [];
  /** Runs that are ready, but for which there is no room yet. */
  readonly #queue: (() => void)[] = [];
  #room: number;

  constructor(runner: Runner, file: TestFile) {
    this.#runner = runner;
    this.#file = file;
    this.#path = file.source.name;
    this.#scope = scopeOf(runner, file);
    this.#room = runner.session.setup.parallelism ?? DEFAULT_PARALLELISM;
  }

  /** Gives nothing if it had a head start that does not stand. It has then told and changed nothing. */
  async perform(): Promise<TestFileResult | undefined> {
    const { session, providers, headStart } = this.#runner;
    const path = this.#path;
    this.#emit({ type: "test_file", path, progress: "starting" });
    await this.#runAll().catch((thrown) => this.#problems.push(...session.diagnosticsOf(thrown)));
    if (headStart && !(await headStart.stands())) return undefined;

    this.#emit({ type: "test_file", path, progress: "teardown" });
    const runs = this.#file.runs.map(
      (run) => this.#results.get(run) ?? this.#resultOf(run, { ...SKIPPED, status: "pending" }, 0),
    );
    const statuses = runs.map(({ status }) => status);
    const own = session.secrets.conceal([...this.#scope.diagnostics, ...this.#problems]);
    await providers.cleaning(statuses.includes("error"), async () => {
      const states = [...this.#states.values()].flatMap((state) => [state, ...state.spared]);
      for (const state of states.sort((a, b) => b.order - a.order))
        own.push(...(await cleanUp(this.#runner, this.#file, state)));
    });
    const status = hasErrors(own) ? "error" : worstOf(statuses);
    this.#emit({ type: "test_file", path, progress: "complete", status, diagnostics: own });
    return { path, status, runs, diagnostics: own };
  }

  #emit(event: ProjectEvent): void {
    (this.#runner.headStart ?? this.#runner.session).emit(event);
  }

  async #runAll(): Promise<void> {
    const { suite, session } = this.#runner;
    const [file, scope] = [this.#file, this.#scope];
    this.#problems.push(...idleOverrides(suite, file));
    const faulty = file.runs.filter(({ faults }) => faults.length > 0);
    for (const run of faulty) this.#complete(run, { status: "error", diagnostics: run.faults }, 0);
    if (faulty.length > 0) return;
    const scheduled = schedule(suite, file, scope);
    if ("severity" in scheduled) return void this.#problems.push(scheduled);

    const statuses = new Map<RunBlock, Promise<TestStatus>>();
    const firstOrder = Date.now() * 1000;
    for (const [at, one] of scheduled.entries()) {
      const awaited = Promise.all(one.after.map((run) => statuses.get(run)));
      const start = async (before: (TestStatus | undefined)[]): Promise<TestStatus> =>
        before.every((status) => status === "pass" || status === "fail")
          ? this.#inTurn(() => this.#runOne(one, firstOrder + at))
          : this.#complete(one.run, SKIPPED, 0);
      statuses.set(one.run, awaited.then(start));
    }
    await Promise.all(statuses.values());
    if (session.interrupts.interrupted) return;
    // A variable that no run needed is still the file's error.
    const isReady = (name: string): boolean =>
      scope
        .behind([], [name])
        .runs.every((run) => scope.outputs.has(run) || !file.runs.some((one) => one.name === run));
    scope.canEvaluate([...file.declarations.keys(), ...file.variables.keys()].filter(isReady));
  }

  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.#room-- <= 0) await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      return await work();
    } finally {
      this.#room++;
      this.#queue.shift()?.();
    }
  }

  /** Never rejects, so that no cleanup begins while a run is still at work. */
  async #runOne(scheduled: Scheduled, order: number): Promise<TestStatus> {
    const { session } = this.#runner;
    const start = performance.now();
    const outcome = await this.#attempt(scheduled, order).catch(
      (thrown): RunOutcome => ({ status: "error", diagnostics: session.diagnosticsOf(thrown) }),
    );
    return this.#complete(scheduled.run, outcome, performance.now() - start);
  }

  async #attempt(scheduled: Scheduled, order: number): Promise<RunOutcome> {
    const { session, suite, providers } = this.#runner;
    const { run, variables } = scheduled;
    const [file, scope, path] = [this.#file, this.#scope, this.#path];
    if (session.interrupts.interrupted || !scope.canEvaluate(variables)) return SKIPPED;
    const testState = this.#states.get(run.stateKey) ?? new TestState(session, path);
    const stage = stageOf(suite, file, run, testState.state);
    const settings = await settingsOf(stage, providers.pool, scope, this.#problems);
    if (!settings) return SKIPPED;
    this.#states.set(run.stateKey, testState);
    await testState.enter(order);
    return withProgress(
      (elapsedMs) =>
        this.#emit({
          type: "test_run",
          path,
          run: run.name,
          progress: elapsedMs ? "running" : "starting",
          elapsedMs,
        }),
      () => executeRun(this.#runner, { ...scheduled, file, scope, stage, settings, testState }),
    );
  }

  #resultOf(
    { name, asserts }: RunBlock,
    { status, diagnostics, failures = [] }: RunOutcome,
    durationMs: number,
  ): TestRunResult {
    const assertions = { total: asserts.length, failures };
    return { name, status, durationMs, assertions, diagnostics: this.#runner.session.secrets.conceal(diagnostics) };
  }

  #complete(run: RunBlock, outcome: RunOutcome, durationMs: number): TestStatus {
    const result = this.#resultOf(run, outcome, durationMs);
    const { status, diagnostics } = result;
    const about = { path: this.#path, run: run.name };
    this.#results.set(run, result);
    this.#emit({ type: "test_run", ...about, progress: "complete", status, diagnostics });
    if (outcome.shown) this.#emit({ ...outcome.shown, ...about });
    return status;
  }
}

/** With `isFirst` the providers may be yet to start. Coverage would count what a dropped head start reached, so it has none. */
export async function runFile(runner: Runner, file: TestFile, isFirst: boolean): Promise<TestFileResult> {
  const { session, providers, observer } = runner;
  const headStart = isFirst && !observer ? new HeadStart(providers.pool, (event) => session.emit(event)) : undefined;
  return (await new FileRun({ ...runner, headStart }, file).perform()) ?? runFile(runner, file, false);
}
