import fc from "fast-check";
import { expect, test } from "vitest";
import { spreadCreateFirst } from "../src/index.ts";
import { chain, graphOf, LONG } from "./graphs.js";
import { settle, transitions } from "./transitions.js";

/** Nodes with one letter are resource blocks. */
function spread(text, declared, deletions = []) {
  const graph = graphOf(text);
  const blocks = new Map([...graph.nodes].filter((node) => node.length === 1).map((node) => [node, node]));
  return spreadCreateFirst(graph, blocks, declared, deletions);
}

const deletion = (block, kind, storedFlag = false, stored = []) => ({ block, kind, storedFlag, stored });

test("the setting reaches all that a block refers to, and says who passed it on", () => {
  const result = spread("d>c c>local local>b b~a e", ["c"]);
  expect([..."abcde"].filter(result.has)).toEqual(["a", "b", "c"]);
  expect([..."abc"].map(result.forcedBy)).toEqual(["b", "c", undefined]);
});

test.each([
  ["a replacement follows the configuration, not the state", [], deletion("a", "replaced", true), false],
  ["a replacement is late if its block asks", ["a"], deletion("a", "replaced"), true],
  ["an orphan follows its stored flag", [], deletion("a", "orphan", true), true],
  ["an orphan without the flag is early", ["a"], deletion("a", "orphan"), false],
  ["a deposed object is always late", [], deletion("a", "deposed"), true],
])("%s", (_name, declared, one, late) => {
  expect(spread("a", declared, [one]).isLate(one)).toBe(late);
});

test("a late replacement forces what it has stored only if that is deleted too; an orphan always does", () => {
  const replaced = spread("a b c", ["c"], [deletion("c", "replaced", true, ["a", "b"]), deletion("a", "orphan")]);
  expect([..."ab"].map(replaced.has)).toEqual([true, false]);
  expect(spread("b>a", [], [deletion("c", "orphan", true, ["b"])]).forcedBy("a")).toBe("b");
});

test("a long chain needs no deep stack", () => {
  const graph = chain();
  const blocks = new Map([...graph.nodes].filter((node) => node % 2 === 0).map((node) => [`${node}`, node]));
  expect(spreadCreateFirst(graph, blocks, ["0"], []).has(`${LONG - 2}`)).toBe(true);
});

test("the setting is closed over references and late deletions, and never appears without a cause", () => {
  fc.assert(
    fc.property(transitions, (blocks) => {
      const { createFirst, deletions, configured } = settle(blocks);
      const late = deletions.filter(createFirst.isLate);
      const isDeleted = (name) => deletions.some(({ block }) => block === name);
      const passedOnBy = (name) => [
        ...(createFirst.has(name) ? configured(name) : []),
        ...late
          .filter(({ block }) => block === name)
          .flatMap(({ kind, stored }) => stored.filter((other) => kind === "orphan" || isDeleted(other))),
      ];
      for (const { name, asks } of blocks) {
        for (const other of passedOnBy(name)) {
          expect(createFirst.has(other)).toBe(true);
          expect(deletions.filter((one) => one.block === other && !late.includes(one))).toEqual([]);
        }
        const cause = createFirst.forcedBy(name);
        expect(createFirst.has(name)).toBe(asks || cause !== undefined);
        if (cause !== undefined) expect(passedOnBy(cause)).toContain(name);
      }
    }),
    { numRuns: 3 * fc.readConfigureGlobal().numRuns },
  );
});

test("the order of declarations and deletions changes neither the setting nor who is said to force it", () => {
  fc.assert(
    fc.property(transitions, (blocks) => {
      const outcome = ({ createFirst }) =>
        blocks.map(({ name }) => [createFirst.has(name), createFirst.forcedBy(name)]);
      const backwards = blocks
        .toReversed()
        .map((one) => ({ ...one, refers: one.refers.toReversed(), objects: one.objects.toReversed() }));
      expect(outcome(settle(backwards))).toEqual(outcome(settle(blocks)));
    }),
  );
});
