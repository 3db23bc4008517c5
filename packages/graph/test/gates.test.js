import fc from "fast-check";
import { expect, test } from "vitest";
import { Graph, topologicalOrder, withAncestors } from "../src/index.ts";
import { linkDependencies, orderInstances } from "../src/internal.ts";
import { edgesOf, sorted } from "./graphs.js";

const BLOCKS = ["m.a", "m.b", "m.c", "n.d", "e"];
const moduleOf = (block) => block.slice(0, -2);

function operation(block, moduleKey, key, step, stored = []) {
  const module = moduleOf(block);
  const moduleInstance = module && `${module}[${moduleKey}]`;
  const instance = `${moduleInstance}.${block.at(-1)}[${key}]`;
  return {
    node: `${step} ${instance}`,
    step,
    block,
    module,
    moduleInstance,
    instance,
    providers: [],
    stored,
    configured: [],
  };
}

/** Any operations at all: stored dependencies may be stale, reversed or circular. */
const operations = fc
  .array(
    fc
      .tuple(
        fc.constantFrom(...BLOCKS),
        fc.nat(2),
        fc.nat(1),
        fc.constantFrom("change", "early-delete", "late-delete"),
        fc.subarray(BLOCKS),
      )
      .map((fields) => operation(...fields)),
    { maxLength: 14, size: "max" },
  )
  .map((list) => [...new Map(list.map((one) => [one.node, one])).values()]);

/** The table of the manual, applied to each pair of objects. */
function pairByPair(list, crosses) {
  const graph = new Graph();
  for (const user of list) {
    graph.add(user.node);
    for (const used of list) {
      if (user.block === used.block || !user.stored.includes(used.block)) continue;
      if (user.module === used.module && user.moduleInstance !== used.moduleInstance && !crosses) continue;
      const [changed, deleted] = user.step === "change" ? [user, used] : [used, user];
      if (deleted.step === "change") continue;
      const [later, earlier] =
        changed.step !== "change"
          ? [used, user]
          : deleted.step === "early-delete"
            ? [changed, deleted]
            : [deleted, changed];
      graph.link(later.node, earlier.node, { reason: "follows" });
    }
  }
  return graph;
}

const reach = (graph, list) =>
  list.map(({ node }) => sorted([...withAncestors(graph, [node])].filter((one) => typeof one === "string")));

test("gates join exactly the operations that a comparison of each pair would", () => {
  fc.assert(
    fc.property(operations, fc.boolean(), fc.constantFrom(0, 2, undefined), (list, crosses, mostUnbundled) => {
      const graph = new Graph();
      linkDependencies(graph, list, { gate: Symbol, crossesInstances: () => crosses, mostUnbundled });
      expect(reach(graph, list)).toEqual(reach(pairByPair(list, crosses), list));
    }),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  );
});

test("deletions have an order whatever the state says, and keep all of it that has no cycle", () => {
  fc.assert(
    fc.property(operations, fc.constantFrom(0, undefined), (any, mostUnbundled) => {
      const list = any.filter(({ step }) => step === "early-delete");
      const [graph, naive] = [new Graph(), pairByPair(list, false)];
      orderInstances(graph, list, { gate: Symbol, mostUnbundled });
      expect(topologicalOrder(graph)).toHaveLength(graph.size);
      if (topologicalOrder(naive).length === naive.size) expect(reach(graph, list)).toEqual(reach(naive, list));
    }),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  );
});

test("two module instances keep opposite orders", () => {
  const list = [
    operation("m.a", 0, 0, "early-delete"),
    operation("m.b", 0, 0, "early-delete", ["m.a"]),
    operation("m.a", 1, 0, "early-delete", ["m.b"]),
    operation("m.b", 1, 0, "early-delete"),
  ];
  const graph = new Graph();
  orderInstances(graph, list, { gate: Symbol });
  expect(sorted(edgesOf(graph).map(({ from, to }) => `${from} > ${to}`))).toEqual([
    "early-delete m[0].a[0] > early-delete m[0].b[0]",
    "early-delete m[1].b[0] > early-delete m[1].a[0]",
  ]);
});

test.each([
  ["instances", (index) => [0, index]],
  ["module instances", (index) => [index, 0]],
])("ten times the %s give no more than ten times the edges", (_name, keysOf) => {
  const edgeCount = (count) => {
    const list = Array.from({ length: count }, (_, index) =>
      ["change", "early-delete"].flatMap((step) => [
        operation("n.d", ...keysOf(index), step),
        operation("m.a", ...keysOf(index), step, ["n.d"]),
        operation("m.b", ...keysOf(index), step, ["m.a", "n.d"]),
      ]),
    ).flat();
    const graph = new Graph();
    orderInstances(graph, list, { gate: Symbol });
    return edgesOf(graph).length;
  };
  expect(edgeCount(500)).toBeLessThanOrEqual(10 * edgeCount(50));
});

test("a chain of replacements, whose lists hold all that came before, has its order with few edges", () => {
  const chain = (length) => {
    const blocks = Array.from({ length }, (_, index) => `m.${String.fromCharCode(0x100 + ((index * 7) % length))}`);
    return blocks.flatMap((block, index) =>
      ["change", "early-delete"].map((step) => operation(block, 0, 0, step, blocks.slice(0, index))),
    );
  };
  const linked = (list) => {
    const graph = new Graph();
    linkDependencies(graph, list, { gate: Symbol });
    return graph;
  };
  const short = chain(60);
  expect(reach(linked(short), short)).toEqual(reach(pairByPair(short, false), short));
  expect(edgesOf(linked(chain(400))).length).toBeLessThan(400 * 30);
});
