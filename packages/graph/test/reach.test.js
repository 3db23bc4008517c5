import fc from "fast-check";
import { expect, test } from "vitest";
import { descendants, namedAncestors, topologicalOrder, withAncestors } from "../src/index.ts";
import { acyclicGraph, chain, distances, edgesOf, graphOf, LONG, sorted } from "./graphs.js";

test("ancestors include the starts, and stop where they are told to", () => {
  const graph = graphOf("a>b b~c c>d e>a");
  expect(sorted(withAncestors(graph, ["a"]))).toEqual(["a", "b", "c", "d"]);
  expect(sorted(withAncestors(graph, ["a"], (node) => node !== "c"))).toEqual(["a", "b", "c"]);
});

test("descendants include a start only if it waits for another", () => {
  expect(sorted(descendants(graphOf("a>b b>c c>d"), ["b", "d"]))).toEqual(["a", "b", "c"]);
});

test("a topological order leaves out what is in or behind a cycle", () => {
  expect(topologicalOrder(graphOf("a>b a>b c>d d>c e>c d>b"))).toEqual(["b", "a"]);
});

test("a long chain needs no deep stack, and shares one list of names", () => {
  const graph = chain();
  expect(withAncestors(graph, [0]).size).toBe(LONG);
  expect(descendants(graph, [LONG - 1]).size).toBe(LONG - 1);
  const names = namedAncestors(graph, (node) => (node === LONG - 1 ? "last" : undefined));
  expect(names.get(0)).toEqual(["last"]);
  expect(names.get(0)).toBe(names.get(LONG - 2));
});

test("named ancestors are those that a plain search finds", () => {
  fc.assert(
    fc.property(acyclicGraph, (text) => {
      const graph = graphOf(text);
      const isNamed = (node) => Number(node) % 3 !== 1;
      const names = namedAncestors(graph, (node) => (isNamed(node) ? node : undefined));
      for (const node of graph.nodes) {
        expect(names.get(node)).toEqual(sorted(distances(edgesOf(graph), node).keys()).filter(isNamed));
      }
    }),
  );
});
