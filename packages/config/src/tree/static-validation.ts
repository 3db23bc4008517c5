import { type Diagnostic, error, placeOf, textOf } from "@terrace/diagnostics";
import { Type } from "@terrace/values";
import { convertIfFit } from "../blocks/static-values.ts";
import type { ModuleTree } from "../model.ts";
import type { StaticEvaluator } from "./static-evaluation.ts";

/**
 * Checks the rules of the variables that were used since the last call, so that a refused value never picks a download.
 * A rule that cannot be decided yet is left to the plan.
 */
export function validateUsedVariables(evaluator: StaticEvaluator): Diagnostic[] {
  const problems: Diagnostic[] = [];
  for (let used = evaluator.usedVariables.pop(); used; used = evaluator.usedVariables.pop()) {
    const { tree, variable } = used;
    for (const { condition, message, range } of variable.validations) {
      const holds = convertIfFit(evaluator.evaluate(tree, condition).value, Type.bool);
      if (holds?.kind !== "bool" || holds.value) continue;
      const text = convertIfFit(evaluator.evaluate(tree, message).value, Type.string);
      const reason =
        text?.kind === "string" && text.marks === 0 ? text.value.trim() : "The rule's message cannot be shown.";
      const place = tree.call?.arguments.get(variable.name)?.expression ?? variable.range;
      problems.push(error("Invalid value for variable", `${reason}\n\nThe rule is at ${placeOf(range)}.`, place));
    }
  }
  return problems;
}

/** A `const` variable of a called module cannot take a value that only a plan would give. */
export function checkConstArguments(evaluator: StaticEvaluator, tree: ModuleTree, problems: Diagnostic[]): void {
  const { parent, call, module } = tree;
  if (!parent || !call) return;
  for (const { name, expression } of call.arguments.values()) {
    const blocker = module.variables.get(name)?.const && evaluator.evaluate(parent, expression).blocker;
    if (!blocker) continue;
    const detail = `The module's variable "${name}" is const, so its value is needed before planning, when ${textOf(blocker)} at ${placeOf(blocker)} has none.`;
    problems.push(error("Const variables must be known", detail, expression));
  }
}
