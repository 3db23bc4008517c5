import type { Range } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { mark, Type, Value } from "@terrace/values";
import { prepareOnce } from "./prepare.ts";
import { diagnosticsOf } from "./problems.ts";
import { asValueError, Run } from "./run.ts";
import type { Evaluated, Scope } from "./scope.ts";

/** Runs `build`. A value past a limit is an error at `range`, which no `try` inside it can hide. */
export function withinLimits(run: Run, range: Range, build: (run: Run) => Value): Value {
  const { bindings } = run;
  try {
    return build(run);
  } catch (thrown) {
    run.bindings = bindings;
    return run.fail("Invalid value", `The value cannot be built: ${asValueError(thrown).message}.`, range);
  }
}

export const evaluateIn = (run: Run, node: Expression): Value => withinLimits(run, node, () => prepareOnce(node)(run));

/** Ends a run. `failedType` is the type of the unknown that stands in after an error. */
export function finish(run: Run, value: Value, failedType: Type): Evaluated {
  if (run.problems.length === 0) return { value, diagnostics: [] };
  return { value: mark(Value.unknown(failedType), value.marks), diagnostics: diagnosticsOf(run) };
}

/** Evaluates an expression. With no scope it must be a constant, and JSON strings are plain text. */
export function evaluateExpression(expression: Expression, scope?: Scope): Evaluated {
  const run = new Run(scope);
  return finish(run, evaluateIn(run, expression), Type.dynamic);
}
