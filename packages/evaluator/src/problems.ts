import { type Diagnostic, error, type Range } from "@terrace/diagnostics";
import { notesFor } from "./notes.ts";
import type { Problem, Run } from "./run.ts";

export const detailOf = (problem: Problem | Diagnostic): string =>
  typeof problem.detail === "string"
    ? problem.detail
    : problem.detail("bindings" in problem && problem.bindings?.secret === true);

const siteOf = (summary: string, range: Range | undefined): string =>
  `${summary}:${range?.file.name}:${range?.start}:${range?.end}`;

/** Builds the messages of a run's problems. One that a loop met many times is shown for its first element only. */
export function diagnosticsOf(run: Run): Diagnostic[] {
  const bySite = new Map<string, Diagnostic>();
  for (const problem of run.problems) {
    const site =
      "severity" in problem
        ? siteOf(problem.summary + problem.detail, problem.range)
        : siteOf(problem.summary, problem.range);
    if (!bySite.has(site)) bySite.set(site, "severity" in problem ? problem : explain(problem, run));
  }
  return [...bySite.values()];
}

function explain(problem: Problem, run: Run): Diagnostic {
  const diagnostic = error(problem.summary, detailOf(problem), problem.range);
  const values = problem.subject ? notesFor(problem.subject, run.scope, problem.bindings) : [];
  return values.length > 0 ? { ...diagnostic, values } : diagnostic;
}
