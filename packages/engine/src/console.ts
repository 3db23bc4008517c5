import { checkReference } from "@terrace/config";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { evaluateExpression, findReferences } from "@terrace/evaluator";
import { type Expression, parseExpression } from "@terrace/parser";
import type { Plan } from "@terrace/plan";
import { Value } from "@terrace/values";
import type { Environment } from "./environment.ts";
import { beginEvaluation, evaluateWith, type Snapshot } from "./from-state.ts";
import { bind } from "./program/bindings.ts";
import { replayPlan } from "./replay.ts";
import { unopened } from "./resources/ephemerals.ts";
import { storedValue } from "./resources/objects.ts";
import { Report } from "./run/report.ts";
import type { Run } from "./run/run.ts";
import { InstanceScope } from "./run/scope.ts";

/** What one line gave. With `isType`, the line was `type(…)`, and it is the value's type that is wanted. */
export interface ConsoleResult {
  readonly value: Value;
  readonly isType: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** The root module, evaluated against a state. */
export interface ConsoleSession {
  /** From evaluating the configuration. */
  readonly diagnostics: readonly Diagnostic[];
  evaluate(text: string): Promise<ConsoleResult>;
  /** What can be referred to, for completion. */
  names(): string[];
}

function staticProblems({ program }: Run, expression: Expression): Diagnostic[] {
  return findReferences(expression).flatMap((node) => {
    const binding = bind(node);
    if ("severity" in binding) return [binding];
    return checkReference(
      node,
      binding.reference,
      { tree: program.tree },
      (block) => program.schemas?.get(block.providerAddress)?.resource(block.mode, block.type)?.block,
    );
  });
}

async function evaluateLine(run: Run | undefined, text: string): Promise<ConsoleResult> {
  const parsed = parseExpression(text, "<console-input>");
  const [inner, ...others] =
    parsed.expression.kind === "call" && parsed.expression.name === "type" ? parsed.expression.args : [];
  const isType = inner !== undefined && others.length === 0;
  const expression = isType ? inner : parsed.expression;
  const problems = hasErrors(parsed.diagnostics) || !run ? parsed.diagnostics : staticProblems(run, expression);
  if (hasErrors(problems) || !run) return { value: Value.unknown(), isType, diagnostics: problems };
  const { value, diagnostics } = await run.functions.settle(() =>
    evaluateExpression(expression, new InstanceScope(run, run.root)),
  );
  return { value, isType, diagnostics: [...problems, ...diagnostics] };
}

/**
 * Evaluates a configuration with its resources as the state has them, or as a plan would leave them.
 * Those that are missing are unknown.
 */
export async function openConsole(environment: Environment, snapshot: Snapshot, plan?: Plan): Promise<ConsoleSession> {
  const report = new Report();
  let run: Run | undefined;
  await report.attempt(async () => {
    if (plan) {
      ({ run } = await replayPlan(environment, plan, report, snapshot.inputs));
      return;
    }
    run = await beginEvaluation(environment, snapshot, report);
    await evaluateWith(run, run.program.graph, (site) =>
      site.address.mode === "ephemeral"
        ? unopened(site)
        : storedValue(site.node.schema, snapshot.state.instances.get(site.name)?.current),
    );
  });
  const { variables, locals, calls, resources } = environment.tree.module;
  const prefixed = (prefix: string, names: ReadonlyMap<string, unknown>): string[] =>
    [...names.keys()].map((name) => `${prefix}${name}`);
  return {
    diagnostics: report.diagnostics,
    evaluate: (text) => evaluateLine(run, text),
    names: () => [
      ...prefixed("var.", variables),
      ...prefixed("local.", locals),
      ...prefixed("module.", calls),
      ...prefixed("", resources),
    ],
  };
}
