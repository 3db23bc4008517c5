import { formatPath, identical, Type, Value } from "@terrace/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  checkCompatible,
  checkPlanned,
  impliedType,
  normalizeLegacy,
  plannedDataValue,
  proposedNew,
} from "../src/index.ts";
import { block, object, unknownMember } from "./example.js";

const nothing = Value.null(impliedType(block));
const places = (breaches) => breaches.map(({ path }) => formatPath(path));
const expectSame = (actual, data) => expect(identical(actual, object(data))).toBe(true);

describe("the proposed value", () => {
  test.each([
    ["keeps computed attributes", { id: "1", name: "a", zone: "z" }, {}, { id: "1", zone: "z" }],
    ["prefers what is configured", { zone: "z" }, { zone: "?" }, { zone: "?" }],
    [
      "pairs list blocks by position",
      { list: [{ port: "1", id: "a" }] },
      { list: [{ port: "2" }, { port: "1" }] },
      { list: [{ port: "2", id: "a" }, { port: "1" }] },
    ],
    [
      "pairs map blocks by key",
      { map: { a: { port: "1", id: "a" }, b: { port: "1", id: "b" } } },
      { map: { b: { port: "2" } } },
      { map: { b: { port: "2", id: "b" } } },
    ],
    [
      "pairs set blocks by what is configured",
      {
        set: [
          { port: "1", id: "a" },
          { port: "2", id: "b" },
        ],
      },
      { set: [{ port: "2" }, { port: "3" }] },
      { set: [{ port: "2", id: "b" }, { port: "3" }] },
    ],
    [
      "does not pair a set block whose optional and computed attribute is set to something else",
      { set: [{ port: "1", id: "a", zone: "x" }] },
      { set: [{ port: "1", zone: "y" }] },
      { set: [{ port: "1", zone: "y" }] },
    ],
    [
      "uses a stored set block once",
      { set: [{ port: "1", id: "a", zone: "x" }] },
      { set: [{ port: "1", zone: "x" }, { port: "1" }] },
      { set: [{ port: "1", id: "a", zone: "x" }, { port: "1" }] },
    ],
    ["drops a removed block", { single: { port: "1", id: "a" } }, {}, {}],
    ["drops a nested attribute that was configured before", { one: { port: "1", id: "a" } }, {}, {}],
    ["keeps a nested attribute that was wholly computed", { one: { id: "a" } }, {}, { one: { id: "a" } }],
    [
      "keeps unknown blocks",
      { list: [{ port: "1" }] },
      { list: unknownMember("list") },
      { list: unknownMember("list") },
    ],
  ])("%s", (_, prior, config, expected) => expectSame(proposedNew(block, object(prior), object(config)), expected));

  test("is the stored value when the configuration has not changed", () => {
    const ports = fc.uniqueArray(fc.nat(50).map(String), { maxLength: 6 });
    fc.assert(
      fc.property(ports, ports, ports, (set, list, many) => {
        const build = (rule) => ({ set: set.map(rule), list: list.map(rule), many: many.map(rule) });
        const stored = build((port) => ({ port, id: `${50 - port}`, zone: "z" }));
        const [prior, config] = [object(stored), object(build((port) => ({ port })))];
        expectSame(proposedNew(block, prior, config), stored);
        expect(checkPlanned(block, prior, config, prior)).toEqual([]);
      }),
    );
  });

  test("of a data source has unknowns for what is computed", () => {
    expectSame(plannedDataValue(block, object({ zone: "z", list: [{ port: "1" }] })), {
      id: "?",
      zone: "z",
      one: unknownMember("one"),
      list: [{ port: "1", id: "?", zone: "?" }],
    });
  });
});

