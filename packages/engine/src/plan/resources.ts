import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { error } from "@terrace/diagnostics";
import { Value } from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import { unopened } from "../resources/ephemerals.ts";
import { type Holdings, holdingsOf, showOnlyExisting } from "../resources/existing.ts";
import { storedValue } from "../resources/objects.ts";
import { resolveSites, type Site, sitesOf } from "../resources/sites.ts";
import { pendingChangeFinder } from "./data.ts";
import { type Leftover, leftoversOf } from "./deletions.ts";
import { planGenerated } from "./generate-config.ts";
import type { Planner } from "./planner.ts";

/** What a kind of plan does with a block's objects. */
export interface Treatment {
  managed(planner: Planner, site: Site): Promise<Value>;
  /** `pendingChange` is an instance whose change the data source has to wait for. */
  data(planner: Planner, site: Site, pendingChange: string | undefined): Promise<Value>;
  /** For an object that the block no longer asks for. Without it, those are not looked at. */
  leftover?(leftover: Leftover): Promise<unknown>;
  /** If the plan leaves some wanted instances unmade and some unwanted ones in place, what references see of the first. */
  readonly missing?: Holdings["missing"] | undefined;
}

const isSelected = ({ selection }: Planner, { instance, deposed }: Leftover): boolean =>
  selection.includes(instance.address, deposed);

/** Treats every instance that a block asks for, and the objects that it no longer does. */
export async function visitBlock(planner: Planner, node: ResourceNode, treatment: Treatment): Promise<boolean> {
  const { run, settings, selection, deferrals } = planner;
  const sites = await sitesOf(run, node);
  if (!sites) return false;
  const { mode } = node.block;
  const upstream = deferrals.upstreamOf(run, node);
  const pendingChange = mode === "data" ? pendingChangeFinder(planner, node) : undefined;
  const valueOfSite = (site: Site): Value | Promise<Value> => {
    const fromState = () =>
      mode === "ephemeral" ? unopened(site) : storedValue(node.schema, planner.prior.instances.get(site.name)?.current);
    if (!site.placeholder && !selection.includes(site.address)) return fromState();
    if (site.placeholder || upstream)
      return settings.allowDeferral ? deferrals.defer(planner, site, upstream) : Value.unknown();
    if (mode === "ephemeral") return planner.ephemerals.open(site);
    return pendingChange ? treatment.data(planner, site, pendingChange(site)) : treatment.managed(planner, site);
  };
  const rank = planner.ranks?.get(node);
  const planned = await resolveSites(run, node, sites, valueOfSite, rank);

  const { leftover, missing } = treatment;
  const stored = planner.stored.get(node.address) ?? [];
  if (stored.length === 0 && !missing) return planned;
  // What lies under an unknown key may well be wanted still.
  if (!leftover || upstream || sites.some(({ placeholder }) => placeholder)) return planned;
  const wanted = new Set(sites.map(({ name }) => name));
  const leftovers = stored
    .flatMap((instance) => leftoversOf(instance, node, wanted.has(formatResourceInstance(instance.address))))
    .filter((one) => isSelected(planner, one));
  const cleared = await run.inParallel(leftovers, leftover, node.block.range, rank);
  if (missing) {
    const changed = (planner.changes.get(node.address) ?? []).filter(({ deposed }) => deposed === undefined);
    const names = new Set(changed.map(({ address }) => formatResourceInstance(address)));
    const holdings = holdingsOf(stored, { state: planner.prior, hasChange: (name) => names.has(name), missing });
    for (const frame of run.framesOf(node.tree)) showOnlyExisting(frame, node, holdings);
  }
  return cleared && planned;
}

/** The selected objects that the walk has not met: those whose blocks are gone, and deposed ones of blocks left out. */
export function unreachedLeftovers(planner: Planner): Leftover[] {
  const { run, selection, stored } = planner;
  return [...stored].flatMap(([block, instances]) => {
    const node = run.program.resources.get(block);
    if (node && selection.graph.has(node)) return [];
    const leftovers = instances.flatMap((instance) => leftoversOf(instance, node, node !== undefined));
    return leftovers.filter((one) => isSelected(planner, one));
  });
}

/** Deals with the imports that no instance took: generates their blocks if asked to, and refuses them otherwise. */
export function planUnclaimedImports(planner: Planner): Promise<boolean> {
  const { run, settings, selection, deferrals, prior } = planner;
  return run.inParallel([...planner.imports], async ([name, request]) => {
    const block = blockOf(request.address);
    const node = run.program.resources.get(block);
    if (!selection.includes(request.address) || deferrals.blocks.has(block) || (node && prior.instances.has(name)))
      return;
    if (!node && settings.generateConfig && !prior.instances.has(name)) return planGenerated(planner, request);
    const advice = node ? "Check its keys." : "Declare it, or plan with -generate-config-out.";
    const detail = `The configuration has no ${name} to import to. ${advice}`;
    const keyType = { count: "number", for_each: "string", enabled: "undefined" }[
      node?.block.repetition?.kind ?? "enabled"
    ];
    const isMiskeyed = node && typeof request.address.key !== keyType;
    const summary = isMiskeyed ? "Invalid import 'to' expression" : "Configuration for import target does not exist";
    run.report.halt(error(summary, detail, request.node?.statement.to));
  });
}
