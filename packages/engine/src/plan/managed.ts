import type { ResourceChange } from "@terrace/plan";
import type { ProviderObject } from "@terrace/providers";
import { impliedType } from "@terrace/schema";
import { Value } from "@terrace/values";
import { evaluateArguments, validateArguments } from "../resources/arguments.ts";
import type { ResourceClient } from "../resources/client.ts";
import { connect } from "../resources/connect.ts";
import { decide } from "../resources/decide.ts";
import { sharingWith } from "../resources/sharing.ts";
import { checkPostconditions, checkPreconditions, type Site } from "../resources/sites.ts";
import { importInto } from "./imports.ts";
import type { Planner } from "./planner.ts";
import { refuseIfProtected } from "./protection.ts";
import { triggerOf } from "./triggers.ts";

/** Plans the change that takes an instance from `prior` to what its block asks for. */
export async function planChange(
  planner: Planner,
  site: Site,
  client: ResourceClient,
  prior: ProviderObject,
  extras?: Pick<ResourceChange, "importing" | "generatedConfig">,
): Promise<Value> {
  const { node, address, name } = site;
  await checkPreconditions(site);
  const config = await evaluateArguments(site);
  await validateArguments(site, config, client.provider);
  const exists = prior.value.kind !== "null";
  const tainted = exists && planner.prior.instances.get(name)?.current?.tainted === true;
  const trigger = node.block.replaceTriggeredBy.length > 0 ? await triggerOf(planner, site) : undefined;
  const causedBy = exists ? trigger : undefined;

  const inPlace = await client.propose(tainted ? client.absent : prior, config);
  const { replacePaths } = inPlace;
  const requested = planner.settings.replace.has(name);
  const { action, reason } = decide({
    prior: prior.value,
    planned: inPlace.value,
    tainted,
    replacePaths,
    requested,
    triggered: causedBy !== undefined,
  });
  const replacing = action === "delete-then-create";
  // A new object keeps nothing of the old one, not even what `ignore_changes` names.
  const planned = replacing && !tainted ? await client.propose(client.absent, config, inPlace.private) : inPlace;
  const after = sharingWith(prior.value, planned.value);
  planner.record(node.address, {
    address,
    previousAddress: planner.movedFrom(address),
    provider: client.config,
    action,
    reason,
    before: prior.value,
    after,
    replacePaths,
    private: planned.private,
    beforeIdentity: prior.identity,
    afterIdentity: planned.identity,
    // The provider completes an identity of which only a part was written.
    importing:
      extras?.importing?.identity && prior.identity?.kind === "object"
        ? { identity: prior.identity }
        : extras?.importing,
    generatedConfig: extras?.generatedConfig,
    createBeforeDestroy: false,
    causedBy,
    reachedFrom: replacing ? planner.selection.reachedFrom(address) : undefined,
  });
  if (replacing) await refuseIfProtected(planner.run, node, address);
  await checkPostconditions(site, after);
  return after;
}

async function refreshed(planner: Planner, site: Site, client: ResourceClient): Promise<ProviderObject> {
  const stored = planner.prior.instances.get(site.name);
  return stored ? planner.refresh(client, stored, undefined, planner.settings.refresh) : client.absent;
}

/** Refreshes or imports an instance, and plans it. */
export async function planManaged(planner: Planner, site: Site): Promise<Value> {
  const request = planner.imports.get(site.name);
  if (request) planner.imports.delete(site.name);
  const imports = request && !planner.prior.instances.get(site.name)?.current;
  const client = await connect(site);
  const prior = await (imports ? importInto(planner, client, request) : refreshed(planner, site, client));
  return planChange(planner, site, client, prior, imports ? { importing: request.target } : undefined);
}

/** Refreshes an instance, and gives its value as it is. One that does not exist is unknown. */
export async function refreshManaged(planner: Planner, site: Site): Promise<Value> {
  const client = await connect(site);
  const prior = await refreshed(planner, site, client);
  const value = prior.value.kind === "null" ? Value.unknown(impliedType(client.schema.block)) : prior.value;
  await checkPreconditions(site);
  await checkPostconditions(site, value);
  return value;
}
