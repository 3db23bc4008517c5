import { expect, test } from "vitest";
import { entry, withVault } from "./vault.js";

test("nested attributes and private data reach the state, and a write-only value reaches only the provider", async () => {
  const variable = 'variable "secret" { ephemeral = true }\n';
  const box = withVault(variable + entry("a", "secret = var.secret", 'grants = [{ user = "ann" }]'));
  const env = { TF_VAR_secret: "hunter2" };
  const runs = [
    await box.run("plan -out=saved", { env }),
    await box.run("show -json saved"),
    await box.run("apply saved", { env }),
  ];
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(box.read("a.entry")).toBe("hunter2");
  expect(runs.map(({ text }) => text).join() + box.read("terraform.tfstate")).not.toContain("hunter2");
  // Each plan that is carried out adds a "p" to the private data, and each apply an "a".
  expect(box.stored().a).toMatchObject({
    attributes: { id: "some id", secret: null, grants: [{ user: "ann", role: "some role" }] },
    private: btoa("pa"),
  });

  box.write({ "main.tf": entry("a", 'grants = [{ user = "ann" }, { user = "bob", role = "owner" }]') });
  expect((await box.run("apply -auto-approve")).stdout).toContain("0 added, 1 changed, 0 destroyed");
  expect(box.stored().a.private).toBe(btoa("papa"));
  expect(box.stored().a.attributes.grants.map(({ role }) => role)).toEqual(["some role", "owner"]);
});

test.each([
  ["crash", "The result of a change is not known", ["a"]],
  ["lie", "Provider produced inconsistent result after apply", ["a", "b"]],
])("a %s in mid-apply names the provider, and the state keeps what exists", async (fault, summary, names) => {
  const second = entry("b", `fault = "${fault}"`, 'grants = [{ user = vault_entry.a.id, role = "owner" }]');
  const box = withVault(entry("a") + second);
  const { code, stderr } = await box.run("apply -auto-approve -no-color");
  expect([code, Object.keys(box.stored())]).toEqual([1, names]);
  expect(stderr).toContain(summary);
  expect(stderr).toContain("test/vault");
  expect([box.stored().a.status, box.stored().b?.status]).toEqual([undefined, fault === "lie" ? "tainted" : undefined]);
});

test("a provider that hangs at start is named, and the state is left as it was", async () => {
  const box = withVault(entry("a"));
  await box.run("apply -auto-approve");
  const before = box.read("terraform.tfstate");
  const hurry =
    "const wait = setTimeout; setTimeout = (work, ms, ...rest) => wait(work, ms === 60000 ? 300 : ms, ...rest);";
  box.write({ hang: "", "hurry.cjs": hurry });
  const { code, stderr } = await box.run("destroy -auto-approve -no-color", {
    env: { NODE_OPTIONS: "--require ./hurry.cjs" },
  });
  expect([code, box.read("terraform.tfstate"), box.has("a.entry")]).toEqual([1, before, true]);
  expect(stderr).toContain("test/vault");
  expect(stderr).toMatch(/no\s+handshake/);
});
