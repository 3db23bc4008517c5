import fc from "fast-check";
import { expect, test } from "vitest";
import { walk } from "../src/index.ts";
import { chainLengths } from "../src/internal.ts";
import { acyclicGraph, chain, distances, edgesOf, graphOf, LONG, sorted } from "./graphs.js";

async function visited(text, failing) {
  const seen = [];
  const ok = await walk(graphOf(text), async (node) => seen.push(node) > 0 && node !== failing);
  return { ok, seen: sorted(seen).join("") };
}

test("an empty graph succeeds", async () => {
  expect(await visited("")).toEqual({ ok: true, seen: "" });
});

test("a failure skips what waits for it, and nothing else", async () => {
  expect(await visited("c>b b>a e>d", "a")).toEqual({ ok: false, seen: "ade" });
});

test("a tolerant edge waits for a failure and goes on", async () => {
  expect(await visited("b?a c>b d?a d>a", "a")).toEqual({ ok: false, seen: "abc" });
});

test("a slow node holds up only what waits for it", async () => {
  let release;
  const order = [];
  await walk(graphOf("slow c>b b>a after>slow"), async (node) => {
    if (node === "slow") await new Promise((resolve) => (release = resolve));
    if (node === "c") release();
    return order.push(node) > 0;
  });
  expect(order).toEqual(["a", "b", "c", "slow", "after"]);
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", async () => JSON.parse("{")],
])("when a visit %s, running visits end first and no more start", async (_name, fault) => {
  const ended = [];
  const slowly = (node) => new Promise((resolve) => setTimeout(() => resolve(ended.push(node) > 0)));
  const walking = walk(graphOf("slow bad next>slow"), (node) => (node === "bad" ? fault() : slowly(node)));
  await expect(walking).rejects.toThrow(SyntaxError);
  expect(ended).toEqual(["slow"]);
});

test("a cycle is refused", async () => {
  await expect(walk(graphOf("a>b b>a"), () => true)).rejects.toThrow("cycle");
});

test("a long chain needs no deep stack, whether it succeeds or fails", async () => {
  const graph = chain();
  let visits = 0;
  expect(await walk(graph, () => ++visits > 0)).toBe(true);
  expect(await walk(graph, async () => ++visits > 0)).toBe(true);
  expect(await walk(graph, () => ++visits < 0)).toBe(false);
  expect(visits).toBe(2 * LONG + 1);
});

test("under any schedule, a node starts once, after all that it waits for has succeeded", async () => {
  await fc.assert(
    fc.asyncProperty(acyclicGraph, fc.nat(12), fc.scheduler(), async (text, failing, scheduler) => {
      const graph = graphOf(text);
      const ancestors = (node) => [...distances(edgesOf(graph), node).keys()];
      const [started, ended] = [[], new Set()];
      const visit = async (node) => {
        expect(ancestors(node).filter((one) => !ended.has(one))).toEqual([]);
        started.push(node);
        await scheduler.schedule(Promise.resolve());
        ended.add(node);
        return node !== `${failing}`;
      };
      expect(await scheduler.waitFor(walk(graph, visit))).toBe(!graph.has(`${failing}`));
      expect(sorted(started)).toEqual(sorted(graph.nodes).filter((node) => !ancestors(node).includes(`${failing}`)));
    }),
  );
});

test("a pace bounds the visits that count, and lets the others pass", async () => {
  const [order, releases] = [[], []];
  const slowly = (node) => new Promise((resolve) => releases.push(() => resolve(true)) && order.push(node));
  const visit = (node) => (node === "free" ? order.push(node) > 0 : slowly(node));
  const done = walk(graphOf("a b c free"), visit, { most: 2, counts: (node) => node !== "free" });
  expect(order).toEqual(["free", "a", "b"]);
  releases.shift()();
  await expect.poll(() => order).toEqual(["free", "a", "b", "c"]);
  for (const release of releases) release();
  expect(await done).toBe(true);
});

test("a pace that allows no visit is refused", async () => {
  await expect(walk(graphOf("a"), () => true, { most: 0 })).rejects.toThrow("at least one");
});

test("a pace takes the highest rank of those that are ready, and equals as they became ready", async () => {
  const ranks = { a: 0, b: 1, c: 1, d: 2, e: 1 };
  const order = [];
  await walk(graphOf("a b c d>b e>b"), async (node) => order.push(node) > 0, { most: 1, rank: (node) => ranks[node] });
  expect(order).toEqual(["b", "d", "c", "e", "a"]);
});

test("a chain's length is that of the longest way on, in nodes that count", () => {
  const lengths = chainLengths(graphOf("b>a gate>a c>gate d>c d>b e idle>e"), (node) => node.length === 1);
  expect(Object.fromEntries(lengths)).toEqual({ a: 3, b: 2, gate: 2, c: 2, d: 1, e: 1 });
  expect([...chainLengths(chain(), () => true).values()].at(-1)).toBe(chain().size);
});

test("a ranked node that does not count keeps a slot for what follows it", async () => {
  const ranks = { first: 3, between: 2, second: 2, lone: 1 };
  const order = [];
  const pace = { most: 1, counts: (node) => node !== "between", rank: (node) => ranks[node] };
  await walk(graphOf("lone between>first second>between"), async (node) => order.push(node) > 0, pace);
  expect(order).toEqual(["first", "between", "second", "lone"]);
});

test("under any ranks and schedule, every node is visited once, in order and within the pace", async () => {
  const ranks = fc.array(fc.nat(3), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(acyclicGraph, ranks, fc.nat(2), fc.scheduler(), async (text, given, spare, scheduler) => {
      const graph = graphOf(text);
      const pace = { most: 1 + spare, counts: (node) => node % 3 > 0, rank: (node) => given[node % given.length] };
      const [running, ended] = [new Set(), []];
      const visit = async (node) => {
        expect(graph.edgesFrom(node).filter(({ to }) => !ended.includes(to))).toEqual([]);
        expect([...running.add(node)].filter(pace.counts).length).toBeLessThanOrEqual(pace.most);
        await scheduler.schedule(Promise.resolve());
        return running.delete(node) && ended.push(node) > 0;
      };
      expect(await scheduler.waitFor(walk(graph, visit, pace))).toBe(true);
      expect(sorted(ended)).toEqual(sorted(graph.nodes));
    }),
  );
});
