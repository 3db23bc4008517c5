import { parseTarget } from "@terrace/addrs";
import { loadConfiguration, loaderFromFiles } from "@terrace/config";
import { placeOf } from "@terrace/diagnostics";
import { explanationToJson } from "@terrace/plan";
import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { blockGraph } from "../src/index.ts";
import { withFields } from "./fake-provider.js";
import { applied, CREATE_FIRST, Project, succeeded, summaries, thing } from "./project.js";

/** Each chain as its kind, and then the place and subject of each step. */
async function chains(project, address, request) {
  const { explanation } = succeeded(await project.explain(address, request));
  return explanation.chains.map(({ kind, steps }) => [
    kind,
    ...steps.map(({ subject, range }) => `${placeOf(range)} ${subject}`),
  ]);
}

test("an unknown is followed through a module's input, a local and an output, and past what is known", async () => {
  const project = new Project({
    "main.tf": `${thing("net")}${thing("other")}module "m" {;source = "./m";in = { known = fake_thing.other.name, late = fake_thing.net.id, also = fake_thing.other.id };}\n${thing("user", "input = true ? module.m.out : fake_thing.other.id")}`,
    "m/main.tf":
      'variable "in" {};locals { label = upper("${var.in.known}${var.in.late}") };output "out" { value = local.label }',
  });
  expect(await chains(project, "fake_thing.user.input")).toEqual([
    [
      "unknown",
      "main.tf:13 fake_thing.user.input",
      "m/main.tf:3 module.m.output.out",
      "m/main.tf:2 module.m.local.label",
      "main.tf:9 module.m.var.in",
      "main.tf:1 fake_thing.net.id",
    ],
  ]);
});

test("an unknown is followed through each.value, and ends at an impure function", async () => {
  const project = new Project('resource "fake_thing" "a" {;for_each = { k = timestamp() };name = each.value;}');
  expect(await chains(project, 'fake_thing.a["k"].name')).toEqual([
    ["unknown", 'main.tf:3 fake_thing.a["k"].name', "main.tf:2 each.value", "main.tf:2 timestamp()"],
  ]);
});

test("a replacement is followed through another resource to the variable, and shows no value", async () => {
  const project = new Project(
    `variable "v" { sensitive = true }\n${thing("a", "input = var.v")}${thing("b", "triggers_replace = fake_thing.a.input")}`,
  );
  project.variables = { v: "hush-one" };
  await project.converge();
  project.variables = { v: "hush-two" };
  expect(await chains(project, "fake_thing.b")).toEqual([
    ["replaced", "main.tf:8 fake_thing.b.triggers_replace", "main.tf:4 fake_thing.a.input", "main.tf:1 var.v"],
  ]);
  expect(explanationToJson((await project.explain("fake_thing.b")).explanation)).not.toContain("hush");
});

test("a forced create_before_destroy leads back to the block that sets it", async () => {
  const files = (version) =>
    thing("a", `triggers_replace = ${version}`) + thing("b", "input = fake_thing.a.id", CREATE_FIRST);
  const project = (await applied(files(1))).write(files(2));
  expect(await chains(project, "fake_thing.a")).toEqual([
    ["replaced", "main.tf:3 fake_thing.a.triggers_replace"],
    ["create-before-destroy", "main.tf:5 fake_thing.b", "main.tf:7 fake_thing.b"],
  ]);
});

test("drift, deletions and idle instances are told apart", async () => {
  const project = await applied(thing("a", 'input = "x"') + thing("b") + thing("c"));
  project.fake.objects.set("a#1", withFields(project.fake.objects.get("a#1"), { input: Value.string("y") }));
  project.write(thing("a", 'input = "x"') + thing("b"));
  const first = async (address) => (await project.explain(address)).explanation.chains[0];
  expect((await first("fake_thing.a")).steps[0].text).toBe("was changed outside, and is set back");
  expect((await first("fake_thing.b")).kind).toBe("unchanged");
  expect((await first("fake_thing.c")).headline).toBe(
    "fake_thing.c is destroyed, because its block is no longer in the configuration.",
  );
});

test("a late read and a deferral name what they wait for", async () => {
  const project = new Project(
    `${thing("a")}data "fake_thing" "d" { name = fake_thing.a.name }\n${thing("many", "count = length(fake_thing.a.id)")}${thing("after", "depends_on = [fake_thing.many]")}`,
  );
  const request = { allowDeferral: true };
  expect(await chains(project, "data.fake_thing.d", request)).toEqual([
    ["read-late", "main.tf:4 data.fake_thing.d", "main.tf:1 fake_thing.a"],
  ]);
  expect(await chains(project, "fake_thing.after", request)).toEqual([
    ["deferred", "main.tf:11 fake_thing.after", "main.tf:7 the count of fake_thing.many", "main.tf:1 fake_thing.a.id"],
  ]);
});

test.each([
  ["fake_thing.servr", "Nothing to explain", '"fake_thing.server"'],
  ["fake_thing.server.inptu", "Unsupported attribute", '"input"'],
  ["1 +", "Invalid address", "such as"],
])("%s is refused", async (address, summary, advice) => {
  const result = await new Project(thing("server")).explain(address);
  expect(summaries(result)).toEqual([summary]);
  expect(result.diagnostics[0].detail).toContain(advice);
});

test("the block graph leaves out implied edges, and a focus keeps direct neighbours", async () => {
  const text =
    thing("a") +
    thing("b", "input = fake_thing.a.id") +
    thing("c", "input = local.both") +
    thing("d", "input = fake_thing.c.id");
  const loader = loaderFromFiles({ "main.tf": `${text}locals { both = [fake_thing.a.id, fake_thing.b.id] }` });
  const { tree } = await loadConfiguration({ loader, given: new Map(), workspace: "default" });
  const needs = (focus) =>
    blockGraph(tree, focus).blocks.map((block) => [block.name, ...block.needs].join(" ").replaceAll("fake_thing.", ""));
  expect(needs()).toEqual(["a", "b a", "c b", "d c"]);
  expect(needs(parseTarget("fake_thing.b"))).toEqual(["a", "b a", "c b"]);
});
