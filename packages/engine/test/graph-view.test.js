import { parseTarget } from "@terrace/addrs";
import { loadConfiguration, loaderFromFiles } from "@terrace/config";
import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { graphView } from "../src/index.ts";

const FILES = {
  "main.tf": `variable "n" {}
    module "net" {\n source = "./net"\n n = var.n\n}
    module "app" {\n source = "./app"\n count = 2\n in = module.net.out\n}
    module "off" {\n source = "./app"\n count = 0\n in = module.app[0].out\n}`,
  "net/main.tf": `variable "n" {}
    resource "t" "vpc" {}
    resource "t" "gate" {\n count = var.n\n x = t.vpc.id\n}
    resource "t" "sub" { x = t.gate[*].id }
    output "out" { value = [t.sub.id, t.vpc.id] }`,
  "app/main.tf": 'variable "in" {}\nresource "t" "web" { x = var.in }\noutput "out" { value = 1 }',
};

async function drawn(request, n, files = FILES) {
  const { tree } = await loadConfiguration({ loader: loaderFromFiles(files), given: new Map(), workspace: "default" });
  const inputs = new Map(n === undefined ? [] : [["n", { value: Value.number(n) }]]);
  const { view, diagnostics } = await graphView({ tree, inputs, workspace: "default", ...request });
  expect(structuredClone(view)).toEqual(view);
  const short = (id) => id.split(".").at(-1);
  return {
    nodes: view.nodes.map(({ id, instances }) => `${short(id)} ${instances}`),
    edges: view.edges.map(({ from, to }) => `${short(from)}>${short(to)}`),
    errors: diagnostics.map(({ summary }) => summary),
  };
}

test("by resource, a block with no instance is left out, and its order is kept", async () => {
  expect(await drawn({ by: "resource" }, 0)).toEqual({
    nodes: ["web 2", "sub 1", "vpc 1"],
    edges: ["web>sub", "sub>vpc"],
    errors: [],
  });
  expect((await drawn({ by: "resource" })).nodes).toContain("gate null");
});

test("by module, each call is a node, and a focus keeps its neighbours", async () => {
  expect(await drawn({ by: "module" }, 0)).toMatchObject({
    nodes: ["app 2", "net 1", "off 0"],
    edges: ["app>net", "off>app"],
  });
  expect((await drawn({ by: "module", focus: parseTarget("module.net") }, 0)).edges).toEqual(["app>net"]);
  expect((await drawn({ by: "resource", focus: parseTarget("t.absent") }, 0)).errors).toEqual(["Nothing to focus on"]);
});

test("a cycle is drawn, and reported", async () => {
  const files = { "main.tf": 'resource "t" "a" { x = t.b.id }\nresource "t" "b" { x = t.a.id }' };
  expect(await drawn({ by: "resource" }, undefined, files)).toMatchObject({
    edges: ["a>b", "b>a"],
    errors: ["Cycle: t.a, t.b"],
  });
});
