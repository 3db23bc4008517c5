import { formatResourceInstance, type InstanceKey } from "@terrace/addrs";
import { textOf } from "@terrace/diagnostics";
import { withAncestors } from "@terrace/graph";
import type { OutputChange, Plan } from "@terrace/plan";
import { impliedType } from "@terrace/schema";
import type { Path, Type } from "@terrace/values";
import type { Node } from "../program/nodes.ts";
import { DEPENDS_ON } from "../program/uses.ts";
import { rootOutputsIn } from "./outputs.ts";
import type { Planner } from "./planner.ts";

const STEP = /\s*(?:\[\s*(?:(\d+)|"([^"\\$%]*)")\s*\]|\.(\d+)|\.([\p{ID_Start}_][\p{ID_Continue}-]*))/guy;

/** The constant steps that follow a resource's name. Past any other step, all is relevant. */
function stepsIn(text: string): { key: InstanceKey; steps: Path } {
  const steps = Array.from(
    text.matchAll(STEP),
    ([, index, label, olderIndex, name]) => label ?? name ?? Number(index ?? olderIndex),
  );
  const hasKey = /^\s*(\[|\.\d)/.test(text);
  return { key: hasKey ? steps[0] : undefined, steps: steps.slice(hasKey ? 1 : 0) };
}

/** The steps as far as the type says where they lead. A key is read as the collection would read it. */
function withinType(type: Type | undefined, [step, ...rest]: Path): Path {
  if (step === undefined) return [];
  if (type?.kind === "map") return [String(step), ...withinType(type.element, rest)];
  if (type?.kind === "list" && /^\d+$/.test(String(step))) return [Number(step), ...withinType(type.element, rest)];
  const inner = type?.kind === "object" ? type.attributes.get(String(step)) : undefined;
  return inner ? [String(step), ...withinType(inner, rest)] : [];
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
    for (const { to, range, reason } of carriesValue(node) ? graph.edgesFrom(node) : []) {
      if (to.kind !== "resource" || !range || reason === DEPENDS_ON) continue;
      const { key, steps } = stepsIn(textOf(range).slice(to.key.length));
      const path = withinType(to.schema && impliedType(to.schema.block), steps);
      const [{ mode, type, name }, pathText] = [to.block, JSON.stringify(path)];
      for (const { address } of run.framesOf(to.tree)) {
        const resource = formatResourceInstance({ module: address, mode, type, name, key });
        relevant.set(resource + pathText, { resource, path });
      }
    }
  }
  return [...relevant.values()];
}
