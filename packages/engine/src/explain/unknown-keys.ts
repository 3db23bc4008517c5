import type { Repetition } from "@terrace/config";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { describeReferences } from "@terrace/evaluator";
import type { InstanceScope } from "../run/scope.ts";

/** The error for a `count`, `for_each` or `enabled` that only an apply can settle. */
export function unknownKeysError({ kind, expression }: Repetition, scope: InstanceScope): Diagnostic {
  const detail = `It depends on a value that is not known until apply, so the instances cannot be planned. Apply what it depends on first, with -target.`;
  return { ...error(`Invalid ${kind} argument`, detail, expression), values: describeReferences(expression, scope) };
}
