import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { hasErrors } from "@terrace/diagnostics";
import type { ResourceChange } from "@terrace/plan";
import { connectAs } from "../resources/connect.ts";
import { toStored } from "../resources/objects.ts";
import { destroyProvisioning, provision } from "../resources/provisioners/provision.ts";
import type { Run } from "../run/run.ts";
import type { Applier } from "./applier.ts";

async function provisionForDeletion(run: Run, change: ResourceChange): Promise<void> {
  const found = destroyProvisioning(run, change);
  if (found) await provision(found.block, "destroy", change.address, found.scope);
}

/** Deletes the object that a change gets rid of: an orphan, a deposed object, or the old half of a replacement. */
export async function applyDeletion(applier: Applier, change: ResourceChange): Promise<void> {
  const { run, ledger } = applier;
  const { address, action, before } = change;
  const key = change.deposed ?? applier.deposedKeys.get(change);
  const entry = ledger.entryOf(change);
  const stored = key === undefined ? entry?.current : entry?.deposed.get(key);
  // Were the old object of such a replacement not set aside, the current one would be its successor.
  if (!stored || (action === "create-then-delete" && key === undefined))
    throw new Error(`The plan deletes an object of ${formatResourceInstance(address)} that the state lacks.`);
  const client = await connectAs(run, change.provider, address, {
    block: run.program.resources.get(blockOf(address))?.block,
  });

  await applier.announce(change, "delete", key, async () => {
    if (key === undefined && !stored.tainted) await provisionForDeletion(run, change);
    await applier.intend(change, "delete");
    const planned = {
      ...client.absent,
      private: action === "delete" ? change.private : stored.private,
      identity: change.beforeIdentity,
    };
    const { object, diagnostics } = await client.apply(before, planned, planned.value);
    run.report.add(diagnostics);
    if (hasErrors(diagnostics) && !object) await ledger.abandon(change);
    else await ledger.set(change, key, object && toStored(client.schema, object, stored));
    run.report.check(diagnostics);
    return undefined;
  });
  applier.deleted.add(change);
}

/** Takes an object out of the state and leaves the real one alone. */
export async function forget(applier: Applier, change: ResourceChange): Promise<void> {
  await applier.announce(change, "forget", change.deposed, async () => {
    await applier.ledger.set(change, change.deposed, undefined);
    return undefined;
  });
  applier.deleted.add(change);
}
