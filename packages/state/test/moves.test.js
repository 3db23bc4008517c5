import { BUILT_IN_PROVIDER, formatResourceInstance, parseResourceInstance, parseTarget } from "@terrace/addrs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyMoves, movesAllInstances, State } from "../src/index.ts";

/** From "from > to", or "a.b: from > to" for a move written in a module. */
function moveOf(text) {
  const [ends, module] = text.split(": ").reverse();
  const [from, to] = ends.split(" > ").map((end) => parseTarget(end));
  return { module: module?.split(".") ?? [], from, to };
}

/** Each object holds its first address, so the result maps where an object is to where it was. */
function moved(addresses, moves, implied = () => undefined) {
  const state = new State();
  for (const name of addresses) {
    const provider = { module: [], provider: BUILT_IN_PROVIDER };
    state.put({ address: parseResourceInstance(name), provider, current: { attributes: name }, deposed: new Map() });
  }
  const { previous, blocked } = applyMoves(state, moves.map(moveOf), implied);
  const origins = [...state.instances].map(([name, { current }]) => [name, current.attributes]);
  expect(new Map([...previous].map(([name, from]) => [name, formatResourceInstance(from)]))).toEqual(
    new Map(origins.filter(([name, origin]) => name !== origin)),
  );
  return {
    origins: Object.fromEntries(origins),
    blocked: blocked.map(({ address, wanted }) => [address, wanted].map(formatResourceInstance).join(" > ")),
  };
}

test.each([
  ["a resource takes its instances", ["t.a > t.b"], { "t.b[0]": "t.a[0]", "t.b[1]": "t.a[1]", "t.c": "t.c" }],
  ["one instance", ['t.a[1] > t.a["x"]'], { "t.a[0]": "t.a[0]", 't.a["x"]': "t.a[1]" }],
  ["the keyless instance alone gains a key", ["t.a > t.a[1]"], { "t.a[1]": "t.a", "t.a[0]": "t.a[0]" }],
  ["a number is not a string", ["t.a[0] > t.b"], { 't.a["0"]': 't.a["0"]' }],
  ["a data source of the same name stays", ["t.a > t.b"], { "data.t.a": "data.t.a" }],
  ["into a module", ["t.a > module.m[0].u.b"], { "module.m[0].u.b": "t.a" }],
  [
    "out of one module instance",
    ["module.m[0].t.a > t.a"],
    { "t.a": "module.m[0].t.a", "module.m[1].t.a": "module.m[1].t.a" },
  ],
  [
    "a module takes its instances and children",
    ["module.m > module.n"],
    { "module.n[1].t.a": "module.m[1].t.a", "module.n[0].module.c.t.a": "module.m[0].module.c.t.a" },
  ],
  [
    "a module gains a key",
    ["module.m > module.m[0]"],
    { "module.m[0].t.a": "module.m.t.a", "module.m[1].t.a": "module.m[1].t.a" },
  ],
  ["a module goes deeper", ["module.m > module.o[2].module.m"], { "module.o[2].module.m[0].t.a": "module.m[0].t.a" }],
  [
    "a module's own move holds in each of its instances",
    ["m: t.a > t.b"],
    { "module.m[0].t.b": "module.m[0].t.a", "module.m[1].t.b": "module.m[1].t.a", "t.a": "t.a" },
  ],
  [
    "a chain is followed from any point",
    ["t.b > t.c", "t.a > t.b", "t.c[0] > t.d"],
    { "t.d": "t.a[0]", "t.c[1]": "t.a[1]" },
  ],
  ["a move inside a renamed module", ["module.m > module.n", "n: t.a > t.b"], { "module.n.t.b": "module.m.t.a" }],
  ["an instance's move beats its resource's", ["t.a > t.b", "t.a[0] > t.c"], { "t.c": "t.a[0]", "t.b[1]": "t.a[1]" }],
  [
    "a resource's move beats its module's",
    ["module.m > module.n", "module.m.t.a > t.a"],
    { "t.a": "module.m.t.a", "module.n.t.b": "module.m.t.b" },
  ],
])("%s", (_name, moves, origins) => {
  expect(moved(Object.values(origins), moves)).toEqual({ origins, blocked: [] });
  expect(moved(Object.values(origins).reverse(), moves.toReversed())).toEqual({ origins, blocked: [] });
});

