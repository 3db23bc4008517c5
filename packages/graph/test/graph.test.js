import { expect, test } from "vitest";
import { edgesOf, edgeText, graphOf } from "./graphs.js";

test("nodes keep the order in which they were added, and edges are seen from both ends", () => {
  const graph = graphOf("c b>a b~c c");
  expect([...graph.nodes]).toEqual(["c", "b", "a"]);
  expect(graph.edgesFrom("b").map(edgeText)).toEqual(["b>a", "b~c"]);
  expect(graph.edgesTo("c").map(edgeText)).toEqual(["b~c"]);
  expect([graph.has("z"), graph.edgesFrom("z"), graph.edgesTo("z")]).toEqual([false, [], []]);
});

test("removing an edge leaves its twin", () => {
  const graph = graphOf("a>b a~b");
  graph.removeEdges(new Set([graph.edgesFrom("a")[1]]));
  expect([...graph.edgesFrom("a"), ...graph.edgesTo("b")].map(edgeText)).toEqual(["a>b", "a>b"]);
});

test("a subgraph keeps the flags of its edges and leaves the original alone", () => {
  const graph = graphOf("a~b a?b b>c");
  const part = graph.subgraph((node) => node !== "c");
  expect(edgesOf(part)).toEqual(graph.edgesFrom("a"));
  expect(edgesOf(graph)).toHaveLength(3);
});
