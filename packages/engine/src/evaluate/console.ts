import { blockOf } from "@terrace/addrs/internal";
import { checkReference } from "@terrace/config";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { evaluateExpression, findReferences } from "@terrace/evaluator";
import { type Expression, parseExpression } from "@terrace/parser";
import type { Plan } from "@terrace/plan";
import type { State } from "@terrace/state";
import { Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { bind } from "../program/bindings.ts";
import { unopened } from "../resources/ephemerals.ts";
import { holdingsOf, showOnlyExisting } from "../resources/existing.ts";
import { storedValue } from "../resources/objects.ts";
import type { Site } from "../resources/sites.ts";
import { Report } from "../run/report.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { walkProgram } from "../run/walk.ts";
import type { ResourceValues } from "./evaluating.ts";
import { beginEvaluation, type Snapshot } from "./from-state.ts";
import { replayPlan } from "./replay.ts";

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

/** A repeated block has the instances that the state has, and is unknown if that is none. */
function asStored(state: State): ResourceValues {
  const blocks = new Set(Array.from(state.instances.values(), ({ address }) => blockOf(address)));
  const holdings = holdingsOf(state.instances.values(), { state, hasChange: () => false, missing: "unknown" });
  const valueOfSite = (site: Site): Value => {
    if (site.address.mode === "ephemeral") return unopened(site);
    const value = storedValue(site.node.schema, state.instances.get(site.name)?.current);
    if (value.kind !== "unknown" || value.type.kind !== "object") return value;
    return Value.object([...value.type.attributes].map(([name, type]) => [name, Value.unknown(type)]));
  };
  const afterBlock: ResourceValues["afterBlock"] = (run, node) => {
    if (!node.block.repetition || node.block.repetition.kind === "enabled" || node.block.mode === "ephemeral") return;
    for (const frame of run.framesOf(node.tree)) {
      if (blocks.has(node.address)) showOnlyExisting(frame, node, holdings);
      else frame.values.set(node.key, Value.unknown());
    }
  };
  return { valueOfSite, afterBlock };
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
    run = await beginEvaluation(environment, snapshot, report, asStored(snapshot.state));
    await walkProgram(run);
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
