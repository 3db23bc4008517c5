import type { Condition } from "@terrace/config";
import { type Diagnostic, error, hasErrors, placeOf, type Range, warning } from "@terrace/diagnostics";
import { describeReferences, type Evaluated, evaluateExpression, type Scope } from "@terrace/evaluator";
import type { Expression } from "@terrace/parser";
import type { CheckStatus } from "@terrace/state";
import { convert, deepMarks, EPHEMERAL, Type, type Value, ValueError } from "@terrace/values";
import type { CheckNode, OutputNode, ResourceNode, VariableNode } from "../program/nodes.ts";
import type { Enforcement } from "./mode.ts";
import type { InstanceScope } from "./scope.ts";

/** A list of conditions, and how to report them. */
export interface Rules {
  readonly node: VariableNode | OutputNode | ResourceNode | CheckNode;
  /** Of the instance that is checked. */
  readonly address: string;
  readonly conditions: readonly Condition[];
  readonly summary: string;
  /** Where a failure is shown, if not at the condition. */
  readonly range?: Range | undefined;
}

interface Verdict {
  readonly status: CheckStatus;
  readonly diagnostics: readonly Diagnostic[];
  readonly problem?: string | undefined;
}

export function evaluateAs(type: Type, title: string, expression: Expression, scope: Scope): Evaluated {
  const { value, diagnostics } = evaluateExpression(expression, scope);
  const invalid = (why: string) => ({ value, diagnostics: [...diagnostics, error(title, why, expression)] });
  if (value.kind === "null") return invalid(`It must be a ${type.kind}, but it is null.`);
  try {
    return { value: convert(value, type), diagnostics };
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    return invalid(`It must be a ${type.kind}: ${thrown.message}.`);
  }
}

export function textOfMessage(message: Value): string {
  const marks = deepMarks(message);
  if (marks)
    return `The error message is not shown, because it holds ${marks & EPHEMERAL ? "an ephemeral" : "a sensitive"} value.`;
  return message.kind === "string" ? message.value.trim() : "The error message is not known until apply.";
}

const enforcementOf = ({ node: { kind } }: Rules, { run }: InstanceScope): Enforcement =>
  run.mode.conditions[kind === "variable" ? "validation" : kind];

function judge({ condition, message, range }: Condition, rules: Rules, scope: InstanceScope): Verdict {
  const result = evaluateAs(Type.bool, "Invalid condition result", condition, scope);
  const text = evaluateAs(Type.string, "Invalid error message", message, scope);
  const failed = result.value.kind === "bool" && !result.value.value;
  // A variable's message may well be unable to describe a value that is fine, such as null.
  const diagnostics = [...result.diagnostics, ...(failed || rules.node.kind !== "validation" ? text.diagnostics : [])];
  if (!failed && hasErrors(diagnostics)) return { status: "error", diagnostics };
  if (!failed) return { status: result.value.kind === "bool" ? "pass" : "unknown", diagnostics };
  const problem = hasErrors(text.diagnostics) ? "The error message could not be evaluated." : textOfMessage(text.value);
  const detail = rules.range ? `${problem}\n\nThe rule is at ${placeOf(range)}.` : problem;
  const failure = (enforcementOf(rules, scope) === "error" ? error : warning)(
    rules.summary,
    detail,
    rules.range ?? condition,
  );
  const address = rules.node.kind === "resource" ? rules.address : undefined;
  const values = describeReferences(condition, scope);
  return { status: "fail", problem, diagnostics: [...diagnostics, { ...failure, address, values }] };
}

/** Checks every condition, logs the outcomes, and then halts if any of them is an error. */
export async function checkConditions(rules: Rules, scope: InstanceScope): Promise<void> {
  const enforcement = enforcementOf(rules, scope);
  if (enforcement === "skipped") return;
  const { run } = scope;
  const diagnostics: Diagnostic[] = [];
  for (const condition of rules.conditions) {
    const verdict = await run.functions.settle(() => judge(condition, rules, scope));
    run.checks.note(rules.node, rules.address, verdict.status, verdict.problem);
    if (enforcement !== "tried" || verdict.status !== "fail") diagnostics.push(...verdict.diagnostics);
    const { status } = verdict;
    const undecided =
      rules.node.kind === "check" && status === "unknown" ? run.mode.undecidedCheck?.(condition.condition) : undefined;
    if (undecided) diagnostics.push(undecided);
    const complaint = status === "fail" ? verdict.diagnostics.at(-1) : undecided;
    run.harness?.judged?.({ condition, address: rules.address, status, complaint });
  }
  run.report.check(diagnostics);
}
