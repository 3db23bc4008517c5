import { defineBlock } from "@terrace/schema";
import { State } from "@terrace/state";
import { convert, mark, parseJson, SENSITIVE, Type, Value, valueFromJson } from "@terrace/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { align } from "../src/diff/align.ts";
import { coloured, renderPlan, renderPlanSummary, renderState } from "../src/index.ts";

const optional = (type, more) => ({ type, optional: true, ...more });
const rule = defineBlock({ port: optional(Type.number), note: optional(Type.string) });
const block = defineBlock(
  {
    id: optional(Type.string),
    input: optional(Type.dynamic),
    output: optional(Type.dynamic),
    key: optional(Type.string, { sensitive: true }),
  },
  { rule: { nesting: "set", block: rule, minItems: 0, maxItems: 0 } },
);
const provider = { module: [], provider: "p" };
const schemas = new Map([["p", { resource: () => ({ version: 0, block }) }]]);
const address = (type = "t", key = undefined) => ({ module: [], mode: "managed", type, name: "a", key });

const json = (data) => valueFromJson(parseJson(JSON.stringify(data)));
const secret = (text) => mark(Value.string(text), SENSITIVE);
const ruleSet = (...rules) => convert(json(rules), Type.set(Type.object({ port: Type.number, note: Type.string })));
const object = (fields) => (fields ? Value.object({ id: json("1"), rule: ruleSet(), ...fields }) : Value.null());
const change = (action, before, after, more) => ({
  address: address(),
  provider,
  action,
  before: object(before),
  after: object(after),
  replacePaths: [],
  ...more,
});
const planOf = (fields) => ({
  mode: "normal",
  changes: [],
  drift: [],
  outputs: [],
  deferred: [],
  relevantAttributes: [],
  ...fields,
});
const render = (fields, paint) => [...renderPlan(planOf(fields), schemas, paint)].join("\n");

/** The lines inside the resource's braces, without the id. */
function body(before, after, more) {
  const lines = render({ changes: [change("update", before, after, more)] }).split("\n");
  const inside = lines.slice(lines.findIndex((line) => line.includes('resource "')) + 2, lines.lastIndexOf("    }"));
  return inside.map((line) => line.slice(6));
}

test("a plan has the lines that tools parse", () => {
  const text = render({
    changes: [
      change("create", undefined, { id: Value.unknown(Type.string) }),
      change("delete", {}, undefined, { address: address("t", 1), reason: "delete_because_count_index" }),
      change(
        "delete-then-create",
        { input: json(1) },
        { input: json(2) },
        { address: address("u"), replacePaths: [["input"]] },
      ),
      change("no-op", {}, {}, { address: address("v"), previousAddress: address("w") }),
      change("no-op", {}, {}, { address: address("idle") }),
    ],
    outputs: [
      { name: "o", action: "update", before: json("a"), after: Value.unknown(), sensitive: false, wasSensitive: false },
    ],
  });
  expect(text.slice(text.indexOf("  # t.a will"))).toBe(`  # t.a will be created
  + resource "t" "a" {
      + id = (known after apply)
    }

  # t.a[1] will be destroyed
  # (because index [1] is out of range for count)
  - resource "t" "a" {
      - id = "1" -> null
    }

  # u.a must be replaced
-/+ resource "u" "a" {
        id    = "1"
      ~ input = 1 -> 2 # forces replacement
    }

  # w.a has moved to v.a
    resource "v" "a" {
        id = "1"
    }

Plan: 2 to add, 0 to change, 2 to destroy.

Changes to Outputs:
  ~ o = "a" -> (known after apply)`);
});

test("drift is shown only where a change depends on it, or in a refresh-only plan", () => {
  const drift = [change("update", { input: json(1) }, { input: json(2) })];
  const changes = [change("create", undefined, {})];
  const shows = (fields) => render({ drift, ...fields }).includes("t.a has changed");
  expect(render({ drift })).toMatch(/^\nNo changes\./);
  expect(shows({ changes, relevantAttributes: [{ resource: "t.a", path: ["id"] }] })).toBe(false);
  expect(shows({ changes, relevantAttributes: [{ resource: "t.a", path: ["input"] }] })).toBe(true);
  expect(shows({ mode: "refresh-only" })).toBe(true);
});

test("a relevant resource stands for each of its instances, and tools find where the drift ends", () => {
  const drifted = (key, input) =>
    change("update", { input: json(1) }, { input: json(input) }, { address: address("t", key) });
  const text = render({
    drift: [drifted(0, 2), drifted(1, 1), drifted("k", 2)],
    changes: [change("create", undefined, {})],
    relevantAttributes: [{ resource: "t.a", path: ["input"] }],
  });
  expect(text.match(/\S+(?= has changed)/g)).toEqual(["t.a[0]", 't.a["k"]']);
  expect(text).toMatch(
    /^Note: Objects have changed outside of Terraform$.*^Unless you have made equivalent changes to your configuration/ms,
  );
});

