import { chmodSync } from "node:fs";
import { buildSync } from "esbuild";
import { sandbox } from "./sandbox.js";

export const ADDRESS = "example.com/test/vault";
export const PROGRAM = "plugins/terraform-provider-vault";
export const entry = (name, ...lines) =>
  `resource "vault_entry" "${name}" {\nname = "${name}"\n${lines.join("\n")}\n}\n`;
export const audit = (name, ...lines) => `action "vault_audit" "${name}" {\nconfig {\n${lines.join("\n")}\n}\n}\n`;
export const trigger = (event, name) =>
  `lifecycle {\naction_trigger {\nevents = [${event}]\nactions = [action.vault_audit.${name}]\n}\n}`;
export const search = (...lines) => `list "vault_entry" "all" {\nprovider = vault\n${lines.join("\n")}\n}\n`;

let bundled;
function bundle() {
  const entryPoints = [`${import.meta.dirname}/servers/vault-provider.js`];
  const options = { entryPoints, bundle: true, platform: "node", conditions: ["terrace-source"], write: false };
  bundled ??= buildSync(options).outputFiles[0].text;
  return bundled;
}

/** A sandbox whose provider `vault` is our own test provider. */
export function withVault(main) {
  const box = sandbox({
    "main.tf": main,
    "versions.tf": `terraform {\nrequired_providers {\nvault = { source = "${ADDRESS}" }\n}\n}\n`,
    [PROGRAM]: `#!${process.execPath}\n${bundle()}`,
  });
  chmodSync(box.path(PROGRAM), 0o755);
  box.write({
    ".terraformrc": `provider_installation {\ndev_overrides {\n"${ADDRESS}" = "${box.path("plugins")}"\n}\n}\n`,
  });
  const stored = () =>
    Object.fromEntries(
      JSON.parse(box.read("terraform.tfstate")).resources.map(({ name, instances }) => [name, instances[0]]),
    );
  return { ...box, stored };
}
