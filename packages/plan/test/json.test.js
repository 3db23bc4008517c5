import { loadConfiguration, loaderFromFiles } from "@terrace/config";
import { defineBlock } from "@terrace/schema";
import { State } from "@terrace/state";
import { mark, SENSITIVE, Type, Value } from "@terrace/values";
import { expect, test } from "vitest";
import { planToJson, stateToJson } from "../src/index.ts";
import { change, planOf, provider } from "./plans.js";

const text = { type: Type.string, optional: true };
const block = defineBlock(
  { id: text, key: { ...text, sensitive: true }, input: { type: Type.dynamic, optional: true } },
  { rule: { nesting: "list", block: defineBlock({ note: text }), minItems: 0, maxItems: 0 } },
);
const schemas = new Map([
  [provider.provider, { provider: defineBlock({ region: text }), resource: () => ({ version: 2, block }) }],
]);
const nested = {
  ...change().address,
  module: [
    { name: "m", key: "k" },
    { name: "n", key: undefined },
  ],
  key: 0,
};

async function shown(plan, files = { "main.tf": "" }) {
  const { tree, diagnostics } = await loadConfiguration({
    loader: loaderFromFiles(files),
    given: new Map(),
    workspace: "default",
  });
  expect(diagnostics).toEqual([]);
  return JSON.parse(planToJson(planOf(plan), tree, schemas));
}

test("a change splits into what is known, unknown and sensitive", async () => {
  const after = Value.object({
    id: Value.unknown(Type.string),
    tags: Value.unknown(Type.map(Type.string)),
    input: Value.tuple([Value.unknown(), mark(Value.string("s"), SENSITIVE)]),
  });
  const json = await shown({
    changes: [change({ address: nested, action: "create-then-delete", after }), change({ action: "delete" })],
  });
  expect(json.resource_changes[0]).toEqual({
    address: 'module.m["k"].module.n.t_thing.a[0]',
    module_address: 'module.m["k"].module.n',
    mode: "managed",
    type: "t_thing",
    name: "a",
    index: 0,
    provider_name: provider.provider,
    change: {
      actions: ["create", "delete"],
      before: null,
      after: { input: [null, "s"] },
      after_unknown: { id: true, tags: true, input: [true, false] },
      before_sensitive: false,
      after_sensitive: { tags: {}, input: [false, true] },
    },
  });
  expect(json.planned_values.root_module).toEqual({
    child_modules: [
      {
        address: 'module.m["k"]',
        child_modules: [
          { address: 'module.m["k"].module.n', resources: [expect.objectContaining({ schema_version: 2 })] },
        ],
      },
    ],
  });
  expect(json).not.toHaveProperty("prior_state");
  expect(json.timestamp).toBe("2024-01-02T03:04:05Z");
});

test("the configuration has constants, references and the provider that each resource ends up with", async () => {
  const { variables, configuration } = await shown(
    { variables: new Map([["given", Value.string("2")]]) },
    {
      "main.tf": `
        variable "given" { default = 1 }
        variable "left" { default = [true] }
        provider "t" {
          alias  = "east"
          region = "e"
        }
        module "m" {
          source    = "./m"
          count     = 1
          providers = { t = t.east }
        }
        resource "t_thing" "a" {
          input = [module.m[0].o.x, var.left[var.given]]
          key   = upper("a")
          rule { note = "n" }
        }`,
      "m/main.tf":
        'terraform {\n required_providers {\n t = { source = "hashicorp/t" }\n }\n}\nresource "t_thing" "b" {}',
    },
  );
  expect(variables).toEqual({ given: { value: "2" }, left: { value: [true] } });
  expect(configuration.root_module.resources[0].expressions).toEqual({
    input: { references: ["module.m[0].o.x", "module.m[0].o", "module.m[0]", "var.left", "var.given"] },
    key: {},
    rule: [{ note: { constant_value: "n" } }],
  });
  expect(configuration.root_module.module_calls.m.module.resources[0].provider_config_key).toBe("t.east");
  expect(configuration.provider_config).toEqual({
    t: { name: "t", full_name: provider.provider },
    "t.east": {
      name: "t",
      full_name: provider.provider,
      alias: "east",
      expressions: { region: { constant_value: "e" } },
    },
  });
});

test("a state's values lose their type wrappers, and its checks name their modules", () => {
  const state = new State();
  expect(stateToJson(state, schemas)).toBe('{"format_version":"1.0"}');
  const object = {
    attributes: '{"input":{"value":1,"type":"number"},"rule":[]}',
    schemaVersion: 2,
    sensitivePaths: [],
    dependencies: [],
  };
  state.put({
    address: change().address,
    provider,
    current: { ...object, tainted: true },
    deposed: new Map([["0000000a", object]]),
  });
  state.checks = [
    {
      kind: "output",
      address: "module.m.output.o",
      status: "fail",
      instances: [{ address: 'module.m["a.b"].output.o', status: "fail", problems: ["No."] }],
    },
  ];
  const { values, checks } = JSON.parse(stateToJson(state, schemas));
  expect(values.root_module.resources).toMatchObject([
    { tainted: true, values: { id: null, input: 1 }, sensitive_values: { key: true, rule: [] } },
    { deposed_key: "0000000a" },
  ]);
  expect(checks).toEqual([
    {
      address: { kind: "output_value", module: "module.m", name: "o", to_display: "module.m.output.o" },
      status: "fail",
      instances: [
        {
          address: { module: 'module.m["a.b"]', to_display: 'module.m["a.b"].output.o' },
          status: "fail",
          problems: [{ message: "No." }],
        },
      ],
    },
  ]);
});

test("a for_each with nothing to say, and the prior state's checks, are left out", async () => {
  const files = { "main.tf": 'resource "terraform_data" "a" { for_each = toset(["k"]) }' };
  const { tree } = await loadConfiguration({ loader: loaderFromFiles(files), given: new Map(), workspace: "default" });
  const priorState = new State();
  priorState.outputs.set("o", { value: Value.string("x"), sensitive: false });
  priorState.checks = [{ kind: "check", address: "check.c", status: "pass", instances: [] }];
  const json = JSON.parse(planToJson(planOf({ priorState }), tree, schemas));
  expect(json.configuration.root_module.resources[0]).not.toHaveProperty("for_each_expression");
  expect(["checks" in json.prior_state, "checks" in JSON.parse(stateToJson(priorState, schemas))]).toEqual([
    false,
    true,
  ]);
});
