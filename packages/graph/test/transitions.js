import fc from "fast-check";
import { Graph, orderOperations, spreadCreateFirst } from "../src/index.ts";
import { distances, edgesOf } from "./graphs.js";

const NAMES = ["a", "b", "c", "d", "e"];

const object = fc.record({
  fate: fc.constantFrom("unchanged", "created", "updated", "replaced", "replaced", "orphan", "deposed"),
  storedFlag: fc.boolean(),
  stored: fc.subarray(NAMES, { maxLength: 3 }),
});

const block = fc.record({
  declared: fc.constantFrom(true, true, true, false),
  asks: fc.constantFrom(false, false, true),
  refers: fc.subarray(NAMES),
  throughLocal: fc.boolean(),
  objects: fc.array(object, { minLength: 1, maxLength: 3 }),
});

/** An acyclic configuration over any state at all: stored dependencies may be stale, reversed or circular. */
export const transitions = fc.array(block, { minLength: 2, maxLength: NAMES.length }).map((blocks) =>
  blocks.map(({ declared, asks, refers, throughLocal, objects }, index) => ({
    name: NAMES[index],
    declared,
    asks: declared && asks,
    throughLocal,
    refers: declared ? refers.filter((name) => name < NAMES[index] && blocks[NAMES.indexOf(name)].declared) : [],
    objects: objects.map(({ fate, storedFlag, stored }) => ({
      fate: declared || fate === "deposed" ? fate : "orphan",
      storedFlag,
      stored: declared && fate === "created" ? [] : stored.filter((name) => name !== NAMES[index]),
    })),
  })),
);

/** Settles create_before_destroy as a plan does, and lists each object's operations. */
export function settle(blocks) {
  const graph = new Graph();
  const declared = blocks.filter((one) => one.declared);
  for (const { name, refers, throughLocal } of declared) {
    graph.add(name);
    if (throughLocal) graph.link(name, `local ${name}`, { reason: "refers to" });
    for (const other of refers) graph.link(throughLocal ? `local ${name}` : name, other, { reason: "refers to" });
  }
  const objects = blocks.flatMap(({ name, objects: own }) =>
    own.map((one) => ({ ...one, block: name, kind: one.fate })),
  );
  const deletions = objects.filter(({ fate }) => ["replaced", "orphan", "deposed"].includes(fate));
  const asking = declared.filter(({ asks }) => asks).map(({ name }) => name);
  const createFirst = spreadCreateFirst(graph, new Map(declared.map(({ name }) => [name, name])), asking, deletions);
  const configured = (name) => [...distances(edgesOf(graph), name).keys()].filter((node) => NAMES.includes(node));
  const steps = [
    ...objects
      .filter(({ fate }) => ["created", "updated", "replaced"].includes(fate))
      .map((one) => ({ object: one, step: "change", node: one.block })),
    ...deletions.map((one) => {
      const step = createFirst.isLate(one) ? "late-delete" : "early-delete";
      return { object: one, step, node: `${step} ${one.block}` };
    }),
  ];
  return { graph, createFirst, deletions, configured, steps };
}

/** Gathers the objects' steps into one operation for each block and phase, and orders those. */
export function order({ graph, configured, steps }) {
  const operations = new Map();
  for (const { object: one, step, node } of steps) {
    const stored = new Set([...(operations.get(node)?.stored ?? []), ...one.stored]);
    operations.set(node, { node, block: one.block, step, providers: [], stored, configured: configured(one.block) });
  }
  return orderOperations(graph, [...operations.values()]);
}
