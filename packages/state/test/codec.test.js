import { readFileSync } from "node:fs";
import { Type, Value } from "@terrace/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  decodeState,
  encodeRecord,
  encodeState,
  fromStoredPaths,
  Replay,
  State,
  sameContent,
  toStoredPaths,
} from "../src/index.ts";

const PROVIDER = 'provider["registry.terraform.io/hashicorp/null"]';
const file = (fields) => JSON.stringify({ version: 4, serial: 3, lineage: "l", ...fields });
const resource = (instances, fields) => ({
  mode: "managed",
  type: "t",
  name: "n",
  provider: PROVIDER,
  instances,
  ...fields,
});
const withInstances = (...instances) => file({ resources: [resource(instances)] });
const rewritten = (text) => JSON.parse(encodeState(decodeState(text, "s")));

const objects = fc.record({
  attributes: fc
    .dictionary(fc.string(), fc.jsonValue({ maxDepth: 2, stringUnit: "grapheme" }))
    .map((json) => JSON.stringify(json)),
  schemaVersion: fc.nat(5),
  tainted: fc.boolean(),
  sensitivePaths: fc.array(
    fc.array(
      fc.oneof(
        fc.string().map((name) => ({ kind: "attribute", name })),
        fc.nat().map((key) => ({ kind: "index", key })),
      ),
      { maxLength: 2 },
    ),
    { maxLength: 2 },
  ),
  dependencies: fc.subarray(["a.b", "module.m.a.b"]),
  createBeforeDestroy: fc.boolean(),
});
const keys = fc.constantFrom(undefined, 0, 10, "0", 'a "b"\n', "${x}");
const instances = fc.record({
  address: fc.record({
    module: fc.array(fc.record({ name: fc.constantFrom("m", "__proto__"), key: keys }), { maxLength: 2 }),
    mode: fc.constantFrom("managed", "data"),
    type: fc.constant("t"),
    name: fc.constantFrom("a", "b"),
    key: keys,
  }),
  provider: fc.constant({ module: [], provider: "registry.terraform.io/hashicorp/null" }),
  current: fc.option(objects, { nil: undefined }),
  deposed: fc
    .array(fc.tuple(fc.constantFrom("00000001", "00000002"), objects), { maxLength: 2 })
    .map((list) => new Map(list)),
});

function stateOf(list) {
  const state = new State();
  for (const instance of list) state.put(instance);
  return state;
}

