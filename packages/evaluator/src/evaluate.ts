/**
 * An expression is evaluated in two steps. `prepare` turns its tree into closures, once, and a `Run` then calls them for each
 * instance. Three rules hold for every kind of expression:
 *
 * - A failure is recorded on the run and gives an unknown, so that evaluation goes on and one mistake makes one error. Since
 *   the problems are a list, `try` and a conditional drop those of a part by cutting it back.
 * - A known result is one that no choice of the unknowns could change. `false && x` is false, and `x && true` is unknown.
 * - A result carries the marks of the operands that went into it, so `"${secret}!"` is sensitive.
 *
 * Exceptions for failures were rejected: `try(a.b, null)` fails as a matter of course, and a stack trace for each would
 * dominate a large plan.
 */
import type { Diagnostic, ValueNote } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { Type, type Value } from "@terrace/values";
import type { TypeConstraint } from "./defaults.ts";
import { notesFor } from "./notes.ts";
import { prepare, prepareOnce } from "./prepare.ts";
import { finish, withinLimits } from "./problems.ts";
import { Run } from "./run.ts";
import type { Evaluated, Scope } from "./scope.ts";
import { readConstraint } from "./type-constraints.ts";

export const startRun = (scope: Scope | undefined): Run => new Run(prepare, scope);

export const evaluateIn = (run: Run, node: Expression): Value => withinLimits(run, node, () => prepareOnce(node)(run));

/**
 * Evaluates an expression. With no scope it must be a constant, and JSON strings are plain text. A mistake in it is a
 * diagnostic and an unknown value, never an exception; what the scope throws passes through.
 */
export function evaluateExpression(expression: Expression, scope?: Scope): Evaluated {
  const run = startRun(scope);
  return finish(run, evaluateIn(run, expression), Type.dynamic);
}

/** What the first few references in an expression hold, for an error about its result. Marked values are not shown. */
export const describeReferences = (expression: Expression, scope: Scope): ValueNote[] =>
  notesFor(expression, startRun(scope), undefined);

/** Reads a type such as `list(object({ port = optional(number, 80) }))`. A wrong part gets an error, and is taken as `any`. */
export const readTypeConstraint = (expression: Expression): { constraint: TypeConstraint; diagnostics: Diagnostic[] } =>
  readConstraint(expression, prepare);
