import { formatResourceInstance, type InstanceKey } from "@terrace/addrs";
import { textOf } from "@terrace/diagnostics";
import { withAncestors } from "@terrace/graph";
import type { OutputChange, Plan } from "@terrace/plan";
import type { Path } from "@terrace/values";
import type { Node } from "../program/nodes.ts";
import { rootOutputsIn } from "./outputs.ts";
import type { Planner } from "./planner.ts";

/** The constant instance key and the attribute that follow a resource's name. Past any other key, all is relevant. */
function stepsIn(text: string): { key: InstanceKey; attribute: string | undefined } {
  const [, index, label, attribute] = /^(?:\[(?:(\d+)|"([^"\\$%]*)")\])?(?:\.([a-zA-Z_][\w-]*))?/.exec(text) ?? [];
  return { key: index === undefined ? label : Number(index), attribute };
}

/** The attributes of other resources that feed the changes, through any locals, variables and outputs between. */
export function relevantAttributes(
  { run, changes }: Planner,
  outputs: readonly OutputChange[],
): Plan["relevantAttributes"] {
  const { graph, resources } = run.program;
  const changedOutputs = new Set(outputs.filter(({ action }) => action !== "no-op").map(({ name }) => name));
  const changed = new Set<Node>(rootOutputsIn(graph.nodes).filter(({ name }) => changedOutputs.has(name)));
  for (const [block, ofBlock] of changes) {
    const node = resources.get(block);
    if (node && ofBlock.some(({ action }) => action !== "no-op")) changed.add(node);
  }
  const carriesValue = (node: Node): boolean =>
    changed.has(node) || ["local", "variable", "output"].includes(node.kind);
  const relevant = new Map<string, { resource: string; path: Path }>();
  for (const node of withAncestors(graph, changed, carriesValue)) {
    for (const { to, range } of carriesValue(node) ? graph.edgesFrom(node) : []) {
      if (to.kind !== "resource" || !range) continue;
      const { key, attribute } = stepsIn(textOf(range).slice(to.key.length));
      for (const { address } of run.framesOf(to.tree)) {
        const resource = formatResourceInstance({ ...to.block, module: address, key });
        relevant.set(`${resource} ${attribute}`, { resource, path: attribute === undefined ? [] : [attribute] });
      }
    }
  }
  return [...relevant.values()];
}
