import type { Diagnostic } from "@terrace/diagnostics";
import { type Paint, printable, quote } from "@terrace/render/style";
import { parseJson } from "@terrace/values";
import type { TestEvent, TestStatus, TestSummary } from "../model.ts";
import { coverageText } from "./coverage.ts";

/** How an event is told, to a person or in Terraform's JSON stream. */
export interface TestMessage {
  /** Absent if there are only diagnostics. */
  readonly text?: string;
  /** Only the JSON stream has it. */
  readonly isQuiet?: boolean;
  /** What the JSON stream has under the event's type. */
  readonly content?: unknown;
  /** Says which file and run this and its diagnostics belong to. */
  readonly about: Readonly<Record<string, string>>;
  readonly diagnostics?: readonly Diagnostic[] | undefined;
}

const COLOURS = { pending: "dim", skip: "dim", pass: "green", fail: "red", error: "red" } as const;

const wordFor = (status: TestStatus, paint: Paint): string =>
  paint[COLOURS[status]](status === "error" ? "fail" : status);

function summaryText({ status, passed, failed, errored, skipped }: TestSummary, paint: Paint): string {
  const verdict = status === "fail" || status === "error" ? paint.red("Failure!") : paint.green("Success!");
  return `\n${verdict} ${passed} passed, ${failed + errored} failed${skipped > 0 ? `, ${skipped} skipped` : ""}.`;
}

function cleanupText({ path, run, left, stateFile }: Extract<TestEvent, { type: "test_cleanup" }>): string {
  const list = left.map(({ instance, deposed }) => `  - ${instance}${deposed ? ` (deposed ${deposed})` : ""}`);
  const advice = stateFile
    ? `Their state is in ${stateFile}. Run "terrace test -cleanup" to try again.`
    : "They are all mocks.";
  return printable([`\nAfter run "${run}" of ${path}, these could not be destroyed:`, ...list, advice].join("\n"));
}

export function testMessageOf(event: TestEvent, paint: Paint): TestMessage {
  const about = {
    ...("path" in event && { "@testfile": event.path }),
    ...("run" in event && { "@testrun": event.run }),
  };
  const shared = { about, diagnostics: "diagnostics" in event ? event.diagnostics : undefined };
  switch (event.type) {
    case "test_abstract": {
      const runs = Object.values(event.files);
      const text = `Found ${runs.length} files and ${runs.flat().length} run blocks`;
      return { ...shared, text, isQuiet: true, content: event.files };
    }
    case "test_file": {
      const { path, progress, status } = event;
      const word = status ? wordFor(status, paint) : progress === "starting" ? "in progress" : "tearing down";
      return { ...shared, text: `${printable(path)}... ${word}`, content: { path, progress, status } };
    }
    case "test_run": {
      const { path, run, progress, status, elapsedMs: elapsed } = event;
      const word = status ? wordFor(status, paint) : progress === "teardown" ? "tearing down" : "in progress";
      return {
        ...shared,
        text: `  run ${quote(run)}... ${word}`,
        isQuiet: !status,
        content: { path, run, progress, elapsed, status },
      };
    }
    case "test_plan":
    case "test_state":
      return { ...shared, text: `${event.text}\n`, content: parseJson(event.json) };
    case "test_cleanup":
      return {
        ...shared,
        text: cleanupText(event),
        content: { failed_resources: event.left.map(({ instance, deposed }) => ({ instance, deposed_key: deposed })) },
      };
    case "test_coverage":
      return { ...shared, text: coverageText(event.points), content: { points: event.points } };
    case "test_not_started":
      return shared;
    case "test_summary": {
      const { type: _, ...summary } = event;
      return { ...shared, text: summaryText(summary, paint), content: summary };
    }
  }
}
