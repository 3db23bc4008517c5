import { BUILT_IN_PROVIDER } from "@terrace/addrs";
import { builtInProvider } from "@terrace/providers";
import { describe, expect, test } from "vitest";
import { changeGraph } from "../src/order/apply-graph.ts";
import { Program } from "../src/program/program.ts";
import { actionsOf, applied, CREATE_FIRST, Project, succeeded, summaries } from "./project.js";

/** A `fake_thing` whose name tells its instance. */
const named = (block, suffix, ...lines) =>
  `resource "fake_thing" "${block}" {;name = "${block}${suffix}";${lines.join(";")};};`;
const counted = (block, ...lines) => named(block, "${count.index}", "count = 2", ...lines);
const inSite = (block, ...lines) => named(block, "-${var.site}", ...lines);
const sites = (body, call = "") => ({
  "main.tf": `module "site" {;source = "./site";for_each = toset(["x", "y"]);site = each.key;${call};}`,
  "site/main.tf": `variable "site" {};${body}`,
});

async function survivors(project, refused, request) {
  project.fake.refuse(refused);
  expect(summaries(await project.attempt(request))).toEqual(["Refused"]);
  return project.fake.ids.map((id) => id.split("#")[0]);
}

describe("when a[1] cannot be created", () => {
  test.each([
    ["a literal key", named("b", "", "input = fake_thing.a[0].id")],
    ["a literal key in depends_on", named("b", "", "depends_on = [fake_thing.a[0]]")],
    ["a literal key in a local", `locals { first = fake_thing.a[0].id };${named("b", "", "input = local.first")}`],
    ["a literal key in count", named("b", "", 'count = fake_thing.a[0].name == "a0" ? 1 : 0')],
  ])("%s to a[0] is not held back", async (_name, user) => {
    expect(await survivors(new Project(counted("a") + user), "create a1")).toEqual(["a0", "b"]);
  });

  test.each(["fake_thing.a[1].id", "fake_thing.a[0 + 0].id", "fake_thing.a[*].id", "length(fake_thing.a)"])(
    "%s is held back",
    async (expression) => {
      const project = new Project(counted("a") + named("b", "", `input = jsonencode(${expression})`));
      expect(await survivors(project, "create a1")).toEqual(["a0"]);
    },
  );

  test("a literal key to an instance that does not change waits for the whole block", async () => {
    const project = await applied(named("a", "${count.index}", "count = 1"));
    project.write(counted("a") + named("b", "", "input = fake_thing.a[0].id"));
    expect(await survivors(project, "create a1")).toEqual(["a0"]);
  });
});

describe("in a repeated module", () => {
  const chain = inSite("a") + inSite("b", "input = fake_thing.a.id");

  test("a failed create holds back only its own instance of the module", async () => {
    expect(await survivors(new Project(sites(chain)), "create a-x")).toEqual(["a-y", "b-y"]);
  });

  test("a failed delete does too", async () => {
    expect(await survivors(await applied(sites(chain)), "delete b-x", { mode: "destroy" })).toEqual(["a-x", "b-x"]);
  });

  test("order passes through a resource that does not change", async () => {
    const body = (version) =>
      inSite("a", `input = ${version}`) +
      inSite("b", "depends_on = [fake_thing.a]") +
      inSite("c", `input = ${version}`, "depends_on = [fake_thing.b]");
    const project = (await applied(sites(body(1)))).write(sites(body(2)));
    await survivors(project, "update a-x");
    expect(project.fake.log).toEqual(["update a-y#1", "update c-y#1"]);
  });

  test("a key that one instance of the module lacks is an error there, which try catches", async () => {
    const body =
      named("a", "-${var.site}${count.index}", 'count = var.site == "x" ? 2 : 1') +
      inSite("b", 'input = try(fake_thing.a[1].id, "none")');
    const { objects } = (await applied(sites(body))).fake;
    expect(["b-x#1", "b-y#1"].map((id) => objects.get(id).entries.get("input").value)).toEqual(["a-x1#1", "none"]);
  });

  test("where the call reads its own outputs, an object outlives its users in the other instances", async () => {
    const body = `variable "peer" {};${inSite("a")}${inSite("b", "input = var.peer")}output "id" { value = fake_thing.a.id }`;
    const project = await applied(sites(body, 'peer = module.site["y"].id'));
    expect(await survivors(project, "delete b-x", { mode: "destroy" })).toEqual(["a-x", "a-y", "b-x"]);
  });

  test("ten times the instances give ten times the graph", async () => {
    const sizeAt = async (count) => {
      const body =
        'resource "terraform_data" "a" {;count = 2;triggers_replace = var.v;};resource "terraform_data" "b" { triggers_replace = [terraform_data.a[0].id, terraform_data.a[*].id, var.all] }';
      const files = (version) => ({
        "main.tf": `resource "terraform_data" "all" {;count = ${count};triggers_replace = ${version};};module "m" {;source = "./m";count = ${count};v = ${version};all = terraform_data.all[count.index].id;}`,
        "m/main.tf": `variable "v" {};variable "all" {};${body}`,
      });
      const project = (await applied(files(1))).write(files(2));
      const plan = await project.planned();
      const schemas = new Map([[BUILT_IN_PROVIDER, builtInProvider().schema]]);
      const { graph } = changeGraph(new Program((await project.loaded).tree, schemas, plan.priorState), plan);
      return [...graph.nodes].reduce((size, node) => size + 1 + graph.edgesFrom(node).length, 0);
    };
    expect(await sizeAt(100)).toBeLessThanOrEqual(10 * (await sizeAt(10)));
  });
});

