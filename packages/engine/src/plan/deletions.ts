import { formatResourceInstance, type ProviderConfig, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { warning } from "@terrace/diagnostics";
import type { Reason, ResourceChange } from "@terrace/plan";
import type { ProviderObject } from "@terrace/providers";
import type { StoredInstance } from "@terrace/state";
import { Value } from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import type { ResourceClient } from "../resources/client.ts";
import { connectAs } from "../resources/connect.ts";
import { storedValue } from "../resources/objects.ts";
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

interface Refreshed {
  readonly client: ResourceClient;
  readonly prior: ProviderObject;
}

/** Brings a leftover object up to date. A data source has no object, and just leaves the state. */
export async function refreshLeftover(
  planner: Planner,
  leftover: Leftover,
  read: boolean,
): Promise<Refreshed | undefined> {
  const { run } = planner;
  const { instance, deposed, node } = leftover;
  const { address } = instance;
  if (address.mode !== "managed") {
    planner.prior.remove(formatResourceInstance(address));
    return undefined;
  }
  const client = await connectAs(run, providerOfLeftover(run.program, leftover), address, { block: node?.block });
  return { client, prior: await planner.refresh(client, instance, deposed, read) };
}

async function record(
  planner: Planner,
  { instance: { address }, deposed, node }: Leftover,
  { client, prior }: Refreshed,
  { action, reason, previousAddress }: Pick<ResourceChange, "action" | "reason" | "previousAddress">,
): Promise<void> {
  const isDeleted = action === "delete";
  planner.record(blockOf(address), {
    address,
    previousAddress,
    deposed,
    provider: client.config,
    action,
    reason,
    before: prior.value,
    after: client.absent.value,
    replacePaths: [],
    private: isDeleted ? await client.proposeDeletion(prior) : undefined,
    beforeIdentity: prior.identity,
    createBeforeDestroy: false,
    reachedFrom: isDeleted ? planner.selection.reachedFrom(address, deposed) : undefined,
  });
  if (isDeleted && deposed === undefined) await refuseIfProtected(planner.run, node, address);
}

/** An object cannot even be read while the configuration of its provider is put off. Gives whether that is so. */
function deferredForProvider({ run, deferrals }: Planner, { instance, node }: Leftover): boolean {
  const { address, provider, current } = instance;
  const providerNode = node || address.mode !== "managed" ? undefined : run.program.provider(provider);
  const holdup = providerNode && deferrals.of(providerNode);
  if (!holdup) return false;
  const before = storedValue(providerNode.schema?.resource("managed", address.type), current);
  deferrals.deferDeletion({ address, provider, before, after: Value.null(before.type) }, holdup);
  deferrals.blocks.add(blockOf(address));
  return true;
}

/** Plans to delete an object that the configuration no longer asks for, or to forget it if a `removed` block says so. */
export async function planRemoval(planner: Planner, leftover: Leftover): Promise<void> {
  if (deferredForProvider(planner, leftover)) return;
  const { run, settings } = planner;
  const { instance, deposed, node } = leftover;
  const { address } = instance;
  const removal = node ? undefined : removalOf(run.program.tree, address)?.statement;
  const forgets = removal?.destroy === false;
  const refreshed = await refreshLeftover(planner, leftover, settings.refresh && !forgets);
  const gone = refreshed?.prior.value.kind === "null";
  if (!refreshed || (gone && deposed === undefined)) return;
  const previousAddress = planner.movedFrom(address);
  const action = gone ? "no-op" : forgets ? "forget" : "delete";
  const reason = deposed === undefined ? reasonFor(planner, node, address, previousAddress !== undefined) : undefined;
  await record(planner, leftover, refreshed, { action, reason, previousAddress });
  if (action !== "forget") return;
  const detail =
    "Applying this plan takes them out of the state and leaves the real objects as they are. To manage them again, import them.";
  run.report.add([warning("Some objects will no longer be managed by Terraform", detail, removal?.range)]);
}

/** Plans to delete an object in a destroy, which heeds no `removed` block, as Terraform's does not. */
export async function planDestruction(planner: Planner, leftover: Leftover): Promise<void> {
  const { run, settings } = planner;
  const refreshed = await refreshLeftover(planner, leftover, settings.refresh);
  if (!refreshed || refreshed.prior.value.kind === "null") return;
  await record(planner, leftover, refreshed, { action: "delete" });
  const removal = leftover.node ? undefined : removalOf(run.program.tree, leftover.instance.address)?.statement;
  if (removal?.destroy !== false) return;
  const detail =
    "This block has not been applied yet, so its objects are still in the state, and a destroy deletes them. To keep them, apply the configuration first.";
  run.report.add([warning("A destroy does not heed destroy = false", detail, removal.range)]);
}