test.each([
  ["an instance", ["t.a[0]", "t.a[1]"], "t.a[0] > t.a[1]", "t.a[0] > t.a[1]"],
  ["a resource with other keys", ["t.a[0]", "t.b[1]"], "t.a > t.b", "t.a[0] > t.b[0]"],
  [
    "a module with other resources",
    ["module.m.t.a", "module.n.t.b"],
    "module.m > module.n",
    "module.m.t.a > module.n.t.a",
  ],
])("a move onto %s is blocked", (_name, addresses, move, blocked) => {
  const origins = Object.fromEntries(addresses.map((name) => [name, name]));
  expect(moved(addresses, [move])).toEqual({ origins, blocked: [blocked] });
});

test("a chain goes as far as the way is free", () => {
  expect(moved(["t.a", "t.c"], ["t.a > t.b", "t.b > t.c"])).toEqual({
    origins: { "t.b": "t.a", "t.c": "t.c" },
    blocked: ["t.b > t.c"],
  });
});

test("an implied move applies only where no written one does, and overwrites nothing", () => {
  const addKey = (address) => (address.key === undefined ? { ...address, key: 0 } : undefined);
  expect(moved(["t.a", "t.b", "t.d", "t.d[0]"], ["t.b > t.c"], addKey)).toEqual({
    origins: { "t.a[0]": "t.a", "t.c": "t.b", "t.d": "t.d", "t.d[0]": "t.d[0]" },
    blocked: ["t.d > t.d[0]"],
  });
});

test("a key at either end makes a move one of a single instance", () => {
  const moves = ["t.a > t.b", "module.m[0].t.a > t.b", "t.a > t.b[0]", "module.m[0] > module.n"];
  expect(moves.map(moveOf).map(movesAllInstances)).toEqual([true, true, false, false]);
});

test("no set of moves, however tangled, loses an object or depends on the order of the state", () => {
  const modules = ["module.m", "module.m[0]", "module.n"];
  const resources = ["", ...modules.map((name) => `${name}.`)].flatMap((prefix) =>
    ["t.a", "t.a[0]", "t.b"].map((name) => prefix + name),
  );
  const between = (ends) =>
    fc.tuple(fc.constantFrom(...ends), fc.constantFrom(...ends)).map((pair) => pair.join(" > "));
  const anyMoves = fc.array(fc.oneof(between(resources), between(modules)), { maxLength: 6 });
  fc.assert(
    fc.property(fc.shuffledSubarray(resources), anyMoves, (addresses, moves) => {
      const { origins } = moved(addresses, moves);
      expect(Object.values(origins).sort()).toEqual(addresses.toSorted());
      expect(moved(addresses.toReversed(), moves).origins).toEqual(origins);
    }),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  );
});

test.each([
  ["its resource", ["t.a[0]", "t.a[1]"], ["t.a[0] > t.a[1]", "t.a > t.b"], { "t.b[0]": "t.a[0]", "t.b[1]": "t.a[1]" }],
  [
    "its module",
    ["module.m.t.a", "module.m.t.b"],
    ["module.m.t.a > module.m.t.b", "module.m > module.n"],
    { "module.n.t.a": "module.m.t.a", "module.n.t.b": "module.m.t.b" },
  ],
])("an object whose own move is blocked goes along with %s", (_name, addresses, moves, origins) => {
  expect(moved(addresses, moves).origins).toEqual(origins);
});

test("a whole resource arrives before a single instance that wants a place in it", () => {
  expect(moved(["t.a[0]", "t.b[0]"], ["t.a[0] > t.c[0]", "t.b > t.c"]).origins).toEqual({
    "t.a[0]": "t.a[0]",
    "t.c[0]": "t.b[0]",
  });
});

test("a move in one module instance leaves the implied move of the others", () => {
  const addKey = (address) => (address.key === undefined ? { ...address, key: 0 } : undefined);
  expect(
    moved(["module.m[0].t.a", "module.m[1].t.a"], ["module.m[0].t.a > module.m[0].t.a[1]"], addKey).origins,
  ).toEqual({
    "module.m[0].t.a[1]": "module.m[0].t.a",
    "module.m[1].t.a[0]": "module.m[1].t.a",
  });
});