describe("instances of one block", () => {
  test("wait for the one that their depends_on names", async () => {
    expect(await survivors(new Project(counted("a", "depends_on = [fake_thing.a[0]]")), "create a0")).toEqual([]);
  });

  test("that name each other are a cycle, found by the plan", async () => {
    const project = new Project(counted("a", "depends_on = [fake_thing.a[0], fake_thing.a[1]]"));
    expect(summaries(await project.plan())).toEqual(["Cycle: fake_thing.a[0], fake_thing.a[1]"]);
  });

  test("lose their old objects one by one, whatever becomes of the others", async () => {
    const files = (version) => counted("a", `triggers_replace = ${version}`, CREATE_FIRST);
    const project = (await applied(files(1))).write(files(2));
    await survivors(project, "create a1");
    expect(project.fake.ids).toEqual(["a0#2", "a1#1"]);
  });

  test("are changed though an unchanged one breaks its condition", async () => {
    const rule =
      'lifecycle {;postcondition {;condition = count.index == 1 || fake_thing.gate.output == "open";error_message = "Shut.";};}';
    const files = (gate, count) =>
      named("gate", "", `input = "${gate}"`) + named("a", "${count.index}", `count = ${count}`, rule);
    const project = (await applied(files("open", 1))).write(files("shut", 2));
    expect(summaries(await project.attempt())).toEqual(["Resource postcondition failed"]);
    expect(project.fake.ids).toContain("a1#1");
  });
});

test("an update that turns out to change nothing is not announced", async () => {
  const files = (version) =>
    named("a", "", `input = ${version}`) + named("b", "", 'input = fake_thing.a.output == "" ? "x" : "y"');
  const project = (await applied(files(1))).write(files(2));
  const started = [];
  project.environment.onEvent = ({ kind, address }) => kind === "apply-start" && started.push(address.name);
  const plan = await project.planned();
  succeeded(await project.apply(plan));
  expect([actionsOf(plan), started]).toEqual([["update fake_thing.a", "update fake_thing.b"], ["a"]]);
});

test("a dependency of an old create_before_destroy object is not itself made to create first", async () => {
  const project = await applied(named("a", "") + named("b", "", "depends_on = [fake_thing.a]", CREATE_FIRST));
  await project
    .write(named("a", "") + named("c", "", "depends_on = [fake_thing.a]"))
    .converge({ targets: [{ kind: "resource", module: [], mode: "managed", type: "fake_thing", name: "c" }] });
  const plan = await project.write(named("d", "")).planned();
  expect(plan.changes.map(({ address, createBeforeDestroy }) => [address.name, createBeforeDestroy])).toEqual([
    ["a", false],
    ["b", true],
    ["c", false],
    ["d", false],
  ]);
});
