import { encodeState, State } from "@terrace/state";
import { identical, mark, markedPaths, Numbers, SENSITIVE, Type, Value } from "@terrace/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { countChanges, decodePlan, encodePlan, hasChanges, isPlanFile } from "../src/index.ts";
import { change, planOf } from "./plans.js";

const { value: values } = fc.letrec((tie) => ({
  leaf: fc.oneof(
    fc.string({ unit: "grapheme", size: "medium" }).map(Value.string),
    fc.boolean().map(Value.bool),
    fc
      .constantFrom("0", "-1.5", "1e40", "12345678901234567890.123456789")
      .map((text) => Value.number(Numbers.parse(text))),
    fc.constantFrom(Value.null(), Value.unknown(), Value.null(Type.list(Type.bool)), Value.unknown(Type.string)),
  ),
  shape: fc.oneof(
    { maxDepth: 3 },
    tie("leaf"),
    fc.array(tie("value"), { maxLength: 3 }).map(Value.tuple),
    fc.array(fc.tuple(fc.constantFrom("a", "__proto__", "10", "9"), tie("value")), { maxLength: 3 }).map(Value.object),
    tie("value").chain((item) =>
      fc.constantFrom(
        Value.list(item.type, [item, item]),
        Value.set(item.type, [item, item]),
        Value.map(item.type, [["k", item]]),
        Value.list(item.type, []),
      ),
    ),
  ),
  value: fc.tuple(tie("shape"), fc.constantFrom(0, 0, SENSITIVE)).map(([value, marks]) => mark(value, marks)),
}));

const saved = (plan) => ({
  plan,
  files: new Map([["main.tf", "# é\n"]]),
  modules: new Map([["a.b", { directory: "m", version: "1.0.0" }]]),
  workspace: "blue",
  backend: { type: "local", settings: "{}" },
  providers: new Map([["p", { version: "1.2.3", hashes: ["h1:x"] }]]),
});
const throughFile = (plan) => decodePlan(encodePlan(saved(plan)), "p");

test("any value comes back with its type and marks", () => {
  fc.assert(
    fc.property(values, (after) => {
      const read = throughFile(planOf({ changes: [change({ after })] })).plan.changes[0].after;
      expect(identical(read, after)).toBe(true);
      expect(markedPaths(read, SENSITIVE)).toEqual(markedPaths(after, SENSITIVE));
    }),
  );
});

test("every field comes back", () => {
  const priorState = new State();
  Object.assign(priorState, { lineage: "l", serial: 7 });
  const module = [{ name: "m", key: "k" }];
  const refined = Value.unknown(Type.number, { notNull: true, min: { value: Numbers.parse("2"), inclusive: false } });
  const full = change({
    action: "create-then-delete",
    reason: "replace_by_request",
    previousAddress: { module, mode: "managed", type: "t", name: "old", key: 0 },
    deposed: "00000001",
    after: refined,
    replacePaths: [["a", 0]],
    private: "eA==",
    beforeIdentity: Value.bool(false),
    afterIdentity: Value.string(""),
    importing: { identity: Value.string("i") },
    createBeforeDestroy: true,
    forcedBy: "t.b",
  });
  const plan = planOf({
    changes: [full],
    drift: [change()],
    variables: new Map([["v", Value.string("x")]]),
    targets: [{ kind: "module", module }],
    outputs: [
      {
        name: "o",
        action: "create",
        before: Value.null(),
        after: Value.number(1),
        sensitive: true,
        wasSensitive: false,
      },
    ],
    fileHashes: new Map([["f", "abc"]]),
    priorState,
  });
  const read = throughFile(plan);
  expect(read).toEqual(saved(plan));
  expect(encodeState(read.plan.priorState)).toBe(encodeState(priorState));
});

test("a value that many changes share is stored once", () => {
  const after = Value.string("x".repeat(10_000));
  const changes = Array.from({ length: 100 }, () => change({ after: Value.object({ after }) }));
  expect(encodePlan(saved(planOf({ changes }))).length).toBeLessThan(30_000);
});

test("a file that is cut or changed at any byte is refused", () => {
  const bytes = encodePlan(saved(planOf({ changes: [change()] })));
  expect(isPlanFile(bytes)).toBe(true);
  for (let at = 0; at < bytes.length; at++) {
    expect(() => decodePlan(bytes.subarray(0, at), "p")).toThrow("Failed to load the plan file");
    expect(() => decodePlan(bytes.with(at, bytes[at] ^ 1), "p")).toThrow("Failed to load the plan file");
  }
});

test.each([
  ["terrace-plan 3 00000000\n", "format version 3"],
  ["PK\x03\x04", "plan of Terraform or OpenTofu"],
  ['{"version": 4}', "not a saved plan"],
])("%j is refused for what it is", (text, words) => {
  expect(() => decodePlan(new TextEncoder().encode(text), "p")).toThrow(words);
});

test("a replacement counts twice, and a move is a change that counts for nothing", () => {
  const moved = change({ action: "no-op", previousAddress: change().address });
  const changes = [
    change({ action: "delete-then-create" }),
    change({ action: "update", importing: { id: "1" } }),
    moved,
  ];
  expect(countChanges({ changes })).toEqual({ add: 1, change: 1, remove: 1, import: 1, forget: 0 });
  expect(hasChanges(planOf({ changes: [moved] }))).toBe(true);
  expect(hasChanges(planOf({ changes: [change({ action: "no-op" })], drift: [change()] }))).toBe(false);
});

test("a plan that could not be read again is not saved", () => {
  const text = "x".repeat(2 ** 23);
  const changes = Array.from({ length: 65 }, (_, at) => change({ after: Value.string(`${at}${text}`) }));
  expect(() => encodePlan(saved(planOf({ changes })))).toThrow("The plan is too large to save");
});
