import { writeFileSync } from "node:fs";
import type { TestFile } from "@terrace/config/internal";
import { didYouMean, warning } from "@terrace/diagnostics";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import type { Outcome } from "../results.ts";
import { Coverage } from "./coverage.ts";
import { destroyLeftovers, nameLeftovers } from "./leftovers.ts";
import type { TestFileResult, TestOptions, TestResult, TestStatus, TestSummary } from "./model.ts";
import { TestProviders } from "./providers.ts";
import { lcovOf } from "./reports/coverage.ts";
import { junitOf } from "./reports/junit.ts";
import { runFile, worstOf } from "./run-file.ts";
import type { Runner } from "./runner.ts";
import { loadSuite, type Suite } from "./suite.ts";
import { type ReadListener, type Select, watch } from "./watch.ts";

type Result = Omit<TestResult, keyof Outcome>;

function summaryOf(files: readonly TestFileResult[]): TestSummary {
  const count = (wanted: TestStatus): number =>
    files.flatMap(({ runs }) => runs).filter(({ status }) => status === wanted).length;
  const status = worstOf(files.map((file) => file.status));
  return { status, passed: count("pass"), failed: count("fail"), errored: count("error"), skipped: count("skip") };
}

function chosenFiles(session: Session, { files }: Suite, filters: readonly string[] = []): readonly TestFile[] {
  const paths = files.map(({ source }) => source.name);
  const unknown = filters.filter((filter) => !paths.includes(filter));
  session.report(
    unknown.map((path) => warning("Unknown test file", `No test file has the path ${path}.${didYouMean(path, paths)}`)),
  );
  return filters.length > 0 ? files.filter(({ source }) => filters.includes(source.name)) : files;
}

function writeReport(session: Session, path: string, text: string): void {
  try {
    writeFileSync(session.onDisk(path), text);
  } catch (thrown) {
    throw failure("Failed to write report", `Cannot write ${path}: ${session.messageOf(thrown)}.`);
  }
}

async function runFiles(
  shared: Omit<Runner, "observer">,
  chosen: readonly TestFile[],
  options: TestOptions,
  onRead: ReadListener | undefined,
): Promise<Result> {
  const { session, suite } = shared;
  const observer = options.coverage || options.lcov ? new Coverage(suite) : undefined;
  const names = chosen.map(({ source, runs }) => [source.name, runs.map(({ name }) => name)]);
  session.emit({ type: "test_abstract", files: Object.fromEntries(names) });
  const files: TestFileResult[] = [];
  for (const file of chosen)
    files.push(
      await runFile(
        { ...shared, observer, onRead: onRead && ((path) => onRead(file, path)) },
        file,
        files.length === 0,
      ),
    );
  const coverage = observer?.report();
  if (coverage) session.emit({ type: "test_coverage", points: coverage });
  const summary = { ...summaryOf(files), ...(session.interrupts.interrupted && { status: "error" as const }) };
  session.emit({ type: "test_summary", ...summary });
  if (options.junitXml) writeReport(session, options.junitXml, junitOf(files));
  if (options.lcov && coverage) writeReport(session, options.lcov, lcovOf(coverage));
  return { ...summary, files, coverage };
}

export async function test(session: Session, options: TestOptions): Promise<Result> {
  const { cleanup, filters, verbose = false } = options;
  if (cleanup && (filters?.length || options.watch || options.coverage || options.lcov || options.junitXml))
    throw failure("Invalid argument", "A cleanup runs no test, so it takes no filter, watch, coverage or report.");
  const providers = new TestProviders(session);
  async function load(): Promise<Omit<Runner, "observer">> {
    const suite = await loadSuite(session, await readConfiguration(session), options.testDirectory);
    await providers.choose(suite);
    return { session, suite, providers, verbose };
  }
  let result: Result = { ...summaryOf([]), files: [] };
  async function round(select: Select, onRead?: ReadListener): Promise<void> {
    const shared = await load();
    const chosen = select(shared.suite, chosenFiles(session, shared.suite, filters));
    if (options.watch && chosen.length === 0) return;
    await nameLeftovers(session);
    result = await runFiles(shared, chosen, options, onRead);
  }
  try {
    if (cleanup) await destroyLeftovers({ ...(await load()), observer: undefined });
    else if (options.watch)
      await watch(session, options, round, () => {
        result = { ...summaryOf([]), status: "error", files: [] };
      });
    else {
      await round((_suite, files) => files);
      session.stopIfInterrupted("The tests were interrupted, so not all of them ran.");
    }
    return result;
  } finally {
    await providers.close();
  }
}
