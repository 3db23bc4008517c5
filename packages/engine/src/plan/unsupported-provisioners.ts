import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { Provisioner } from "@terrace/config";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { Program } from "../program/program.ts";
import { removalOf } from "../resources/removals.ts";

/** The provisioners that applying a change runs. A tainted or deposed object is deleted without any. */
function provisionersRunBy(program: Program, { priorState }: Plan, change: ResourceChange): Provisioner[] {
  const { action, address, deposed } = change;
  const creates = action.includes("create");
  const deletesCurrent = (action === "delete" || action === "delete-then-create") && deposed === undefined;
  if (!creates && !deletesCurrent) return [];
  const holder = program.resources.get(blockOf(address))?.block ?? removalOf(program.tree, address)?.statement;
  const isTainted = () => priorState.instances.get(formatResourceInstance(address))?.current?.tainted;
  return (holder?.provisioners ?? []).filter(({ when }) =>
    when === "create" ? creates : deletesCurrent && !isTainted(),
  );
}

/** One error for each provisioner that the plan would run and Terrace cannot, so that no apply stops halfway at one. */
export function unsupportedProvisioners(program: Program, plan: Plan): Diagnostic[] {
  const refusals = new Map<Provisioner, Diagnostic>();
  for (const change of plan.changes) {
    for (const provisioner of provisionersRunBy(program, plan, change)) {
      const { type, when, range } = provisioner;
      if (type === "local-exec" || refusals.has(provisioner)) continue;
      const detail = `Terrace does not support the ${JSON.stringify(type)} provisioner, which this plan would run to ${when} ${formatResourceInstance(change.address)}. It runs only local-exec.`;
      refusals.set(provisioner, error("Unsupported feature", detail, range));
    }
  }
  return [...refusals.values()];
}
