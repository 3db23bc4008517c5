import { formatResourceInstance, type ProviderConfig, type ResourceInstance } from "@terrace/addrs";
import { warning } from "@terrace/diagnostics";
import type { Action, Reason } from "@terrace/plan";
import type { StoredInstance } from "@terrace/state";
import { blockOf, type ResourceNode } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import { connectAs } from "../resources/connect.ts";
import { removalOf } from "../resources/removals.ts";
import type { Planner } from "./planner.ts";
import { refuseIfProtected } from "./protection.ts";

/** One object in the state that the configuration does not ask for. Without a key it is the current object. */
export interface Leftover {
  readonly instance: StoredInstance;
  readonly deposed?: string | undefined;
  readonly node: ResourceNode | undefined;
}

/** An instance's deposed objects, and its current one too if that is not wanted. */
export function leftoversOf(instance: StoredInstance, node: ResourceNode | undefined, wanted: boolean): Leftover[] {
  const deposed = [...instance.deposed.keys()].map((key) => ({ instance, node, deposed: key }));
  return instance.current && !wanted ? [{ instance, node }, ...deposed] : deposed;
}

/** A block that is still declared decides the provider. An instance key is known only from the state. */
export function providerOfLeftover(program: Program, { instance, node }: Leftover): ProviderConfig {
  return node?.provider && !node.providerKey ? program.storedNameOf(node.provider) : instance.provider;
}

function reasonFor(
  { run }: Planner,
  node: ResourceNode | undefined,
  address: ResourceInstance,
  moved: boolean,
): Reason {
  if (!node) return moved ? "delete_because_no_move_target" : "delete_because_no_resource_config";
  const kind = run.frameAt(address.module)?.expansions.get(node.key)?.kind;
  if (kind === undefined) return "delete_because_no_module";
  if (kind === "disabled") return "delete_because_enabled_false";
  if (kind === "count" && typeof address.key === "number") return "delete_because_count_index";
  if (kind === "for_each" && typeof address.key === "string") return "delete_because_each_key";
  return "delete_because_wrong_repetition";
}

/** Refreshes a leftover object, and plans to delete or forget it unless the plan is only to refresh. */
export async function planLeftover(planner: Planner, leftover: Leftover): Promise<void> {
  const { run, settings } = planner;
  const { instance, deposed, node } = leftover;
  const { address } = instance;
  if (address.mode !== "managed") return planner.prior.remove(formatResourceInstance(address));
  const removal = node || settings.mode === "destroy" ? undefined : removalOf(run.program.tree, address);
  const forgets = removal?.statement.destroy === false;
  const client = await connectAs(run, providerOfLeftover(run.program, leftover), address, { block: node?.block });
  const prior = await planner.refresh(client, instance, deposed, settings.refresh && !forgets);
  const gone = prior.value.kind === "null";
  if (settings.mode === "refresh-only" || (gone && (settings.mode === "destroy" || deposed === undefined))) return;

  const action: Action = gone ? "no-op" : forgets ? "forget" : "delete";
  // Where an object came from is of no interest in a destroy.
  const previousAddress = settings.mode === "destroy" ? undefined : planner.movedFrom(address);
  const hasReason = !gone && deposed === undefined && settings.mode === "normal";
  planner.record(blockOf(address), {
    address,
    previousAddress,
    deposed,
    provider: client.config,
    action,
    reason: hasReason ? reasonFor(planner, node, address, previousAddress !== undefined) : undefined,
    before: prior.value,
    after: client.absent.value,
    replacePaths: [],
    private: action === "delete" ? await client.proposeDeletion(prior) : undefined,
    beforeIdentity: prior.identity,
    createBeforeDestroy: false,
  });
  if (action === "delete" && deposed === undefined) await refuseIfProtected(run, node, address);
  if (action === "forget") {
    const detail =
      "Applying this plan takes them out of the state and leaves the real objects as they are. To manage them again, import them.";
    run.report.add([warning("Some objects will no longer be managed by Terraform", detail, removal?.statement.range)]);
  }
}
