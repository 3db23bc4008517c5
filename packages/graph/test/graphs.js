import fc from "fast-check";
import { Graph } from "../src/index.ts";

/** A graph from text. `a>b` makes a wait for b, `a~b` does so softly, and `a?b` tolerantly. */
export function graphOf(text) {
  const graph = new Graph();
  for (const word of text.split(" ").filter(Boolean)) {
    const [from, sign, to] = word.split(/([>~?])/);
    if (to) graph.link(from, to, { reason: "refers to", soft: sign === "~", tolerant: sign === "?" });
    else graph.add(from);
  }
  return graph;
}

export const LONG = 100_000;

/** Numbers, of which each waits for the next, so that the first node is the deepest search. */
export function chain(length = LONG) {
  const graph = new Graph();
  for (let node = 0; node < length - 1; node++) graph.link(node, node + 1, { reason: "refers to" });
  return graph;
}

export const edgesOf = (graph) => [...graph.nodes].flatMap((node) => graph.edgesFrom(node));
export const edgeText = ({ from, to, soft }) => `${from.id ?? from}${soft ? "~" : ">"}${to.id ?? to}`;
export const sorted = (items) => [...items].sort();

/** The fewest steps from a node to each that it waits for: a plain oracle that shares no code with the package. */
export function distances(edges, start) {
  const found = new Map();
  for (let steps = 1, level = [start]; level.length > 0; steps++) {
    level = [...new Set(edges.filter(({ from, to }) => level.includes(from) && !found.has(to)).map(({ to }) => to))];
    for (const node of level) found.set(node, steps);
  }
  return found;
}

export const waitsFor = (edges, from, to) => distances(edges, from).has(to);
export const isAcyclic = (edges) => [...new Set(edges.map(({ from }) => from))].every((n) => !waitsFor(edges, n, n));

const pairs = fc.array(fc.tuple(fc.nat(8), fc.nat(8), fc.constantFrom(">", ">", "~")), { maxLength: 16, size: "max" });
const written = (list) => list.map(([from, to, sign]) => `${from}${sign}${to}`).join(" ");

/** Text for `graphOf`, with or without cycles. */
export const anyGraph = pairs.map(written);
export const acyclicGraph = pairs.map((list) =>
  written(list.map(([a, b, sign]) => [Math.max(a, b) + 1, Math.min(a, b), sign])),
);
