import type { Diagnostic, Range } from "@terrace/diagnostics";
import type { CallContext, FunctionDefinition } from "@terrace/functions";
import type { Expression } from "@terrace/parser";
import { formatPath, Value, ValueError } from "@terrace/values";
import type { Scope } from "./scope.ts";

/** An expression made ready to evaluate. After a failure it gives an unknown, of the right type where that is certain. */
export type Prepared = (run: Run) => Value;

/** Makes any expression ready. Each kind needs this for its parts, so it is handed down and not imported. */
export type Prepare = (node: Expression) => Prepared;

/** A loop variable or a dynamic block's iterator, and those around it. */
export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
  /** Loop variables don't inherit their collection's marks, so this remembers that messages must not show them. */
  readonly secret: boolean;
}

/** Builds a message. When `secret`, even unmarked values must stay out of it. */
export type Detail = string | ((secret: boolean) => string);

/** An error whose message is not built yet, since `try` or a conditional may drop it. */
export interface Problem {
  readonly summary: string;
  readonly detail: Detail;
  readonly range: Range;
  /** The expression whose references explain the problem. */
  readonly subject: Expression | undefined;
  readonly bindings: Binding | undefined;
  readonly call?: FailedCall | undefined;
}

export interface FailedCall {
  readonly name: string;
  readonly definition: FunctionDefinition;
}

/** The state of one evaluation. */
export class Run {
  /** For expressions that turn up only while evaluating, such as a template from a file. */
  readonly prepare: Prepare;
  /** Absent when only constants are allowed. */
  readonly scope: Scope | undefined;
  /** The function that is rendering a template, if this is that template's evaluation. */
  readonly renderer: "templatefile" | "templatestring" | undefined;
  readonly problems: (Problem | Diagnostic)[] = [];
  bindings: Binding | undefined = undefined;
  callContext: CallContext | undefined = undefined;

  constructor(prepare: Prepare, scope: Scope | undefined, renderer?: Run["renderer"]) {
    this.prepare = prepare;
    this.scope = scope;
    this.renderer = renderer;
  }

  /** Records an error, and gives an unknown to go on with. */
  fail(summary: string, detail: Detail, range: Range, subject?: Expression, call?: FailedCall): Value {
    this.problems.push({ summary, detail, range, subject, bindings: this.bindings, call });
    return Value.unknown();
  }

  /** Forgets the problems from one count up to another. */
  discard(from: number, to = this.problems.length): void {
    if (to > from) this.problems.splice(from, to - from);
  }
}

/** The parts' values, in order. Unlike `map`, it makes no closure for each evaluation. */
export function evaluateEach(parts: readonly Prepared[], run: Run): Value[] {
  const values = new Array<Value>(parts.length);
  for (let at = 0; at < parts.length; at++) values[at] = (parts[at] as Prepared)(run);
  return values;
}

export const bind = (outer: Binding | undefined, name: string, value: Value, secret: boolean): Binding => ({
  name,
  value,
  outer,
  secret: secret || outer?.secret === true,
});

export function findBinding(bindings: Binding | undefined, name: string): Binding | undefined {
  let binding = bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding;
}

/** Throws on whatever is not a `ValueError`. */
export function asValueError(thrown: unknown): ValueError {
  if (thrown instanceof ValueError) return thrown;
  throw thrown;
}

/** Why a value was unfit, and where in it. The path is left out when its keys may be secret. */
export const reasonOf = ({ message, path }: ValueError, secret: boolean): string =>
  path.length === 0 || secret ? message : `at ${formatPath(path)}, ${message}`;
