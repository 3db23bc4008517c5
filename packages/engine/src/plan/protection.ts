import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { error } from "@terrace/diagnostics";
import { convert, Type } from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import { Frame } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";

/** Halts if `prevent_destroy` covers an instance that the plan would destroy. */
export async function refuseIfProtected(
  run: Run,
  node: ResourceNode | undefined,
  address: ResourceInstance,
): Promise<void> {
  const expression = node?.block.preventDestroy;
  if (!node || !expression) return;
  const value = convert(
    await run.evaluate(expression, new InstanceScope(run, run.frameAt(address.module) ?? new Frame(node.tree))),
    Type.bool,
  );
  if (value.kind === "null" || (value.kind === "bool" && !value.value)) return;
  const state = value.kind === "bool" ? "is set" : "is not known to be false";
  const detail = `The plan would destroy ${formatResourceInstance(address)}, but its prevent_destroy ${state}. Take that setting out, or leave the instance out of the plan with -target or -exclude.`;
  run.report.halt(error("Instance cannot be destroyed", detail, node.block.range));
}
