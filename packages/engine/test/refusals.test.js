import { BUILT_IN_PROVIDER, parseResourceInstance, parseTarget } from "@terrace/addrs";
import { loadConfiguration, loaderFromFiles } from "@terrace/config";
import { builtInProvider, inProcessPool } from "@terrace/providers";
import { State } from "@terrace/state";
import { toPlain, Value } from "@terrace/values";
import { expect, test } from "vitest";
import { apply, blockGraph, importObject, plan, validate } from "../src/index.ts";
import { actionsOf, summaries } from "./project.js";

const ONE = { "main.tf": 'resource "terraform_data" "a" {}' };
const [target, instance] = [parseTarget("terraform_data.a"), parseResourceInstance("terraform_data.a")];

/** As a careless caller does, it does not look at the loader's diagnostics. */
async function load(files, values = {}) {
  const given = new Map(Object.entries(values).map(([name, text]) => [name, { origin: "flag", text }]));
  const { tree } = await loadConfiguration({ loader: loaderFromFiles(files), given, workspace: "default" });
  return { tree, workspace: "default", providers: inProcessPool(new Map([[BUILT_IN_PROVIDER, builtInProvider()]])) };
}

async function deployed(environment, request) {
  return (await apply(environment, await plan(environment, { state: new State(), ...request }))).state;
}

async function refusal(environment, request) {
  const result = await plan(environment, { state: await deployed(await load(ONE)), ...request });
  expect(result.plan).toBeUndefined();
  return result.diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`).join("\n");
}

test("a tree that failed to load is refused by every operation", async () => {
  const sound = await load(ONE);
  const broken = await load({ "main.tf": `locals {\n${ONE["main.tf"]}` });
  const errors = broken.tree.errors.map(({ summary }) => summary);
  expect(errors).not.toEqual([]);
  const state = new State();
  const results = [
    { diagnostics: await validate(broken) },
    await plan(broken, { state, mode: "destroy" }),
    await apply(broken, await plan(sound, { state })),
    await importObject(broken, { state, inputs: new Map(), address: instance, id: "x" }),
    blockGraph(broken.tree),
  ];
  expect(results.map(summaries)).toEqual(results.map(() => errors));
});

test("a root module with no files can only be destroyed", async () => {
  const empty = await load({ "infra/main.tf": ONE["main.tf"] });
  expect(await refusal(empty)).toContain("No configuration files");
  const destroyed = await plan(empty, { state: await deployed(await load(ONE)), mode: "destroy" });
  expect(actionsOf(destroyed.plan)).toEqual(["delete terraform_data.a"]);
});

test.each([
  [{ mode: "refresh_only" }, 'Did you mean "refresh-only"?'],
  [{ mode: "destroy", target: [target] }, 'Did you mean "targets"?'],
  [{ mode: "destroy", targets: ["terraform_data.a"] }, "parseTarget"],
  [{ mode: "destroy", targets: target }, "parseTarget"],
  [{ mode: "destroy", targets: [target], excludes: [target] }, "not both"],
  [{ mode: "destroy", replace: [instance] }, "cannot replace"],
  [{ mode: "destroy", stateOnly: true }, "kept to the state"],
  [{ mode: "refresh-only", refresh: false }, "cannot skip the refresh"],
  [{ replace: [parseResourceInstance("data.terraform_remote_state.a")] }, "Only a managed resource"],
])("the request %j is refused", async (request, reason) => {
  expect(await refusal(await load(ONE), request)).toContain(reason);
});

test.each([
  [{ parallelism: 0 }, "Invalid parallelism"],
  [{ parallelism: 0.5 }, "Invalid parallelism"],
  [{ parallelism: Number.NaN }, "Invalid parallelism"],
  [{ paralelism: 1 }, 'Did you mean "parallelism"?'],
])("an environment with %j is refused", async (fields, reason) => {
  expect(await refusal({ ...(await load(ONE)), ...fields })).toContain(reason);
});

test("an apply refuses an option that only a plan takes, and an environment may hold a caller's own things", async () => {
  const environment = { ...(await load(ONE)), logger: console };
  const planned = await plan(environment, { state: new State() });
  const { state, ...result } = await apply(environment, { plan: planned.plan, targets: [target] });
  expect([summaries(result), state.instances.size]).toEqual([["Unknown option"], 0]);
});

const STAGED = { "main.tf": 'variable "stage" { default = "dev" }\noutput "stage" { value = var.stage }' };
const inputs = (stage) => new Map([["stage", { value: Value.string(stage) }]]);

test.each([
  [{}, "prod"],
  [{ inputs: new Map() }, "prod"],
  [{ inputs: inputs("test") }, "test"],
])("with %j, a variable that the loader was given is %s", async (request, stage) => {
  expect(toPlain((await deployed(await load(STAGED, { stage: "prod" }), request)).outputs.get("stage").value)).toBe(
    stage,
  );
});

test("a value for a variable that is not declared is refused", async () => {
  expect(await refusal(await load(STAGED, { stag: "prod" }))).toContain('Did you mean "stage"?');
});

test("a variable that chose a module has one value, in the plan and in its apply", async () => {
  const files = {
    "main.tf": 'variable "stage" {}\nmodule "m" { source = "./${var.stage}" }',
    "dev/main.tf": "",
    "prod/main.tf": "",
  };
  const [prod, dev] = [await load(files, { stage: "prod" }), await load(files, { stage: "dev" })];
  expect(await refusal(prod, { inputs: inputs("dev") })).toContain("Conflicting values");
  expect(summaries(await apply(prod, await plan(dev, { state: new State() })))).toEqual([
    "Conflicting values for a variable",
  ]);
});

test("an apply that is given no plan says so", async () => {
  await expect(apply({}, { plan: undefined })).rejects.toThrow("No plan to apply");
});