const deferred = (more) => ({
  ...change("create", undefined, {
    input: Value.object({ size: json(2), zone: Value.unknown() }),
    key: json("hunter2"),
  }),
  address: "module.m.t.a[*]",
  module: "module.m",
  resource: address(),
  reason: "instance_count_unknown",
  waitsFor: "its count",
  ...more,
});

test("what is deferred is shown with its cause and its arguments, and not as a change", () => {
  const held = deferred({ address: "t.old", action: "delete", reason: "deferred_prereq", waitsFor: "t.a" });
  expect(render({ deferred: [deferred(), held] })).toBe(`
Put off until a later plan:

  # module.m.t.a[*] is deferred
  # (it waits for its count, which is not known yet)
  ? resource "t" "a" {
        id    = "1"
        input = {
            size = 2
            zone = (known after apply)
        }
        key   = (sensitive value)
    }

  # The deletion of t.old is deferred
  # (it waits for t.a)

This plan is incomplete: 2 deferred. They are not counted as changes yet.`);
});

test("a deferred argument that was a secret stays hidden", () => {
  const change = deferred({ before: object({ input: secret("hunter2") }), after: object({ input: json("hunter2") }) });
  expect(render({ deferred: [change] })).toContain("input = (sensitive value)");
});

test("a summary has one line for each change, grouped by module, and no value", () => {
  const inModule = (type) => ({ address: { ...address(type), module: [{ name: "m", key: 0 }] } });
  const plan = planOf({
    changes: [
      change(
        "update",
        { input: json(1), output: json(1) },
        { input: secret("hunter2"), output: json(1) },
        inModule("t"),
      ),
      change("delete", {}, undefined, { address: address("t", 1), reason: "delete_because_count_index" }),
      change("delete-then-create", {}, {}, { ...inModule("long"), replacePaths: [["key", "hunter2"]] }),
      change("no-op", {}, {}, { address: address("v"), previousAddress: address("w") }),
      change("no-op", {}, {}, { address: address("idle") }),
    ],
    outputs: [{ name: "o", action: "create", after: json("hunter2") }],
    deferred: [deferred()],
  });
  expect([...renderPlanSummary(plan)].join("\n")).toBe(`
Terraform will perform the following actions:

Root module
    - t.a[1]  because index [1] is out of range for count
      v.a     moved from w.a

module.m[0]
    ~ t.a     input
  -/+ long.a  forced by key

Plan: 1 to add, 1 to change, 2 to destroy.

Changes to Outputs:
    + o

Put off until a later plan:

module.m
    ? t.a[*]  waits for its count

This plan is incomplete: 1 deferred. They are not counted as changes yet.`);
  expect([...renderPlanSummary(planOf())].join()).toMatch(/^\nNo changes\./);
});

describe("an update", () => {
  test("hides unchanged attributes and elements", () => {
    const input = (list) => ({ input: json({ list, same: 1 }), output: json(0) });
    expect(body(input([1, 2, 3, 4, 5]), input([1, 2, 3, 9, 4, 5]))).toEqual([
      "~ input = {",
      "    ~ list = [",
      "          # (2 unchanged elements hidden)",
      "          3,",
      "        + 9,",
      "          4,",
      "          # (1 unchanged element hidden)",
      "      ]",
      "      # (1 unchanged attribute hidden)",
      "  }",
      "  # (1 unchanged attribute hidden)",
    ]);
  });

  test("looks inside text of several lines, and inside JSON", () => {
    expect(body({ input: json("a\nb\n") }, { input: json("a\nc\n") })).toEqual([
      "~ input = <<-EOT",
      "      a",
      "    - b",
      "    + c",
      "  EOT",
    ]);
    expect(body({ input: json('{"a":1}') }, { input: json('{"a": 2}') })).toEqual([
      "~ input = jsonencode({",
      "    ~ a = 1 -> 2",
      "  })",
    ]);
    expect(body({ input: json('{"a":1}') }, { input: json('{"a": 1}') })[0]).toContain("only the layout changes");
  });

  test("pairs the one changed block of a set", () => {
    const rules = (port) => ({ rule: ruleSet({ port: 22, note: "ssh" }, { port, note: "web" }) });
    expect(body(rules(80), rules(443), { replacePaths: [["rule"]] })).toEqual([
      "",
      "~ rule { # forces replacement",
      "    ~ port = 80 -> 443",
      "      # (1 unchanged attribute hidden)",
      "  }",
      "  # (1 unchanged block hidden)",
    ]);
  });

  const rules = (ports) => ({ rule: ruleSet(...Object.entries(ports).map(([note, port]) => ({ port, note }))) });
  const blockSymbols = (before, after) =>
    body(before, after)
      .filter((line) => line.endsWith("rule {"))
      .map((line) => line[0])
      .sort()
      .join("");

  test("pairs several blocks of a set by a value that only the two share", () => {
    const [before, after] = [rules({ ssh: 22, web: 80, old: 1 }), rules({ ssh: 2222, web: 443, mail: 25 })];
    expect(blockSymbols(before, after)).toBe("+-~~");
    expect(
      body(before, after)
        .filter((line) => line.includes("~ port"))
        .sort(),
    ).toEqual(["    ~ port = 22 -> 2222", "    ~ port = 80 -> 443"]);
  });

  test("leaves blocks apart where their values disagree, or tell nothing", () => {
    expect(blockSymbols(rules({ a: 1, b: 2 }), rules({ a: 2, b: 1 }))).toBe("++--");
    expect(blockSymbols(rules({ a: 1, b: 1 }), rules({ c: 1, d: 1 }))).toBe("++--");
  });

  test("of a set accounts for every block on both sides", () => {
    const sets = fc.dictionary(fc.constantFrom("a", "b", "c", "d"), fc.nat(3));
    fc.assert(
      fc.property(sets, sets, (a, b) => {
        const symbols = blockSymbols(rules(a), rules(b));
        const only = (one, other) => Object.keys(one).filter((note) => one[note] !== other[note]).length;
        expect([symbols.replaceAll("+", "").length, symbols.replaceAll("-", "").length]).toEqual([
          only(a, b),
          only(b, a),
        ]);
      }),
    );
  });

  test("of anything shows that something changes", () => {
    const values = fc.jsonValue({ maxDepth: 2 }).map((data) => JSON.stringify([data]));
    fc.assert(
      fc.property(values, values, (a, b) => {
        const lines = body({ input: json(JSON.parse(a)) }, { input: json(JSON.parse(b)) });
        expect(lines.slice(1).some((line) => /^ *[-+~] /.test(line))).toBe(a !== b);
      }),
    );
  });
});

