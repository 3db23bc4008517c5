import { error } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { convert, EPHEMERAL, Type, type Value, ValueError } from "@terrace/values";
import type { InstanceScope } from "../run/scope.ts";

/** A trigger's condition as a bool, which may be unknown, or null for false. Halts on an error. */
export async function triggerCondition(condition: Expression, scope: InstanceScope): Promise<Value> {
  const { run } = scope;
  const value = await run.evaluate(condition, scope);
  if (value.marks & EPHEMERAL) {
    const detail = "The plan records what a trigger decides, so its condition cannot be ephemeral.";
    run.report.halt(error("Invalid use of ephemeral value", detail, condition));
  }
  try {
    return convert(value, Type.bool);
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    return run.report.halt(error("Incorrect value type", "A trigger's condition must be true or false.", condition));
  }
}
