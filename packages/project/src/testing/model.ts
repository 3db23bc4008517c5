import type { Diagnostic } from "@terrace/diagnostics";
import type { TestDirectoryOptions } from "../options.ts";
import type { Outcome } from "../results.ts";

/** From least to most severe. `fail` is a false assertion or a missing failure, and `error` is all else that goes wrong. */
export type TestStatus = "pending" | "skip" | "pass" | "fail" | "error";

/** Which tests to run, and what to report. */
export interface TestOptions extends TestDirectoryOptions {
  /** Only the files with exactly these paths. One that matches nothing is a warning. */
  readonly filters?: readonly string[] | undefined;
  /** Sends a `test_plan` or a `test_state` after each run. */
  readonly verbose?: boolean | undefined;
  /** A file for a report in JUnit's format. */
  readonly junitXml?: string | undefined;
  /** Works out what the runs reached of the root module and the local modules that it calls. */
  readonly coverage?: boolean | undefined;
  /** A file for the coverage in lcov's format. It implies `coverage`. */
  readonly lcov?: string | undefined;
  /** Goes on until the signal aborts, and after each edit runs the files that it affects. The result is the last round's. */
  readonly watch?: boolean | undefined;
  /** Runs no test, but destroys what earlier calls left behind, and rejects if any of it stays. */
  readonly cleanup?: boolean | undefined;
}

/** How one `run` block ended. It is `pending` if its file could not start. */
export interface TestRunResult extends Outcome {
  readonly name: string;
  readonly status: TestStatus;
  readonly durationMs: number;
  /** How many `assert` blocks it has, and the messages of those that were false. */
  readonly assertions: { readonly total: number; readonly failures: readonly string[] };
}

/** How one file ended. Its diagnostics are those of no single run, and those of its cleanup. */
export interface TestFileResult extends Outcome {
  readonly path: string;
  readonly status: TestStatus;
  readonly runs: readonly TestRunResult[];
}

/** The runs of all files together. */
export interface TestSummary {
  /** That of the worst file, or `pass` if there is none. */
  readonly status: TestStatus;
  readonly passed: number;
  readonly failed: number;
  readonly errored: number;
  readonly skipped: number;
}

/** One thing that a run can reach. A condition is reached once it has failed, as only that shows that it works. */
export interface CoveragePoint {
  readonly kind: "resource" | "branch" | "condition";
  readonly file: string;
  readonly line: number;
  /** Such as `aws_vpc.main` or `the false result`. */
  readonly subject: string;
  readonly hits: number;
}

/** What the tests showed. A failed test is a result, and no rejection. */
export interface TestResult extends TestSummary, Outcome {
  readonly files: readonly TestFileResult[];
  /** Only if it was asked for. */
  readonly coverage?: readonly CoveragePoint[] | undefined;
}

/** The course of `test`. No event holds a sensitive value. */
export type TestEvent =
  /** The names of the runs, by file. */
  | { readonly type: "test_abstract"; readonly files: Readonly<Record<string, readonly string[]>> }
  | {
      readonly type: "test_file";
      readonly path: string;
      readonly progress: "starting" | "teardown" | "complete";
      /** Once it is complete. */
      readonly status?: TestStatus;
      readonly diagnostics?: readonly Diagnostic[];
    }
  | {
      readonly type: "test_run";
      readonly path: string;
      readonly run: string;
      /** A skipped run is only `complete`. `running` and `teardown` repeat every two seconds. */
      readonly progress: "starting" | "running" | "teardown" | "complete";
      readonly elapsedMs?: number;
      readonly status?: TestStatus;
      readonly diagnostics?: readonly Diagnostic[];
    }
  /** For a person, and as the text of a JSON document. */
  | {
      readonly type: "test_plan" | "test_state";
      readonly path: string;
      readonly run: string;
      readonly text: string;
      readonly json: string;
    }
  /** Objects could not be destroyed. `run` is the last that applied to their state. */
  | {
      readonly type: "test_cleanup";
      readonly path: string;
      readonly run: string;
      readonly left: readonly { readonly instance: string; readonly deposed?: string }[];
      /** Where their state is kept. Undefined if they are all mocks. */
      readonly stateFile: string | undefined;
      readonly diagnostics: readonly Diagnostic[];
    }
  /** While watching, an edit left the files so that no test can run. */
  | { readonly type: "test_not_started"; readonly diagnostics: readonly Diagnostic[] }
  | { readonly type: "test_coverage"; readonly points: readonly CoveragePoint[] }
  | ({ readonly type: "test_summary" } & TestSummary);