describe("a secret stays hidden", () => {
  const plainText = Value.string("hunter2");
  test.each([
    ["that is marked", { input: secret("hunter2") }, { input: secret("hunter2b") }],
    ["that the schema names", { key: plainText }, { key: json("hunter2b") }],
    [
      "that is marked only afterwards",
      { input: json({ a: ["hunter2"] }) },
      { input: Value.object({ a: Value.tuple([secret("hunter2"), json(1)]) }) },
    ],
    ["that was marked only before", { input: secret("hunter2") }, { input: plainText }],
    ["that becomes unknown", { input: Value.tuple([secret("hunter2")]) }, { input: Value.unknown() }],
    [
      "that changes its shape",
      { input: Value.object({ a: secret("hunter2") }) },
      { input: Value.tuple([secret("hunter2")]) },
    ],
    [
      "in terraform_data's output",
      { input: secret("hunter2"), output: plainText },
      { input: json(1), output: Value.unknown() },
    ],
  ])("%s", (_, before, after) => {
    const text = render({ changes: [change("update", before, after, { address: address("terraform_data") })] });
    expect(text).toContain("(sensitive value)");
    expect(text).not.toContain("hunter2");
  });

  test.each(['{"id":"1","key":"hunter2"}', '{"id":"1","from_an_older_schema":"hunter2"}'])(
    "in the stored object %s",
    (attributes) => {
      const state = new State();
      state.put({
        address: address(),
        provider,
        current: { attributes, tainted: true, sensitivePaths: [] },
        deposed: new Map(),
      });
      const text = [...renderState(state, schemas)].join("\n");
      expect(text).toMatch(/^# t\.a: \(tainted\)\nresource "t" "a" \{\n.* = \(sensitive value\)/s);
      expect(text).not.toContain("hunter2");
    },
  );
});

test("the only control sequences are Terrace's own colours", () => {
  const text = "a\x1b]0;title\x07\x9b2K\r\u202e";
  const input = json({ [text]: [text, `x\n${text}`, JSON.stringify({ text })] });
  const changes = [change("create", undefined, { input }, { address: address("t", text), importing: { id: text } })];
  const codes = [...render({ changes })].map((character) => character.codePointAt(0));
  expect(codes.filter((code) => (code < 32 && code !== 10) || code === 0x9b || code === 0x202e)).toEqual([]);
  expect(render({ changes }, coloured)).toContain("\x1b[32m+\x1b[39m");
});

test("aligning keeps both sides whole and in order, and pairs only equals", () => {
  const check = (before, after) => {
    const pairs = align(before, after);
    expect(pairs.flatMap(([i]) => i ?? [])).toEqual([...before.keys()]);
    expect(pairs.flatMap(([, j]) => j ?? [])).toEqual([...after.keys()]);
    const paired = pairs.filter(([i, j]) => i !== undefined && j !== undefined);
    expect(paired.every(([i, j]) => before[i] === after[j])).toBe(true);
    return paired.length;
  };
  const lists = fc.array(fc.constantFrom("a", "b", "c"));
  fc.assert(fc.property(lists, lists, (a, b) => void check(a, b)));
  const long = Array.from({ length: 5000 }, (_, at) => String(at));
  expect(check(long, ["first", ...long.slice(2), "last"])).toBe(4998);
});