describe("a plan", () => {
  test.each([
    ["may fill in computed attributes", {}, { id: "?", zone: "z" }, []],
    ["may follow the configuration", { name: "a", zone: "?" }, { name: "a", zone: "?" }, []],
    ["may keep the stored spelling", { name: "A" }, { name: "stored" }, []],
    ["may not change an argument", { name: "a", zone: "a" }, { name: "b", zone: "?" }, [".name", ".zone"]],
    ["may not invent one", {}, { name: "stored" }, [".name"]],
    ["may not settle an unknown", { zone: "?" }, { zone: "a" }, [".zone"]],
    ["may not keep a write-only value", { password: "p" }, { password: "p" }, [".password"]],
    ["is checked inside blocks", { list: [{ port: "1" }] }, { list: [{ port: "2", id: "?" }] }, [".list[0].port"]],
    ["is checked inside attributes", { many: [{ port: "1" }] }, { many: [{ port: "2", id: "?" }] }, [".many[0].port"]],
    ["may not add blocks", {}, { list: [{ port: "1" }], single: { port: "1" } }, [".single", ".list"]],
    ["may not rename blocks", { map: { a: { port: "1" } } }, { map: { b: { port: "1" } } }, [".map"]],
    ["may not make blocks unknown", {}, { set: unknownMember("set") }, [".set"]],
    ["is trusted inside a set of blocks", { set: [{ port: "1" }] }, { set: [{ port: "2" }] }, []],
  ])("%s", (_, config, planned, expected) => {
    expect(places(checkPlanned(block, object({ name: "stored" }), object(config), object(planned)))).toEqual(expected);
  });

  test("must agree on whether the object exists", () => {
    expect(checkPlanned(block, nothing, object({}), nothing)).toHaveLength(1);
    expect(checkPlanned(block, object({}), nothing, nothing)).toEqual([]);
  });
});

describe("a result", () => {
  const prefixed = Value.unknown(Type.string, { notNull: true, prefix: "a-" });
  test.each([
    ["may settle unknowns", { id: "?", list: [{ id: "?" }] }, { id: "1", list: [{ id: "2" }] }, []],
    ["may not change what was known", { name: "a", zone: "z" }, { name: "b", id: "1" }, [".id", ".name", ".zone"]],
    ["may not change its type", { tags: ["a"] }, { tags: Value.list(Type.string, [Value.string("a")]) }, [".tags"]],
    ["may not become unknown", { name: "a" }, { name: "?" }, [".name"]],
    ["must fit a refinement", { id: prefixed }, { id: "b-1" }, [".id"]],
    ["may drop a refinement", { id: prefixed }, { id: "?" }, []],
    ["may merge unknown set elements", { tags: ["a", "?"] }, { tags: ["a"] }, []],
    ["may not grow a set", { tags: ["a", "?"] }, { tags: ["a", "b", "c"] }, [".tags"]],
    ["may not lose a set element", { tags: ["a", "?"] }, { tags: ["b", "c"] }, [".tags"]],
    [
      "may reorder a set of blocks",
      {
        set: [
          { port: "1", id: "?" },
          { port: "2", id: "?" },
        ],
      },
      {
        set: [
          { port: "1", id: "z" },
          { port: "2", id: "a" },
        ],
      },
      [],
    ],
    ["may not change a block in a set", { set: [{ port: "1", id: "?" }] }, { set: [{ port: "2", id: "a" }] }, [".set"]],
    ["may fill unknown blocks", { list: unknownMember("list") }, { list: [{ port: "1" }] }, []],
    ["may not add a block", {}, { list: [{}], single: {} }, [".single", ".list"]],
    ["is not reported inside a secret", { secret: { key: "a" } }, { secret: { key: "b" } }, [".secret"]],
  ])("%s", (_, planned, actual, expected) => {
    expect(places(checkCompatible(block, object(planned), object(actual)))).toEqual(expected);
  });
});

test("the legacy SDK's null and unknown blocks are repaired", () => {
  const repaired = normalizeLegacy(block, object({ list: null, set: unknownMember("set") }));
  expectSame(repaired, { list: [], set: [{ port: "?", id: "?", zone: "?", token: "?" }] });
});
