import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { orderOperations, topologicalOrder } from "../src/index.ts";
import { edgesOf, edgeText, graphOf, isAcyclic, LONG, sorted, waitsFor } from "./graphs.js";
import { order, settle, transitions } from "./transitions.js";

const operation = (step, prefix) => (block, given) => ({
  node: `${prefix}${block}`,
  block,
  step,
  providers: [],
  configured: [],
  ...given,
  stored: new Set(given?.stored),
});
const [change, early, late] = [operation("change", ""), operation("early-delete", "E"), operation("late-delete", "L")];
const usesA = { stored: ["a"] };
const edges = (text, operations) =>
  sorted(edgesOf(orderOperations(graphOf(text), operations)).map(({ from, to }) => `${from}>${to}`));

test.each([
  ["a replacement deletes first", [change("a"), early("a")], ["a>Ea"]],
  ["or creates first", [change("a"), late("a")], ["La>a"]],
  ["a user is deleted before what it used", [early("a"), early("b", usesA)], ["Ea>Eb"]],
  ["also if only the configuration says so", [early("a"), early("b", { configured: ["a"] })], ["Ea>Eb"]],
  ["a user changes after an early deletion", [early("a"), change("b", usesA)], ["b>Ea"]],
  ["and before a late one", [late("a"), change("b", usesA)], ["La>b"]],
  ["a user's early deletion precedes a change", [change("a"), early("b", usesA)], ["a>Eb"]],
  ["and its late one follows it", [change("a"), late("b", usesA)], ["Lb>a"]],
  ["the state does not order two changes", [change("a"), change("b", usesA)], []],
  ["the state beats a reversed configuration", [early("a", { configured: ["b"] }), early("b", usesA)], ["Ea>Eb"]],
  ["a deletion waits for its provider", [early("a", { providers: ["p"] })], ["Ea>p"]],
])("%s", (_name, operations, expected) => {
  expect(edges("", operations)).toEqual(expected);
});

test("a circle in the state loses one edge", () => {
  expect(edges("", [early("a", { stored: ["c"] }), early("b", usesA), early("c", { stored: ["b"] })])).toHaveLength(2);
});

test("a deletion does not hold up the change that its own provider is configured from", () => {
  const operations = [change("a", { providers: ["q"] }), early("b", { ...usesA, providers: ["p"] })];
  expect(edges("p>a a>q", operations)).toEqual(["Eb>p", "a>q", "p>a"]);
});

test("the static graph's soft edges do not give way, and the static graph is left alone", () => {
  const graph = graphOf("b~a");
  expect(edgesOf(orderOperations(graph, [early("c")])).map(edgeText)).toEqual(["b>a"]);
  expect([...graph.nodes]).toEqual(["b", "a"]);
});

test("a long chain of deletions needs no deep stack, and one edge each", () => {
  const operations = Array.from({ length: LONG }, (_, index) => early(`${index}`, { stored: [`${index + 1}`] }));
  expect(edgesOf(orderOperations(graphOf(""), operations))).toHaveLength(LONG - 1);
});

/** The ordering rules applied to each pair of objects, with no grouping. One block's instances are ordered as a whole. */
function naiveRules({ steps, configured }) {
  const rules = [];
  for (const user of steps) {
    for (const used of steps) {
      const rule = (name, first, then) => rules.push({ name, from: then, to: first, user, used });
      const [userChanges, usedChanges] = [user.step === "change", used.step === "change"];
      const refers = configured(user.object.block).includes(used.object.block);
      const stores = user.object.stored.includes(used.object.block);
      if (userChanges && usedChanges) {
        if (refers) rule("reference", used, user);
      } else if (userChanges !== usedChanges) {
        if (!refers && !stores && user.object.block !== used.object.block) continue;
        const [changed, deleted] = userChanges ? [user, used] : [used, user];
        if (deleted.step === "early-delete") rule("early", deleted, changed);
        else rule("late", changed, deleted);
      } else if (stores || refers) rule(stores ? "stored" : "configured", user, used);
    }
  }
  return rules;
}

describe("for any configuration over any state", () => {
  const holds = (name, check) =>
    test(name, () => fc.assert(fc.property(transitions, check), { numRuns: 3 * fc.readConfigureGlobal().numRuns }));

  holds("the apply graph is acyclic", (blocks) => {
    const graph = order(settle(blocks));
    expect(topologicalOrder(graph)).toHaveLength([...graph.nodes].length);
  });

  holds("every rule between two objects holds, but for those that may give way to a cycle", (blocks) => {
    const settled = settle(blocks);
    const actual = edgesOf(order(settled));
    const rules = naiveRules(settled);
    const stored = rules
      .filter(({ name }) => name === "stored")
      .map(({ user, used }) => ({ from: user.object.block, to: used.object.block }));
    const allFit = isAcyclic(rules.map(({ from, to }) => ({ from: from.node, to: to.node })));
    for (const { name, from, to, user, used } of rules) {
      if (waitsFor(actual, from.node, to.node)) continue;
      const circular = name === "stored" && waitsFor(stored, used.object.block, user.object.block);
      expect((name === "configured" || circular) && !allFit, `${name}: ${from.node} after ${to.node}`).toBe(true);
      expect(waitsFor(actual, to.node, from.node), "it gave way without need").toBe(true);
    }
  });

  holds("declaration order changes no edge", (blocks) => {
    const outcome = (list) => sorted(edgesOf(order(settle(list))).map(edgeText));
    const backwards = blocks.toReversed().map((one) => ({ ...one, objects: one.objects.toReversed() }));
    expect(outcome(backwards)).toEqual(outcome(blocks));
  });

  holds("more instances add no edge", (blocks) => {
    const many = blocks.map((one) => ({ ...one, objects: [...one.objects, ...one.objects, ...one.objects] }));
    expect(edgesOf(order(settle(many)))).toHaveLength(edgesOf(order(settle(blocks))).length);
  });
});
