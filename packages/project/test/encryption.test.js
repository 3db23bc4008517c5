import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { failureOf, folder, logged } from "./folder.js";

const SETTINGS = `
key_provider "pbkdf2" "main" {
  passphrase = var.passphrase
  iterations = 200000
}
method "aes_gcm" "main" { keys = key_provider.pbkdf2.main }
state { method = method.aes_gcm.main }`;
const FILES = {
  "main.tf": 'variable "passphrase" { ephemeral = true }\nresource "terraform_data" "a" { input = lower("MARZIPAN") }',
  "encryption.tf": `terraform {\nencryption {${SETTINGS}\n}\n}`,
};
const variables = { passphrase: "a long enough passphrase" };

const inTheClear = ({ directory, path, read }) =>
  readdirSync(directory, { recursive: true }).filter(
    (name) => statSync(path(name)).isFile() && read(name).includes("marzipan"),
  );

test("no file has a secret: not the journal, the backup or a plan", async () => {
  const box = await folder(FILES, { variables });
  const { plan } = await box.project.plan({ out: "saved" });
  let during;
  const onEvent = ({ type }) => {
    if (type === "apply_complete") during = [box.leftovers(), inTheClear(box)];
  };
  await box.project.apply({ plan, onEvent });
  await box.project.state.taint("terraform_data.a");
  expect(during).toEqual([expect.arrayContaining([".terraform.tfstate.journal"]), []]);
  expect([box.has("terraform.tfstate.backup"), inTheClear(box), Buffer.from(plan.save()).includes("marzipan")]).toEqual(
    [true, [], false],
  );
});

test("the rescued state is encrypted, and can be pushed", async () => {
  const box = await folder(FILES, { variables });
  const onEvent = ({ type }) => {
    if (type !== "apply_complete") return;
    rmSync(box.path("terraform.tfstate"));
    mkdirSync(box.path("terraform.tfstate"));
  };
  await failureOf(box.project.apply({ onEvent }));
  expect(inTheClear(box)).toEqual([]);
  for (const name of ["terraform.tfstate", ".terraform.tfstate.journal"]) rmSync(box.path(name), { recursive: true });
  await box.project.state.push(box.read("errored.tfstate"));
  expect(await box.names()).toEqual(["a"]);
});

test("without its settings an encrypted state is refused, and never taken for none", async () => {
  const box = await folder(FILES, { variables });
  await box.project.apply();
  const before = box.read("terraform.tfstate");
  rmSync(box.path("encryption.tf"));
  expect((await failureOf(box.project.apply())).message).toContain("is encrypted");
  const { state } = await box.open({ variables, environment: { TF_ENCRYPTION: SETTINGS } });
  expect([(await state.list()).addresses, box.read("terraform.tfstate")]).toEqual([["terraform_data.a"], before]);
});

test.each([
  ['passphrase = "marzipan" oops'],
  ["passphrase = marzipan"],
  ['passphrase = "marzipan"'],
  ['passphrase = base64decode("marzipan!")'],
])("no error shows a passphrase: %s", async (line) => {
  const settings = SETTINGS.replace("passphrase = var.passphrase", line);
  const inFile = await folder({ "main.tf": `terraform {\nencryption {${settings}\n}\n}` });
  const inEnvironment = await folder("locals {}", { environment: { TF_ENCRYPTION: settings } });
  for (const { project } of [inFile, inEnvironment])
    expect(logged(await failureOf(project.plan()))).not.toContain("marzipan");
});

test("a blank TF_ENCRYPTION is none", async () => {
  const { project, read } = await folder('resource "terraform_data" "a" {}', { environment: { TF_ENCRYPTION: " \n" } });
  await project.apply();
  expect(read("terraform.tfstate")).toContain('"name": "a"');
});
