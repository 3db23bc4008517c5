import { expect, test } from "vitest";
import { plain, renderCauseSummary, renderGraphView } from "../src/index.ts";

const cause = (kind, subject, text, certainty = "certain") => ({ kind, subject, text, certainty });
const change = (block, key, action = "replace") => ({
  address: `${block}[${key}]`,
  block,
  action,
  attributes: action === "replace" ? ["zone"] : [],
});
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

test("a summary names each cause once, and counts a block's instances", () => {
  const groups = [
    {
      causes: [cause("variable", "var.zone", "has changed")],
      changes: [change("t.a", 0), change("t.a", 1), change("t.b", 0, "delete")],
    },
    {
      causes: ["a", "b"].map((name) => cause("variable", `var.${name}`, "may have", "possible")),
      changes: [change("t.c", 0)],
    },
    ...many(2, (key) => ({ causes: [cause("taint", `t.d[${key}]`, "is tainted")], changes: [change("t.d", key)] })),
  ];
  expect(renderCauseSummary({ groups }, plain)).toBe(`This plan has 5 replacements and 1 deletion.

2 replacements and 1 deletion: var.zone has changed
  -/+ t.a (2 instances), by zone
    - t.b[0]

2 replacements: t.d[0], like 1 other, is tainted
  -/+ t.d (2 instances), by zone

1 replacement: the plan does not tell which of these is the cause
    ? var.a may have
    ? var.b may have
  -/+ t.c[0], by zone`);
});

test("a summary of any size stays short, and says what it leaves out", () => {
  const groups = many(100, (group) => ({
    causes: [cause("variable", `var.v${group}`, "has changed")],
    changes: many(100, (block) => change(`t.g${group}_${block}`, 0)),
  }));
  const text = renderCauseSummary({ groups }, plain);
  expect(text.split("\n").length).toBeLessThan(110);
  expect(text).toContain("… and 93 replacements in 93 more blocks");
  expect(text).toContain("… and 9000 replacements from 90 more causes");
});

const node = (name, more) => ({ id: name, name, kind: "managed", module: "", instances: 1, ...more });

test("resources with the same neighbours share a box", () => {
  const leaves = ["t.a", "t.b", "t.c"];
  const view = {
    nodes: [node("t.hub", { instances: null }), ...leaves.map((name) => node(name))],
    edges: leaves.map((from) => ({ from, to: "t.hub" })),
  };
  const text = renderGraphView(view, "mermaid");
  expect([text.match(/-->/g).length, text]).toEqual([1, expect.stringMatching(/t\.hub ×\?.*t\.a<br>t\.b<br>t\.c/s)]);
});

test("a name stays text", () => {
  const view = { nodes: [node('a"]; <b>&lt;\\N\n`')], edges: [] };
  expect(renderGraphView(view, "dot")).toContain('label = "a\\"]; <b>&amp;lt;\\\\N `\\l"');
  expect(renderGraphView(view, "mermaid")).toContain('n0("a#34;#93;#59; #60;b#62;#38;lt#59;#92;N#10;#96;")');
});

test("a summary does not pass over what is deferred", () => {
  expect(renderCauseSummary({ groups: [], deferred: 2 }, plain)).toContain("puts off 2 changes");
});
