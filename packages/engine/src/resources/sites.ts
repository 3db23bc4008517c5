import type { ResourceInstance } from "@terrace/addrs";
import type { Value } from "@terrace/values";
import type { ActionNode, ListNode, ResourceNode } from "../program/nodes.ts";
import { checkConditions } from "../run/conditions.ts";
import { expand } from "../run/expansion.ts";
import { type Frame, gather, keyText } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { inEachFrame } from "../run/walk.ts";

/** One instance that a resource block asks for. */
export interface Site {
  readonly node: ResourceNode;
  readonly scope: InstanceScope;
  readonly address: ResourceInstance;
  /** The formatted address, with `[*]` for any key that is not known. */
  readonly name: string;
  readonly placeholder: boolean;
}

/** Works out a block's keys in every instance of its module. Resolves to whether that succeeded. */
export async function expandBlock(run: Run, node: ResourceNode | ActionNode | ListNode): Promise<boolean> {
  let isEmpty = true;
  const ok = await inEachFrame(run, run.framesOf(node.tree), async (frame) => {
    const expansion = await expand(node.block.repetition, new InstanceScope(run, frame));
    run.totals.addInstances("resource", expansion.instances.length, node.block.range);
    frame.expansions.set(node.key, expansion);
    isEmpty &&= expansion.instances.length === 0;
  });
  if (ok && isEmpty) run.checks.open(node);
  return ok;
}

/** The instances of an expanded block in some instances of its module. */
export function sitesIn(run: Run, node: ResourceNode, frames: readonly Frame[]): Site[] {
  const { mode, type, name } = node.block;
  const sites: Site[] = [];
  for (const frame of frames) {
    for (const instance of frame.expansions.get(node.key)?.instances ?? []) {
      sites.push({
        node,
        scope: new InstanceScope(run, frame, instance),
        address: { mode, type, name, module: frame.address, key: instance.key },
        name: `${frame.prefix}${node.key}${keyText(instance)}`,
        placeholder: frame.placeholder || instance.placeholder === true,
      });
    }
  }
  return sites;
}

/** The instances of a resource block in every instance of its module, or nothing after an error. */
export async function sitesOf(run: Run, node: ResourceNode): Promise<Site[] | undefined> {
  return (await expandBlock(run, node)) ? sitesIn(run, node, run.framesOf(node.tree)) : undefined;
}

/** Works out each site's value in parallel, and makes the block's value visible to references. */
export async function resolveSites(
  run: Run,
  node: ResourceNode,
  sites: readonly Site[],
  valueOfSite: (site: Site) => Value | Promise<Value>,
  rank?: number,
): Promise<boolean> {
  const values = new Array<Value>(sites.length);
  const work = async (site: Site, index: number): Promise<void> => {
    values[index] = await valueOfSite(site);
  };
  if (!(await run.inParallel(sites, work, node.block.range, rank))) return false;
  let next = 0;
  for (const frame of run.framesOf(node.tree)) {
    const expansion = frame.expansions.get(node.key);
    if (!expansion) continue;
    frame.values.set(node.key, gather(expansion, values.slice(next, next + expansion.instances.length)));
    next += expansion.instances.length;
  }
  return true;
}

export function checkPreconditions({ node, scope, name }: Site): Promise<void> | undefined {
  const conditions = node.block.preconditions;
  if (conditions.length === 0) return undefined;
  const rules = { node, address: name, conditions, summary: "Resource precondition failed" };
  return checkConditions(rules, scope);
}

export function checkPostconditions({ node, scope, name }: Site, self: Value): Promise<void> | undefined {
  const conditions = node.block.postconditions;
  if (conditions.length === 0) return undefined;
  const rules = { node, address: name, conditions, summary: "Resource postcondition failed" };
  return checkConditions(rules, scope.withSelf(self));
}

/** Lets references reach one instance by its key, before the whole block is done. */
export function finish({ node, scope }: Site, value: Value): void {
  scope.frame.finish(node.key, scope.instance.key, value);
}
