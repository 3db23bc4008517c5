import type { Diagnostic } from "@terrace/diagnostics";
import { renderDiagnostics } from "@terrace/render/diagnostics";
import { printable } from "@terrace/render/style";
import type { TestFileResult, TestRunResult, TestStatus } from "../model.ts";

const ENTITIES: Readonly<Record<string, string>> = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;" };

/** XML cannot hold control characters at all, even as entities. */
const escaped = (text: string): string =>
  printable(text)
    .replace(/[<>&"]/g, (character) => ENTITIES[character] ?? character)
    .replace(/[\ufffe\uffff]/g, "\ufffd");

function element(name: string, attributes: Readonly<Record<string, string | number>>, content = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escaped(String(value)).replaceAll("\n", "&#10;")}"`,
  );
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

const lines = (children: readonly string[], margin: string): string =>
  children.length > 0 ? `${children.map((child) => `\n${margin}  ${child}`).join("")}\n${margin}` : "";

const textOf = (diagnostics: readonly Diagnostic[]): string => escaped(renderDiagnostics(diagnostics));

function outcomeOf({ status, diagnostics, assertions: { total, failures } }: TestRunResult): string[] {
  if (status === "pass") return [];
  if (status === "skip" || status === "pending") return [element("skipped", {})];
  const summary = diagnostics.find(({ severity }) => severity === "error")?.summary ?? "";
  if (status === "error") return [element("error", { message: summary }, textOf(diagnostics))];
  const message = `${failures.length} of ${total} assertions failed${failures.length > 1 ? ", including" : ""}: ${failures[0]}`;
  return [element("failure", { message: failures.length > 0 ? message : summary }, textOf(diagnostics))];
}

function suiteOf({ path, runs, diagnostics }: TestFileResult): string {
  const count = (...wanted: TestStatus[]): number => runs.filter(({ status }) => wanted.includes(status)).length;
  const cases = runs.map((run) =>
    element(
      "testcase",
      { name: run.name, classname: path, time: (run.durationMs / 1000).toFixed(3) },
      lines(outcomeOf(run), "    "),
    ),
  );
  const own = diagnostics.length > 0 ? [element("system-err", {}, textOf(diagnostics))] : [];
  const counts = {
    tests: runs.length,
    skipped: count("skip", "pending"),
    failures: count("fail"),
    errors: count("error"),
  };
  return element("testsuite", { name: path, ...counts }, lines([...cases, ...own], "  "));
}

/** A suite for each file, and a case for each run. */
export const junitOf = (files: readonly TestFileResult[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", {}, lines(files.map(suiteOf), ""))}\n`;
