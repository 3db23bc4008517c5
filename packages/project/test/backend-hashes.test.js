// A setting too many, too few or of another type changes the hash, and Terraform then asks for a new `init`.
import { backendKind } from "@terrace/backends";
import { parseJson, valueFromJson } from "@terrace/values";
import { expect, test } from "vitest";
import { hashOfBlock } from "../src/state/backend-record.ts";

const exec = { api_version: "v1", command: "true", args: ["a"], env: { A: "b" } };
const conformed = (type, settings) => backendKind(type).conform(valueFromJson(parseJson(JSON.stringify(settings))));

test.each([
  ["azurerm", { key: "sameterraform", snapshot: false }, 3156531849],
  ["gcs", { prefix: "sameterraform", impersonate_service_account_delegates: ["a"] }, 3382957547],
  ["consul", { path: "sameterraform", gzip: true }, 558436119],
  ["kubernetes", { secret_suffix: "probe" }, 1304963838],
  ["kubernetes", { secret_suffix: "h", labels: { team: "a" }, config_paths: ["absent"], exec }, 2706568053],
])("%s with %j has the hash that Terraform 1.15.5 records", (type, settings, hash) => {
  expect(hashOfBlock(type, conformed(type, settings))).toBe(hash);
});

test("a block that OpenTofu recorded as a list is read as the block", () => {
  expect(conformed("kubernetes", { exec: [] })).toEqual(conformed("kubernetes", {}));
  expect(conformed("kubernetes", { exec: [exec] })).toEqual(conformed("kubernetes", { exec }));
});
