import { expect, test } from "vitest";
import { audit, entry, search, trigger, withVault } from "./vault.js";

const eventsIn = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a plan shows an action, and its saved file invokes it with the object that was made", async () => {
  const box = withVault(
    audit("log", 'note = "made ${vault_entry.a.id}\\u001b[2J"') + entry("a", trigger("after_create", "log")),
  );
  const planned = await box.run("plan -out=saved -detailed-exitcode");
  expect(planned.code).toBe(2);
  expect(planned.stdout).toContain(`
    # Actions to be invoked after this change in order:
    action "vault_audit" "log" {
        config {
            note = (known after apply)
        }
    }

Plan: 1 to add, 0 to change, 0 to destroy. Actions: 1 to invoke.`);
  expect((await box.run("show -summary saved")).stdout).toMatch(
    /\+ vault_entry\.a\n +> action\.vault_audit\.log +after_create\n/,
  );
  // A release that knows no actions reads only format 1.
  expect(box.read("saved")).toMatch(/^terrace-plan 2 /);
  expect(box.has("audit")).toBe(false);

  const { stdout } = await box.run("apply saved");
  expect(stdout).toContain(
    "Action action.vault_audit.log (triggered by vault_entry.a): noted made some id\\u001b[2J\n",
  );
  expect(stdout).toContain("1 added, 0 changed, 0 destroyed. Actions: 1 invoked.");
  expect(box.read("audit")).toBe("made some id\x1b[2J\n");
  await box.run("plan -out=idle");
  expect(box.read("idle")).toMatch(/^terrace-plan 1 /);
});

test("an ephemeral value reaches a write-only argument, and no plan, output or log", async () => {
  const box = withVault(
    `variable "token" { ephemeral = true }\n${audit("log", "token = var.token", 'fault = "refuse"')}`,
  );
  const env = { TF_VAR_token: "hunter2", TF_LOG_CORE: "trace" };
  const runs = [
    await box.run("plan -invoke=action.vault_audit.log -out=saved", { env }),
    await box.run("show -json saved"),
    await box.run("apply saved", { env }),
  ];
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 1]);
  expect(box.read("audit")).toBe("hunter2\n");
  expect(runs[2].text).toContain('Audit refused: It got "(sensitive value)"');
  expect(runs.map(({ text }) => text).join() + box.read("saved")).not.toContain("hunter2");
});

test.each([
  ["crash", "did not respond"],
  ["silence", "did not say how the action ended"],
])("an action that ends in %s has failed, and its object is not made", async (fault, words) => {
  const box = withVault(audit("log", `fault = "${fault}"`) + entry("a", trigger("before_create", "log")));
  const run = await box.run("apply -auto-approve -json");
  expect(run.code).toBe(1);
  expect(eventsIn(run).find(({ type }) => type === "action_errored").hook.error).toContain(words);
  expect(box.has("a.entry")).toBe(false);
});

test("progress comes while an action runs, and an interrupt stops it and names what was never invoked", async () => {
  const box = withVault(
    audit("slow", 'note = "begun"', 'fault = "wait"') +
      audit("next") +
      entry("a", trigger("after_create", "slow, action.vault_audit.next")),
  );
  const { child, until, done } = box.start("apply -auto-approve");
  await until("noted begun");
  child.kill("SIGINT");
  const { code, text } = await done;
  expect(code).toBe(1);
  expect(text).toContain("action.vault_audit.next, after vault_entry.a");
  expect(box.read("audit")).toBe("begun\n");
  expect(box.stored().a.status).toBeUndefined();
});

test("what a query generates imports what it found, and a second query takes other names", async () => {
  const box = withVault("");
  box.write({ "a.entry": "", "b\x1b.entry": "", "all.tfquery.hcl": search() });
  const { stdout } = await box.run("query -generate-config-out=found.tf");
  expect(stdout).toContain(
    "list.vault_entry.all   name=a         Entry a\nlist.vault_entry.all   name=b\\u001b   Entry b\\u001b\n\n",
  );
  expect(box.has("terraform.tfstate")).toBe(false);
  expect((await box.run("apply -auto-approve")).stdout).toContain("2 imported, 0 added, 0 changed, 0 destroyed.");
  expect((await box.run("query -generate-config-out=found.tf")).stderr).toContain("already exists");
  await box.run("query -generate-config-out=again.tf");
  expect(box.read("again.tf")).toContain('resource "vault_entry" "all_0_" {');
});

test("a search that never ends is cut off at its limit, and one that fails writes nothing", async () => {
  const box = withVault("");
  box.write({ "all.tfquery.hcl": `variable "prefix" {}\n${search("config { prefix = var.prefix }")}` });
  const events = eventsIn(await box.run("query -json -var prefix=endless")).filter(({ type }) =>
    type.startsWith("list_"),
  );
  expect(events[0].list_start).toEqual({
    address: "list.vault_entry.all",
    resource_type: "vault_entry",
    input_config: { prefix: "endless" },
  });
  expect(events.at(-2).list_resource_found.identity).toEqual({ name: "endless99" });
  expect(events.at(-1).list_complete.total).toBe(100);

  box.write({ "forbidden.entry": "" });
  const { code, stderr } = await box.run("query -var prefix=forbidden -generate-config-out=found.tf");
  expect([code, box.has("found.tf")]).toEqual([1, false]);
  expect(stderr).toContain("Search refused");
});

test("only query and validate -query read the query files, and the schema lists what can be searched", async () => {
  const box = withVault("");
  box.write({ "all.tfquery.hcl": search('config { suffix = "a" }') });
  expect((await box.run("validate")).code).toBe(0);
  expect((await box.run("validate -query")).stderr).toContain("all.tfquery.hcl line 3");
  const [schema] = Object.values(JSON.parse((await box.run("providers schema -json")).stdout).provider_schemas);
  expect(Object.keys(schema.list_resource_schemas.vault_entry.block.attributes)).toEqual(["prefix"]);
});
