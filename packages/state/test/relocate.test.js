import { parseResourceInstance, parseTarget } from "@terrace/addrs";
import { expect, test } from "vitest";
import { relocate, State } from "../src/index.ts";

function stateOf(addresses, dependencies = []) {
  const state = new State();
  for (const text of addresses.split(" ")) {
    const provider = { module: [], provider: "x/y/t", alias: text.includes("west") ? "west" : undefined };
    state.put({ address: parseResourceInstance(text), provider, current: { dependencies }, deposed: new Map() });
  }
  return state;
}

const move = (state, from, to, into) => relocate(state, parseTarget(from), parseTarget(to), into);
const listed = (state) => [...state.instances.keys()].sort().join(" ");

test.each([
  ["t.a[0] t.a[1]", "t.a", "t.b", "t.b[0] t.b[1]"],
  ["t.a t.b[0]", "t.a", "t.b[1]", "t.b[0] t.b[1]"],
  ["t.a[0] t.a[1]", "t.a[0]", "t.a", "t.a t.a[1]"],
  ["t.a[0] t.a[1]", "t.a[1]", "module.m", "module.m.t.a[1] t.a[0]"],
  ["module.m.t.a module.m[1].t.a", "module.m", "module.m[0]", "module.m[0].t.a module.m[1].t.a"],
  ["module.m[0].t.a module.m[1].t.a", "module.m", "module.n", "module.n[0].t.a module.n[1].t.a"],
  ["module.m.t.a", "module.m", "module.m.module.n", "module.m.module.n.t.a"],
])("in %s, %s moves to %s", (before, from, to, after) => {
  const state = stateOf(before);
  move(state, from, to);
  expect(listed(state)).toBe(after);
});

test.each([
  ["t.a[0] t.b[1]", "t.a", "t.b", "already has t.b"],
  ["t.a[0]", "t.a", "t.b[0]", "whole resource"],
  ["t.a", "t.a", "t.a", "already has t.a"],
  ["t.a t.west[0]", "t.a", "t.west[1]", "uses provider"],
  ["module.m.t.a module.n.t.b", "module.m", "module.n", "already has module.n"],
  ["module.m.module.c.t.a module.n.module.c.t.a", "module.m", "module.n", "already has module.n.module.c.t.a"],
  ["module.m.t.a", "module.m", "t.a", "cannot be moved"],
])("in %s, %s cannot move to %s", (before, from, to, words) => {
  const state = stateOf(before);
  expect(() => move(state, from, to)).toThrow(words);
  expect(listed(state)).toBe(before);
});

test("dependencies follow a block, and keep the old name while it has instances", () => {
  const state = stateOf("t.a[0] t.a[1] t.user", ["t.a"]);
  move(state, "t.a[0]", "t.b");
  expect(state.instances.get("t.user").current.dependencies).toEqual(["t.a", "t.b"]);
  move(state, "t.a", "t.c");
  expect(state.instances.get("t.user").current.dependencies).toEqual(["t.b", "t.c"]);
});

test("an instance can move into another state", () => {
  const [source, into] = [stateOf("t.a t.b"), stateOf("t.c")];
  move(source, "t.a", "t.a", into);
  expect([listed(source), listed(into)]).toEqual(["t.b", "t.a t.c"]);
});
