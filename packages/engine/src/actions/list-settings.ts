import { error } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { Numbers, Value } from "@terrace/values";
import type { ListNode } from "../program/nodes.ts";
import { evaluateAs } from "../run/conditions.ts";
import type { Call } from "./calls.ts";

const DEFAULT_LIMIT = 100;

/** A list's `limit` and `include_resource`, or their defaults. Either may be unknown. Halts on an error. */
export async function listSettings({
  node: { block },
  scope,
}: Call<ListNode>): Promise<{ limit: Value; includeResource: Value }> {
  const { run } = scope;
  const setting = async (name: string, written: Expression | undefined, fallback: Value): Promise<Value> => {
    if (!written) return fallback;
    const { value, diagnostics } = await run.functions.settle(() =>
      evaluateAs(fallback.type, `Invalid ${name} argument`, written, scope),
    );
    run.report.check(diagnostics);
    return value;
  };
  const limit = await setting("limit", block.limit, Value.number(DEFAULT_LIMIT));
  if (limit.kind === "number" && (Numbers.toSafeInteger(limit.value) ?? -1) < 0)
    run.report.halt(error("Invalid limit argument", "It must be a whole number, zero or more.", block.limit));
  return { limit, includeResource: await setting("include_resource", block.includeResource, Value.bool(false)) };
}