describe("the state file", () => {
  test("that Terraform wrote is written back byte for byte", () => {
    const text = readFileSync(new URL("fixtures/written-by-terraform.json", import.meta.url), "utf8");
    expect(encodeState(decodeState(text, "s"))).toBe(text);
  });

  test("keeps any content, and does not depend on the order of entry", () => {
    fc.assert(
      fc.property(fc.array(instances, { maxLength: 6 }), (list) => {
        const state = stateOf(list);
        const text = encodeState(state);
        const read = decodeState(text, "s");
        expect([...read.instances.keys()].sort()).toEqual([...state.instances.keys()].sort());
        for (const [address, { current, deposed }] of state.instances) {
          const other = read.instances.get(address);
          expect(other.deposed.size).toBe(deposed.size);
          if (current) expect(other.current).toMatchObject({ ...current, attributes: expect.any(String) });
          if (current) expect(JSON.parse(other.current.attributes)).toEqual(JSON.parse(current.attributes));
        }
        expect(sameContent(state, read)).toBe(true);
        expect(encodeState(stateOf([...state.instances.values()].reverse()))).toBe(text);
      }),
    );
  });

  test("keeps numbers exact, and fields that Terrace does not use", () => {
    const text = file({
      future: { a: [1] },
      outputs: { o: { value: 1, type: "number", note: "x" } },
      resources: [resource([{ attributes: { n: "BIG" }, skip_destroy: true }], { owner: "me" })],
    }).replace('"BIG"', "12345678901234567890.10");
    expect(encodeState(decodeState(text, "s"))).toContain('"n": 12345678901234567890.10');
    expect(rewritten(text)).toMatchObject({
      future: { a: [1] },
      outputs: { o: { note: "x" } },
      resources: [{ owner: "me", instances: [{ skip_destroy: true }] }],
    });
  });

  test("keeps flat attributes and OpenTofu's provider for each instance", () => {
    const provider = `${PROVIDER}.by["a"]`;
    const [written] = rewritten(
      file({ resources: [resource([{ provider, attributes_flat: { id: "1" } }], { provider: undefined })] }),
    ).resources;
    expect(written.provider).toBeUndefined();
    expect(written.instances).toMatchObject([{ provider, attributes_flat: { id: "1" } }]);
  });

  test("gives an object without attributes empty flat ones", () => {
    expect(rewritten(withInstances({})).resources[0].instances[0].attributes_flat).toEqual({});
  });

  test("has one object on each line once it is large", () => {
    const many = Array.from({ length: 3000 }, (_, index_key) => ({ index_key, attributes: { id: "x".repeat(400) } }));
    const text = encodeState(decodeState(withInstances(...many), "s"));
    expect(text.split("\n")).toHaveLength(3002);
    expect(JSON.parse(text).resources[0].instances.map((instance) => instance.index_key)).toEqual(
      many.map((_, at) => at),
    );
  });

  test("is refused wherever it is cut", () => {
    const text = withInstances({ index_key: "k", attributes: { id: 'a\\"}', list: [1, null] } });
    for (let length = 0; length < text.length; length++) {
      expect(() => decodeState(text.slice(0, length), "s")).toThrow("Invalid state file");
    }
  });

  test.each([
    ['{"resources": []}', 'no "version"'],
    [file({ version: 5 }), "format version 5"],
    [file({ version: 3 }), "format version 3"],
    ['{"serial": 1, "encrypted_data": "x"}', "is encrypted"],
    [`${file({})}x`, "more text"],
    [file({ serial: -1 }), "expected a count"],
    [withInstances({ attributes: {} }, { attributes: {} }), "twice"],
    [file({ resources: [resource([{ attributes: {} }]), resource([{ attributes: {} }])] }), "t.n is there twice"],
    [withInstances({ status: "odd" }), "unknown status"],
    [withInstances({ index_key: 1.5 }), "instance key"],
    [withInstances({ attributes: { n: "N" } }).replace('"N"', "1 2"), "malformed JSON"],
    [file({ resources: [resource([{}], { provider: undefined })] }), 'no "provider"'],
  ])("%s is refused", (text, words) => {
    expect(() => decodeState(text, "s")).toThrow(words);
  });

  test("is never quoted in an error", () => {
    const text = withInstances({ attributes: { password: "SECRET" } }).replace('"SECRET"', "hunter2");
    expect(() => decodeState(text, "s")).toThrow(/^(?!.*hunter2).*malformed JSON on line 1/);
  });
});

test("sameContent sees a changed object or output, and not the serial or the spelling of JSON", () => {
  const read = (id) => decodeState(withInstances({ attributes: { id } }), "s");
  const other = read("<a>");
  other.serial++;
  expect(sameContent(read("<a>"), other)).toBe(true);
  expect(sameContent(decodeState(encodeState(other), "s"), other)).toBe(true);
  expect(sameContent(read("b"), other)).toBe(false);
  other.outputs.set("o", { value: Value.string("x"), sensitive: false });
  expect(sameContent(read("<a>"), other)).toBe(false);
});

test("a stored path tells an attribute from a key", () => {
  const value = Value.object({ tags: Value.map(Type.string, [["k", Value.string("v")]]) });
  const stored = toStoredPaths(value, [["tags", "k"]]);
  expect(stored).toEqual([
    [
      { kind: "attribute", name: "tags" },
      { kind: "index", key: "k" },
    ],
  ]);
  expect(fromStoredPaths(stored)).toEqual([["tags", "k"]]);
});

test("records mean the same as lines and in memory", () => {
  const records = fc.oneof(
    instances.map((instance) => ({ kind: "instance", instance })),
    fc.record({
      kind: fc.constant("intent"),
      address: fc.constantFrom("t.a", "t.b"),
      action: fc.constantFrom("create", "delete"),
    }),
    fc.constant({ kind: "abandoned", address: "t.a" }),
  );
  fc.assert(
    fc.property(fc.array(records, { maxLength: 8 }), (list) => {
      const [direct, written] = [new Replay(new State()), new Replay(new State())];
      for (const record of list) {
        direct.play(record);
        written.playLine(encodeRecord(record));
      }
      expect(encodeState(written.state)).toBe(encodeState(direct.state));
      expect([...written.open.keys()]).toEqual([...direct.open.keys()]);
    }),
  );
});
