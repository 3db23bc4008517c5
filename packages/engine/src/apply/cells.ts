import { formatModuleInstance } from "@terrace/addrs";
import type { Diagnostic } from "@terrace/diagnostics";
import { error } from "@terrace/diagnostics";
import type { Value } from "@terrace/values";
import type { Cell } from "../order/steps.ts";
import { unopened } from "../resources/ephemerals.ts";
import { showOnlyExisting } from "../resources/existing.ts";
import { storedValue } from "../resources/objects.ts";
import { checkPostconditions, checkPreconditions, finish, type Site, sitesIn } from "../resources/sites.ts";
import type { Frame } from "../run/frame.ts";
import type { Applier } from "./applier.ts";

/** The error for an apply that finds other instances than its plan did. */
export const strayed = (what: string): Diagnostic =>
  error(
    "The configuration no longer matches the plan",
    `${what} Something that decides its instances changed since the plan. Plan again.`,
  );

function framesOf({ run }: Applier, { node, module, others }: Cell): readonly Frame[] {
  if (module) return [run.frameAt(module) ?? []].flat();
  const all = run.framesOf(node.tree);
  return others.size === 0
    ? all
    : all.filter((frame) => frame.placeholder || !others.has(formatModuleInstance(frame.address)));
}

/** The value of an instance for which the plan has no change: it is ephemeral, already read, or left out. */
async function unplannedValue({ run, plan, ephemerals, coversAll }: Applier, site: Site): Promise<Value> {
  if (site.address.mode === "ephemeral") return site.placeholder ? unopened(site) : ephemerals.open(site);
  const stored = plan.priorState.instances.get(site.name)?.current;
  const wasRead = site.address.mode === "data" && (stored !== undefined || site.node.block.check !== undefined);
  if (coversAll && !wasRead) run.report.halt(strayed(`The plan does not have ${site.name}.`));
  const value = storedValue(site.node.schema, site.placeholder ? undefined : stored);
  if (wasRead) {
    await checkPreconditions(site);
    await checkPostconditions(site, value);
  }
  return value;
}

/** Makes a cell's instances visible as their block's value. Fails if one that had no step of its own did. */
export function gatherCell(applier: Applier, cell: Cell): boolean {
  if (applier.failedCells.has(cell)) return false;
  for (const frame of framesOf(applier, cell)) {
    frame.gatherFinished(cell.node.key);
    if (applier.holdings) showOnlyExisting(frame, cell.node, applier.holdings);
  }
  return true;
}

/** Gives each instance of a cell its value, or if it has a step of its own, leaves it for that. */
export async function beginCell(applier: Applier, cell: Cell): Promise<boolean> {
  const { run } = applier;
  const unplanned: Site[] = [];
  let ok = true;
  for (const site of sitesIn(run, cell.node, framesOf(applier, cell))) {
    const change = applier.changes.get(site.name);
    if (!change) unplanned.push(site);
    else if (cell.changes.has(change)) applier.sites.set(change, site);
    else if (change.action === "no-op") finish(site, change.after);
    else if (applier.wantsInstances)
      ok = run.report.add([strayed(`The plan removes ${site.name}, which is now wanted.`)]);
    else unplanned.push(site);
  }
  const work = async (site: Site): Promise<void> => finish(site, await unplannedValue(applier, site));
  if (unplanned.length > 0 && !(await run.inParallel(unplanned, work, cell.node.block.range))) ok = false;
  // The cell's own changes do not depend on the failed instance, so they go ahead.
  if (!ok) applier.failedCells.add(cell);
  return cell.changes.size > 0 || gatherCell(applier, cell);
}
