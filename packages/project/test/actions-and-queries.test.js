import { parseJson } from "@terrace/values";
import { expect, test } from "vitest";
import { audit, search, trigger, withVault } from "../../../apps/cli/test/vault.js";
import { differencesBetween } from "../src/compare/differences.ts";
import { KnownSecrets } from "../src/compare/known-secrets.ts";
import { openProject } from "../src/index.ts";
import { openMockedModule } from "../src/testing/mocked-module.ts";

const optionsFor = (box) => ({
  directory: box.path("."),
  environment: { PATH: process.env.PATH, HOME: box.path(".") },
});

test("a program plans and applies an invocation and runs a query, with events that are plain data", async () => {
  const box = withVault(audit("log", 'note = sensitive("hunter2")'));
  box.write({ "a.entry": "", "all.tfquery.hcl": search() });
  const events = [];
  const project = await openProject({ ...optionsFor(box), onEvent: (event) => events.push(event) });
  const { plan } = await project.plan({ invoke: "action.vault_audit.log" });
  expect(plan.invocations).toMatchObject([
    { address: "action.vault_audit.log", trigger: undefined, sensitive: { note: true } },
  ]);
  await expect(project.apply({ plan, invoke: "action.vault_audit.log" })).rejects.toThrow("A plan is used as it is");
  expect((await project.apply({ plan })).counts.invoke).toBe(1);
  expect(box.read("audit")).toBe("hunter2\n");

  const { lists } = await project.query({ generateConfig: true });
  expect(lists).toMatchObject([
    { address: "list.vault_entry.all", found: [{ identity: { name: "a" }, object: { id: "some id" } }] },
  ]);
  expect(lists[0].found[0].generated.import).toContain("to       = vault_entry.all_0");
  expect(events.map(({ type }) => type).filter((type) => /^(action|list)_/.test(type))).toEqual([
    "action_start",
    "action_progress",
    "action_complete",
    "list_start",
    "list_resource_found",
    "list_complete",
  ]);
  expect(JSON.stringify([plan, events])).not.toContain("hunter2");
});

test("a wholly mocked module invokes nothing, also of a provider that only an action uses", async () => {
  const box = withVault(`${audit("log")}resource "terraform_data" "a" {\n${trigger("after_create", "log")}\n}\n`);
  const module = await openMockedModule(optionsFor(box));
  await module.apply();
  expect(box.has("audit")).toBe(false);
  await (await openProject(optionsFor(box))).apply();
  expect(box.has("audit")).toBe(true);
});

test("a comparison finds an invocation that one plan lacks or has with other arguments, and shows no secret", () => {
  const planOf = (...action_invocations) => parseJson(JSON.stringify({ action_invocations }));
  const lifecycle_action_trigger = {
    triggering_resource_address: "a_b.c",
    action_trigger_event: "AfterCreate",
    action_trigger_block_index: 0,
    actions_list_index: 1,
  };
  const secret = (key) => ({ address: "action.a_b.keyed", config_values: { key }, config_sensitive: { key: true } });
  const plans = [
    planOf({ address: "action.a_b.bare", config_values: { note: null } }, secret("one"), {
      address: "action.a_b.due",
      lifecycle_action_trigger,
    }),
    planOf({ address: "action.a_b.bare" }, secret("two")),
  ];
  expect(differencesBetween(plans, false, new KnownSecrets())).toEqual([
    {
      address: "action.a_b.due (AfterCreate of a_b.c, trigger 0.1)",
      path: "action",
      terrace: "invoke",
      other: "no-op",
    },
    { address: "action.a_b.keyed", path: "after.key", terrace: "(sensitive value)", other: "(sensitive value)" },
  ]);
});
