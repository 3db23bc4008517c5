import fc from "fast-check";
import { expect, test } from "vitest";
import { buildGraph, dropExcluded, keepTargets } from "../src/index.ts";
import { edgesOf, graphOf, sorted, waitsFor } from "./graphs.js";
import { configure, nodesIn, recipes } from "./outlines.js";

test("a target keeps what it needs, and the outputs made from kept resources alone", () => {
  const graph = graphOf("b>a c>b onlyA>local local>a mixed>a mixed>c constant");
  const kept = keepTargets(graph, ["b"], { resources: ["a", "b", "c"], outputs: ["onlyA", "mixed", "constant"] });
  expect(sorted(kept)).toEqual(["a", "b", "local", "onlyA"]);
});

test("a partly excluded node stays while its dependents go", () => {
  const graph = graphOf("b>a c>b d");
  expect(sorted(dropExcluded(graph, ["b"], []))).toEqual(["a", "d"]);
  expect(sorted(dropExcluded(graph, [], ["b"]))).toEqual(["a", "b", "d"]);
});

test("targets are closed under ancestors, exclusions under descendants, and neither takes more", () => {
  fc.assert(
    fc.property(recipes, fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), (recipe, picks) => {
      const { root } = configure(recipe);
      const graph = buildGraph(root);
      const edges = edgesOf(graph);
      const resources = nodesIn(root).filter(({ kind }) => kind === "resource");
      fc.pre(resources.length > 0);
      const named = picks.map((pick) => resources[pick % resources.length]);
      const outputs = root.members.filter(({ kind }) => kind === "output");
      const targeted = keepTargets(graph, named, { resources, outputs });
      const spared = dropExcluded(graph, named, []);
      for (const kept of [targeted, spared]) {
        expect(edges.filter(({ from, to }) => kept.has(from) && !kept.has(to))).toEqual([]);
      }
      for (const node of resources) {
        expect(targeted.has(node)).toBe(named.some((one) => one === node || waitsFor(edges, one, node)));
        expect(spared.has(node)).toBe(!named.some((one) => one === node || waitsFor(edges, node, one)));
      }
    }),
  );
});
