import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildGraph, shortestCycles, topologicalOrder } from "../src/index.ts";
import { distances, edgesOf, edgeText, isAcyclic, LONG, sorted, waitsFor } from "./graphs.js";
import { configure, modulesIn, nodesIn, outlineOf, recipes, reversed } from "./outlines.js";

const variable = (name) => ({ kind: "variable", name });
const call = (output, indirect) => ({ kind: "module", name: "a", output, indirect });
const edgesIn = (module) => edgesOf(buildGraph(outlineOf(module))).map(edgeText);
const loopsOf = (graph) => shortestCycles(graph, ({ id }) => id);
const loopsIn = (module) => loopsOf(buildGraph(outlineOf(module))).map((loop) => loop.map(edgeText).join(" "));
const fedBack = (use) => ({
  children: { a: { members: { "variable in": [use], "output free": [], "output echo": [variable("in")] } } },
});

test("members wait for their module's expansion, and its close waits for them", () => {
  expect(sorted(edgesIn({ children: { a: { members: { "resource r": [] } } } }))).toEqual(
    sorted(["close>expand", "a.expand>expand", "close>a.close", "a.close>a.expand", "a.r>a.expand", "a.close>a.r"]),
  );
});

test("a whole module is waited for even if it is empty", () => {
  const edges = edgesIn({ members: { "local l": [call()] }, children: { a: {} } });
  expect(edges).toEqual(expect.arrayContaining(["l>a.expand", "l>a.close"]));
});

test("a call's arguments and count are looked up in the caller", () => {
  const child = { uses: [variable("v")], members: { "variable v": [variable("v")] } };
  const edges = edgesIn({ members: { "variable v": [] }, children: { a: child } });
  expect(edges).toEqual(expect.arrayContaining(["a.v>v", "a.expand>v"]));
  expect(edges).not.toContain("a.v>a.v");
});

test("undeclared names add no edge", () => {
  const edges = edgesIn({ members: { "local l": [variable("l"), call("o")] } });
  expect(edges.filter((edge) => edge.startsWith("l"))).toEqual(["l>expand"]);
});

test("a variable's users wait for its validation, unless the validation reads them", () => {
  const members = {
    "variable v": [],
    "validation v": [variable("v"), { kind: "local", name: "read" }],
    "local read": [variable("v")],
    "local other": [variable("v")],
  };
  expect(edgesIn({ members })).toContain("other~v!");
  expect(edgesIn({ members })).not.toContain("read~v!");
  expect(loopsIn({ members })).toEqual([]);
});

test.each([
  ["an output that does not need the input", call("free"), []],
  ["that output through a splat", call("free", true), []],
  ["an undeclared output", call("missing"), []],
  ["an output that needs the input", call("echo"), ["a.echo>a.in a.in>a.echo"]],
  ["the whole module", call(), ["a.close>a.in a.in>a.close"]],
])("feeding back %s", (_name, use, loops) => {
  expect(loopsIn(fedBack(use))).toEqual(loops);
});

test("a count that reads its own module is a cycle, also through an undeclared output", () => {
  expect(loopsIn({ children: { a: { uses: [call("missing")] } } })).toEqual(["a.expand>a.expand"]);
});

test("a long chain of locals needs no deep stack", () => {
  const members = Array.from({ length: LONG }, (_, index) => ({
    kind: "local",
    name: `l${index}`,
    uses: [{ kind: "local", name: `l${index + 1}` }],
  }));
  expect(topologicalOrder(buildGraph({ ...outlineOf({}), members }))).toHaveLength(LONG + 2);
});

describe("for any tree of nested and repeated modules", () => {
  const holds = (name, check) => test(name, () => fc.assert(fc.property(recipes, (one) => check(configure(one)))));
  const joins = (edges, { from, to }) => edges.some((edge) => edge.from === from && edge.to === to);

  holds("no cycle among values means no cycle in the graph, and every value is waited for", ({ root, needs }) => {
    const graph = buildGraph(root);
    expect(topologicalOrder(graph)).toHaveLength(nodesIn(root).length);
    expect(loopsOf(graph)).toEqual([]);
    const hard = edgesOf(graph).filter(({ soft }) => !soft);
    expect(needs.filter((edge) => !joins(hard, edge)).map(edgeText)).toEqual([]);
  });

  holds("every reference to a declared module waits for its expansion", ({ root }) => {
    const hard = edgesOf(buildGraph(root)).filter(({ soft }) => !soft);
    for (const module of modulesIn(root)) {
      const arguments_ = [...module.children.values()].flatMap(({ expand, members }) => [
        expand,
        ...members.filter(({ kind }) => kind === "variable"),
      ]);
      for (const user of [...module.members.filter(({ kind }) => kind !== "variable"), ...arguments_]) {
        for (const { name } of user.uses.filter(({ kind }) => kind === "module")) {
          expect(waitsFor(hard, user, module.children.get(name).expand)).toBe(true);
        }
      }
    }
  });

  holds("a soft edge is dropped only if it lies on a cycle of the full graph", ({ root, needs, wants }) => {
    const full = [...needs, ...wants];
    const kept = edgesOf(buildGraph(root)).filter(({ soft }) => soft);
    const innocent = isAcyclic(full) ? wants : wants.filter(({ from, to }) => !waitsFor(full, to, from));
    expect(sorted(kept.map(edgeText))).toEqual(sorted(innocent.map((edge) => edgeText({ ...edge, soft: true }))));
  });

  holds("a planted cycle is found, is the shortest, and is made of real hard edges", ({ root, needs, closing }) => {
    fc.pre(closing.length > 0);
    const [{ use, edge }] = closing;
    edge.from.uses.push(use);
    // A whole module is needed from its expansion on, which can be the shorter way round.
    const expansions = nodesIn(root).flatMap((from) =>
      [...needs, edge]
        .filter((one) => one.from === from && one.to.kind === "close" && from.kind !== "close")
        .map(({ to }) => ({ from, to: modulesIn(root).find(({ close }) => close === to).expand })),
    );
    const real = [...needs, edge, ...expansions];
    const loops = loopsOf(buildGraph(root));
    expect(loops).toHaveLength(1);
    const [loop] = loops;
    expect(loop).toHaveLength(distances(real, edge.from).get(edge.from));
    expect(loop.some(({ range }) => range === use.range)).toBe(true);
    for (const [index, step] of loop.entries()) {
      expect(step.to).toBe(loop[(index + 1) % loop.length].from);
      expect(joins(real, step) && !step.soft).toBe(true);
      expect(step.range !== undefined).toBe(step.reason === "refers to");
    }
  });

  holds("declaration order changes neither the edges nor the cycles that are shown", ({ root, closing }) => {
    for (const { use, edge } of closing) edge.from.uses.push(use);
    const summary = (graph) => ({
      edges: sorted(edgesOf(graph).map(edgeText)),
      loops: loopsOf(graph).map((loop) => loop.map(edgeText)),
    });
    const forwards = summary(buildGraph(root));
    expect(summary(buildGraph(reversed(root)))).toEqual(forwards);
  });
});
