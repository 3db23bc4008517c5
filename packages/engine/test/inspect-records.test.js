import { decodeState } from "@terrace/state";
import { expect, test } from "vitest";
import { inspect } from "../src/index.ts";
import { applied, Project } from "./project.js";

const stateOf = (...resources) =>
  decodeState(
    JSON.stringify({
      version: 4,
      serial: 1,
      lineage: "x",
      resources: resources.map(([address, attributes, secret = []]) => ({
        mode: address.startsWith("data.") ? "data" : "managed",
        type: address.split(".").at(-2),
        name: address.split(".").at(-1),
        provider: 'provider["registry.terraform.io/hashicorp/t"]',
        instances: [
          { schema_version: 0, attributes, sensitive_attributes: secret.map((value) => [{ type: "get_attr", value }]) },
        ],
      })),
    }),
    "state",
  );

test("a stored set gives keys, unless the data source now asks something else", async () => {
  const state = stateOf(["data.t.zones", { region: "east", names: ["b", "a"] }]);
  const files = {
    "main.tf":
      'variable "region" {}\ndata "t" "zones" { region = var.region }\nresource "t" "a" { for_each = data.t.zones.names }',
  };
  const keys = async (region) =>
    (await inspect(files, { state, variables: { region } })).resources.map(({ address }) => address);
  expect(await keys("east")).toEqual(["data.t.zones", 't.a["a"]', 't.a["b"]']);
  expect(await keys("west")).toEqual(["data.t.zones", "t.a[*]"]);
});

test("what is written wins, and the state gives the rest", async () => {
  const state = stateOf(["t.a", { id: "i", name: "old", zone: "z", gone: "old", disk: [{ size: 1, id: "d" }] }]);
  const text = `variable "none" {}
    resource "t" "a" {\n name = "new"\n zone = null\n gone = var.none\n disk { size = 2 }\n}
    resource "t" "absent" {}
    locals { it = [t.a.id, t.a.name, t.a.zone, t.a.disk[0].size, t.a.disk[0].id, t.a.gone, t.absent.id] }`;
  expect((await inspect({ "main.tf": text }, { state })).locals[0]).toMatchObject({
    value: ["i", "new", "z", 2, "d", null, null],
    unknown: [false, false, false, false, false, true, true],
  });
});

test("a secret in a state stays one, whether it is listed there or only named like one", async () => {
  const state = stateOf(
    ["t.a", { pin: "hush1", admin_password: "hush2" }, ["pin"]],
    ["random_password.p", { result: "hush3" }],
  );
  const text = `resource "t" "a" { pin = "hush1" }\nresource "random_password" "p" {}
    locals { it = [t.a.pin, t.a.admin_password, random_password.p.result] }`;
  const found = await inspect({ "main.tf": text }, { state });
  expect([found.locals[0].sensitive, JSON.stringify(found).includes("hush")]).toEqual([[true, true, true], false]);
  const hovers = await Promise.all(
    ['"a"', "pin =", '"hush1"'].map((piece) => found.valueAt("main.tf", text.indexOf(piece) + 1)),
  );
  expect(JSON.stringify(hovers)).not.toContain("hush");
});

test("terraform_data's output is read in its type, and is as secret as its input", async () => {
  const { files, state } = await applied(`resource "terraform_data" "open" { input = toset(["x"]) }
    resource "terraform_data" "closed" { input = sensitive("hush") }
    locals { it = [terraform_data.open.output, terraform_data.closed.output] }`);
  expect((await inspect(files, { state })).locals[0]).toMatchObject({ value: [["x"], null], sensitive: [false, true] });
});

test("a plan gives its variables, and keeps its unknowns", async () => {
  const project = new Project(
    'variable "v" {};resource "terraform_data" "a" { input = var.v };locals { it = [terraform_data.a.input, terraform_data.a.id] }',
  );
  project.variables = { v: "planned" };
  const plan = await project.planned();
  expect((await inspect(project.files, { plan })).locals[0]).toMatchObject({
    value: ["planned", null],
    unknown: [false, true],
  });
  expect((await inspect(project.files, { plan, variables: { v: "now" } })).locals[0].value[0]).toBe("now");
});
