import { BUILT_IN_PROVIDER, impliedProvider } from "@terrace/addrs";
import { emptyValue, proposedNew } from "@terrace/schema";
import {
  deepMarks,
  formatLiteral,
  identical,
  mapChildren,
  mark,
  SENSITIVE,
  Type,
  Value,
  valueAt,
} from "@terrace/values";
import { describe, expect, test } from "vitest";
import { builtInProvider, inProcessPool } from "../src/index.ts";

const outputs = new Map([["a", Value.number(1)]]);
const builtIn = builtInProvider({
  readRemoteState: async (_backend, _config, workspace) => (workspace === "default" ? outputs : undefined),
});
const { provider, schema } = builtIn;
const object = (block, attributes) => mapChildren(emptyValue(block), (absent, name) => attributes[name] ?? absent);
const text = Value.string;

describe("terraform_data", () => {
  const type = "terraform_data";
  const { block } = schema.resource("managed", type);
  const stored = object(block, { id: text("1"), input: text("a"), output: text("a") });
  const [unknown, newId] = [Value.unknown(Type.string), Value.unknown(Type.string, { notNull: true })];

  function plan(prior, attributes) {
    const config = object(block, attributes);
    return provider.plan(type, { prior: { value: prior }, config, proposed: proposedNew(block, prior, config) });
  }

  test.each([
    ["is created with no output if it has no input", Value.null(), {}, { id: newId }, []],
    [
      "is created with an output of the input's type",
      Value.null(),
      { input: text("a") },
      { id: newId, output: unknown },
      [],
    ],
    ["stays as it is", stored, { input: text("a") }, { id: text("1"), output: text("a") }, []],
    ["is updated by its input", stored, { input: text("b") }, { id: text("1"), output: unknown }, []],
    ["has an unknown output when its input goes", stored, {}, { id: text("1"), output: Value.unknown() }, []],
    ["is replaced by its triggers", stored, { triggers_replace: text("t") }, { id: newId }, [["triggers_replace"]]],
  ])("%s", async (_, prior, config, computed, requiresReplace) => {
    const planned = await plan(prior, config);
    expect(identical(planned.value, object(block, { ...config, ...computed }))).toBe(true);
    expect(planned.requiresReplace).toEqual(requiresReplace);
  });

  test("is null once its deletion is applied", async () => {
    const { value } = await provider.apply(type, { planned: { value: Value.null(stored.type) } });
    expect(value.kind).toBe("null");
  });

  test("gets an id and its output when applied, and returns no marks", async () => {
    const planned = await plan(Value.null(), { input: mark(text("a"), SENSITIVE) });
    const { value } = await provider.apply(type, { planned });
    expect([valueAt(value, ["output"]).value, deepMarks(value)]).toEqual(["a", 0]);
    expect(valueAt(value, ["id"]).value).toMatch(/^[0-9a-f-]{36}$/);
  });

  test("refuses a configured id, and a broken state", async () => {
    expect(
      (await provider.validateResource("managed", type, object(block, { id: text("1") }))).diagnostics,
    ).toMatchObject([{ path: ["id"] }]);
    expect((await provider.upgradeState(type, { attributes: '{"id":[]}' })).diagnostics).toHaveLength(1);
  });

  test("is imported, or moved from a null_resource only", async () => {
    expect(
      identical((await provider.import(type, { id: "1" })).objects[0].value, object(block, { id: text("1") })),
    ).toBe(true);
    const source = {
      provider: impliedProvider("null"),
      type: "null_resource",
      attributes: '{"id":"1","triggers":{"a":"b"}}',
    };
    const expected = object(block, { id: text("1"), triggers_replace: Value.object({ a: text("b") }) });
    expect(identical((await provider.moveState(type, source)).value, expected)).toBe(true);
    expect((await provider.moveState(type, { ...source, type: "other" })).diagnostics).toHaveLength(1);
  });
});

test("terraform_remote_state lays outputs over defaults, and needs a state", async () => {
  const { block } = schema.resource("data", "terraform_remote_state");
  const read = (more) =>
    provider.readData("terraform_remote_state", object(block, { backend: text("local"), ...more }));
  const { value } = await read({ defaults: Value.object({ a: text("unused"), b: text("b") }) });
  expect(formatLiteral(valueAt(value, ["outputs"]))).toBe('{\n  a = 1\n  b = "b"\n}');
  expect((await read({ workspace: text("other") })).diagnostics[0].summary).toBe("Unable to find remote state");
  expect((await provider.validateResource("data", "", object(block, { config: text("") }))).diagnostics).toHaveLength(
    1,
  );
});

describe("the functions", () => {
  const call = (name, value) => provider.callFunction(name, [value]);

  test.each(["", 'a = {\n  x  = 1\n  yy = 2\n}\nbbb = 2\nc = [{\n  a = 1\n}]\ndddd = "$${x}"\ne    = []\n'])(
    "read and write %j",
    async (file) => {
      const decoded = await call("decode_tfvars", text(file));
      expect((await call("encode_tfvars", decoded.value)).value.value).toBe(file);
    },
  );

  test("lay out an expression as Terraform does", async () => {
    const expression = '[[{\n  a   = "]"\n  for = 2\n  }, {\n  b = 1\n  }], {}, [[{\n    x = 1\n  }], {\n  y = 1\n}]]';
    const decoded = await call("decode_tfvars", text(`a = ${expression}`));
    expect((await call("encode_expr", valueAt(decoded.value, ["a"]))).value.value).toBe(expression);
  });

  test.each([
    ["decode_tfvars", text("a = hunter2")],
    ["decode_tfvars", text("hunter2 {}")],
    ["encode_tfvars", Value.object({ "hunter2 x": text("") })],
    ["encode_tfvars", text("hunter2")],
  ])("%s refuses bad input without quoting it", async (name, value) => {
    const { error } = await call(name, value);
    expect(error).toEqual({ argument: 0, text: expect.not.stringContaining("hunter2") });
  });
});

test("a pool of in-process providers names one that it lacks", async () => {
  const pool = inProcessPool(new Map([[BUILT_IN_PROVIDER, builtIn]]));
  expect(await pool.open(BUILT_IN_PROVIDER)).toBe(provider);
  await expect(pool.schema(impliedProvider("aws"))).rejects.toThrow("hashicorp/aws");
});
