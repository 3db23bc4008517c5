import { formatResourceInstance } from "@terrace/addrs";
import { error } from "@terrace/diagnostics";
import { Value } from "@terrace/values";
import { blockOf, type ResourceNode } from "../program/nodes.ts";
import { unopened } from "../resources/ephemerals.ts";
import { showOnlyExisting } from "../resources/existing.ts";
import { storedValue } from "../resources/objects.ts";
import { resolveSites, type Site, sitesOf } from "../resources/sites.ts";
import { pendingChangeFinder, planData } from "./data.ts";
import { type Leftover, leftoversOf, planLeftover } from "./deletions.ts";
import { planGenerated } from "./generate-config.ts";
import { planManaged } from "./managed.ts";
import type { Planner } from "./planner.ts";

/** Plans every instance that a block asks for, and the removal of those that it no longer does. */
export async function planResource(planner: Planner, node: ResourceNode): Promise<boolean> {
  const { run, settings, selection, deferrals } = planner;
  const sites = await sitesOf(run, node);
  if (!sites) return false;
  const { mode } = node.block;
  const upstream = deferrals.upstreamOf(run, node);
  const pendingChange = mode === "data" ? pendingChangeFinder(planner, node) : undefined;
  const valueOfSite = (site: Site): Value | Promise<Value> => {
    const fromState = () =>
      mode === "ephemeral" ? unopened(site) : storedValue(node.schema, planner.prior.instances.get(site.name)?.current);
    if (!site.placeholder && !selection.includes(site.address, node)) return fromState();
    if (site.placeholder || upstream)
      return settings.allowDeferral ? deferrals.defer(planner, site, upstream) : Value.unknown();
    if (mode === "ephemeral") return planner.ephemerals.open(site);
    return pendingChange ? planData(planner, site, pendingChange(site)) : planManaged(planner, site);
  };
  const planned = await resolveSites(run, node, sites, valueOfSite);

  const stored = planner.stored.get(node.address) ?? [];
  const isPartial = settings.filtered || settings.mode === "refresh-only";
  if (stored.length === 0 && !isPartial) return planned;
  // What lies under an unknown key may well be wanted still. A destroy plans its own deletions.
  if (settings.mode === "destroy" || upstream || sites.some(({ placeholder }) => placeholder)) return planned;

  const wanted = new Set(sites.map(({ name }) => name));
  const leftovers = stored
    .filter(({ address }) => selection.includes(address, node))
    .flatMap((instance) => leftoversOf(instance, node, wanted.has(formatResourceInstance(instance.address))));
  const cleared = await run.inParallel(leftovers, (leftover) => planLeftover(planner, leftover), node.block.range);
  if (isPartial) {
    const changed = (planner.changes.get(node.address) ?? []).filter(({ deposed }) => deposed === undefined);
    const names = new Set(changed.map(({ address }) => formatResourceInstance(address)));
    showOnlyExisting(run, node, sites, { state: planner.prior, stored, hasChange: (name) => names.has(name) });
  }
  return cleared && planned;
}

/** Plans the removal of objects whose blocks are no longer declared. */
export function planUndeclared(planner: Planner): Promise<boolean> {
  const { run, selection, deferrals } = planner;
  const leftovers = [...planner.stored]
    .filter(([block]) => !run.program.resources.has(block))
    .flatMap(([, instances]) => instances.filter(({ address }) => selection.includes(address, undefined)))
    .flatMap((instance) => leftoversOf(instance, undefined, false));
  const plan = async (leftover: Leftover): Promise<void> => {
    const { address, provider, current } = leftover.instance;
    const node = run.program.provider(provider);
    if (node && !selection.graph.has(node) && address.mode === "managed") return;
    const holdup = node && address.mode === "managed" ? deferrals.of(node) : undefined;
    if (!holdup) return planLeftover(planner, leftover);
    const before = storedValue(node?.schema?.resource("managed", address.type), current);
    deferrals.deferDeletion({ address, provider, before, after: Value.null(before.type) }, holdup);
    deferrals.blocks.add(blockOf(address));
  };
  return run.inParallel(leftovers, plan);
}

/** Deals with the imports that no instance took: generates their blocks if asked to, and refuses them otherwise. */
export function planUnclaimedImports(planner: Planner): Promise<boolean> {
  const { run, settings, selection, deferrals, prior } = planner;
  return run.inParallel([...planner.imports], async ([name, request]) => {
    const block = blockOf(request.address);
    const node = run.program.resources.get(block);
    const isLeftOut = (node && !selection.graph.has(node)) || !selection.includes(request.address, node);
    if (isLeftOut || deferrals.blocks.has(block) || (node && prior.instances.has(name))) return;
    if (!node && settings.generateConfig && !prior.instances.has(name)) return planGenerated(planner, request);
    const advice = node ? "Check its keys." : "Declare it, or plan with -generate-config-out.";
    const detail = `The configuration has no ${name} to import to. ${advice}`;
    run.report.halt(error("Configuration for import target does not exist", detail, request.node?.statement.to));
  });
}
