import { type Diagnostic, error, type Range } from "@terrace/diagnostics";
import { type Parameter, returnTypeOf } from "@terrace/functions";
import { mark, stringifyJson, type Type, typeToJson, Value } from "@terrace/values";
import { notesFor } from "./notes.ts";
import { asValueError, type FailedCall, type Prepared, type Problem, type Run } from "./run.ts";
import type { Evaluated } from "./scope.ts";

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

function describeCall({ name, definition }: FailedCall): Diagnostic["call"] {
  const parameter = ({ name, type }: Parameter) => ({ name, type: typeToJson(type) });
  const signatureJson = stringifyJson({
    name,
    params: definition.params.map(parameter),
    variadic_param: definition.variadic && parameter(definition.variadic),
    return_type: typeToJson(returnTypeOf(definition)),
  });
  return { name, signatureJson };
}

function explain(problem: Problem, run: Run): Diagnostic {
  const plain = error(problem.summary, detailOf(problem), problem.range);
  const diagnostic = problem.call ? { ...plain, call: describeCall(problem.call) } : plain;
  const values = problem.subject ? notesFor(problem.subject, run, problem.bindings) : [];
  return values.length > 0 ? { ...diagnostic, values } : diagnostic;
}

/** Runs `build`. A value past a limit is an error at `range`, which no `try` inside it can hide. */
export function withinLimits(run: Run, range: Range, build: Prepared): Value {
  const { bindings } = run;
  try {
    return build(run);
  } catch (thrown) {
    run.bindings = bindings;
    return run.fail("Invalid value", `The value cannot be built: ${asValueError(thrown).message}.`, range);
  }
}

/** Ends a run. `failedType` is the type of the unknown that stands in after an error. */
export function finish(run: Run, value: Value, failedType: Type): Evaluated {
  if (run.problems.length === 0) return { value, diagnostics: [] };
  return { value: mark(Value.unknown(failedType), value.marks), diagnostics: diagnosticsOf(run) };
}
