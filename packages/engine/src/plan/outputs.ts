import { descendants } from "@terrace/graph";
import type { OutputChange } from "@terrace/plan";
import type { StoredOutput } from "@terrace/state";
import {
  compareStrings,
  decodeMsgpack,
  encodeMsgpack,
  equals,
  isWhollyKnown,
  Type,
  unmarkDeep,
  Value,
} from "@terrace/values";
import type { Node, OutputNode } from "../program/nodes.ts";
import type { Planner } from "./planner.ts";

function changeOf(name: string, stored: StoredOutput | undefined, after: Value, sensitive: boolean): OutputChange {
  const before = stored?.value ?? Value.null();
  const wasSensitive = stored?.sensitive ?? false;
  const same = equals(before, after);
  const unchanged = same.kind === "bool" && same.value && (!stored || sensitive === wasSensitive);
  return { name, action: unchanged ? "no-op" : stored ? "update" : "create", before, after, sensitive, wasSensitive };
}

/** Terraform's plans hold values in their wire form, which has no negative zero and keeps a short float short. */
const asInPlan = (value: Value): Value => decodeMsgpack(encodeMsgpack(value, Type.dynamic), Type.dynamic);

const deletionOf = (name: string, { value, sensitive }: StoredOutput): OutputChange => ({
  name,
  action: "delete",
  before: value,
  after: Value.null(),
  sensitive,
  wasSensitive: sensitive,
});

export const rootOutputsIn = (nodes: Iterable<Node>): OutputNode[] =>
  [...nodes].filter(
    (node): node is OutputNode => node.kind === "output" && !node.tree.parent && !node.output.ephemeral,
  );

const byName = (changes: OutputChange[]): OutputChange[] => changes.sort((a, b) => compareStrings(a.name, b.name));

/** Compares the root outputs with the state's. Those that are already known go into the prior state too. */
export function planOutputs({ run, prior, settings, selection, deferrals }: Planner): OutputChange[] {
  const { graph, resources, tree } = run.program;
  const waiting = descendants<Node>(
    graph,
    [...deferrals.blocks].flatMap((block) => resources.get(block) ?? []),
  );
  const changes: OutputChange[] = [];
  for (const node of rootOutputsIn(selection.graph.nodes)) {
    const marked = run.root.values.get(node.key);
    if (!marked || waiting.has(node)) continue;
    const { name, sensitive } = node.output;
    const value = unmarkDeep(marked);
    const stored = prior.outputs.get(name);
    changes.push({ ...changeOf(name, stored, value, sensitive), after: asInPlan(value) });
    if (value.kind === "null") prior.outputs.delete(name);
    else if (isWhollyKnown(value)) prior.outputs.set(name, { ...stored, value, sensitive });
  }
  for (const [name, stored] of settings.filtered ? [] : prior.outputs) {
    if (!tree.module.outputs.has(name)) changes.push(deletionOf(name, stored));
  }
  return byName(changes);
}

/** A full destroy takes every output, and a partial one takes none. */
export const planOutputDeletions = ({ prior, settings }: Planner): OutputChange[] =>
  settings.filtered ? [] : byName([...prior.outputs].map(([name, stored]) => deletionOf(name, stored)));
