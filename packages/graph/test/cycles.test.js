import fc from "fast-check";
import { expect, test } from "vitest";
import { breakCycles, cyclicComponents, dropSoftEdgesInCycles } from "../src/cycles.ts";
import { shortestCycles } from "../src/index.ts";
import { anyGraph, chain, distances, edgesOf, edgeText, graphOf, LONG, sorted, waitsFor } from "./graphs.js";

const loops = (text) => shortestCycles(graphOf(text), String).map((loop) => loop.map(edgeText).join(" "));

test.each([
  ["a diamond", "a>b a>c b>d c>d", []],
  ["a node that waits for itself", "a>a b>a", ["a>a"]],
  ["a short loop inside a long one", "a>b b>c c>d d>a d>c", ["c>d d>c"]],
  ["two knots, one behind the other", "a>b b>a b>c c>d d>c", ["a>b b>a", "c>d d>c"]],
  ["two loops of one length", "a>c c>a a>b b>a", ["a>b b>a"]],
])("%s", (_name, text, expected) => {
  expect(loops(text)).toEqual(expected);
});

test("only soft edges on a cycle are dropped, and they come back while they fit", () => {
  const graph = graphOf("a~b b~c c>a d~a");
  const dropped = dropSoftEdgesInCycles(graph).sort((x, y) => x.from.localeCompare(y.from));
  expect(dropped.map(edgeText)).toEqual(["a~b", "b~c"]);
  const mended = graphOf("a~b b~c c>a d~a");
  breakCycles(mended, (x, y) => x.from.localeCompare(y.from));
  expect(sorted(edgesOf(mended).map(edgeText))).toEqual(["a~b", "c>a", "d~a"]);
});

test("a long ring needs no deep stack", () => {
  const graph = chain();
  graph.link(LONG - 1, 0, { reason: "refers to" });
  expect(shortestCycles(graph, String).map((loop) => loop.length)).toEqual([LONG]);
});

test("components are the nodes that wait for each other, and each gives its shortest loop", () => {
  fc.assert(
    fc.property(anyGraph, (text) => {
      const graph = graphOf(text);
      const edges = edgesOf(graph);
      const nodes = sorted(graph.nodes);
      const knotOf = (a) => nodes.filter((b) => waitsFor(edges, a, b) && waitsFor(edges, b, a));
      const knots = sorted(new Set(nodes.map((node) => knotOf(node).join()).filter(Boolean)));
      expect(sorted(cyclicComponents(graph).map((knot) => sorted(knot).join()))).toEqual(knots);
      const found = shortestCycles(graph, String);
      expect(sorted(found.map(([first]) => knotOf(first.from).join()))).toEqual(knots);
      for (const loop of found) {
        expect(loop).toHaveLength(Math.min(...knotOf(loop[0].from).map((node) => distances(edges, node).get(node))));
      }
      expect(loops(text.split(" ").reverse().join(" ")).map((loop) => loop.replaceAll("~", ">"))).toEqual(
        loops(text).map((loop) => loop.replaceAll("~", ">")),
      );
    }),
  );
});
