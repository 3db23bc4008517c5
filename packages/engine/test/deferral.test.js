import { parseResourceInstance, parseTarget } from "@terrace/addrs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nextRound } from "../src/index.ts";
import { actionsOf, applied, Project, succeeded, summaries, thing } from "./project.js";

const DEFER = { allowDeferral: true };
const deferredIn = ({ deferred }) => deferred.map(({ address, reason }) => `${address} ${reason}`);
const seed = (keys, ...lines) => thing("seed", `input = "${keys}"`, ...lines);
const members = (...lines) =>
  `resource "fake_thing" "member" {;for_each = toset(split(",", fake_thing.seed.output));name = each.key;${lines.join(";")};}\n`;

/** Applies round after round, and gives what the rounds did. */
async function inRounds(project, first = {}) {
  const rounds = [];
  for (let request = { ...DEFER, ...first }; ; ) {
    const plan = await project.planned({ ...request, state: project.state });
    succeeded(await project.apply(plan));
    rounds.push(actionsOf(plan));
    if (plan.complete) return rounds;
    expect(rounds.length).toBeLessThan(10);
    request = nextRound(request, plan, project.state);
  }
}

test("without the option, the error shows the chain and suggests it", async () => {
  const result = await new Project(seed("a") + members()).plan();
  expect(summaries(result)).toEqual(["Invalid for_each argument"]);
  expect(result.diagnostics[0].detail).toMatch(
    /for_each uses fake_thing.seed.output, through toset\(\), split\(\) \(main.tf:6\)[\s\S]*-allow-deferral/,
  );
});

test("what depends on a deferred block is deferred, and the rest is planned", async () => {
  const project = new Project(
    `${seed("a,b")}${members()}${thing("user", "input = length(fake_thing.member)")}${thing("apart")}output "n" { value = fake_thing.user.output }`,
  );
  const plan = await project.planned(DEFER);
  expect(actionsOf(plan)).toEqual(["create fake_thing.apart", "create fake_thing.seed"]);
  expect(deferredIn(plan)).toEqual(["fake_thing.member[*] instance_count_unknown", "fake_thing.user deferred_prereq"]);
  expect([plan.complete, plan.outputs]).toEqual([false, []]);
  expect(await inRounds(project)).toHaveLength(2);
  expect(project.outputs).toEqual({ n: '"2"' });
});

test("nothing is deleted under an unknown expansion, nor anything that it had stored", async () => {
  const project = new Project(seed("a,b") + thing("old") + members("depends_on = [fake_thing.old]"));
  await inRounds(project);
  const plan = await project.write(seed("b,c") + members()).planned(DEFER);
  expect(actionsOf(plan)).toEqual(["update fake_thing.seed"]);
  expect(deferredIn(plan)).toEqual(["fake_thing.member[*] instance_count_unknown", "fake_thing.old deferred_prereq"]);
  project.fake.log = [];
  await inRounds(project);
  expect(project.fake.log.filter((line) => line.startsWith("delete"))).toEqual(["delete a#1", "delete old#1"]);
});

test("a module with unknown keys defers all inside it", async () => {
  const project = new Project({
    "main.tf": `${seed("x,y")}module "m" {;source = "./m";for_each = toset(split(",", fake_thing.seed.output));}`,
    "m/main.tf": thing("inner"),
  });
  expect(deferredIn(await project.planned(DEFER))).toEqual(["module.m[*].fake_thing.inner instance_count_unknown"]);
  expect((await inRounds(project))[1]).toEqual([
    'create module.m["x"].fake_thing.inner',
    'create module.m["y"].fake_thing.inner',
  ]);
});

test("a provider with an unknown setting is not configured until it is known", async () => {
  const project = new Project(
    `resource "terraform_data" "token" { input = "t" }\nprovider "fake" { token = terraform_data.token.output }\n${thing("a")}`,
  );
  expect(deferredIn(await project.planned(DEFER))).toEqual(["fake_thing.a provider_config_unknown"]);
  expect(project.fake.configurations).toEqual([]);
  expect(await inRounds(project)).toEqual([["create terraform_data.token"], ["create fake_thing.a"]]);
});

test("a trigger from an earlier round still fires, and nothing is replaced twice", async () => {
  const trigger = "lifecycle { replace_triggered_by = [fake_thing.seed] }";
  const files = (keys) => seed(keys) + members(trigger) + thing("near", trigger) + thing("asked");
  const project = new Project(files("a"));
  await inRounds(project);
  expect(await inRounds(project.write(files("a,b")), { replace: [parseResourceInstance("fake_thing.asked")] })).toEqual(
    [
      ["delete-then-create fake_thing.asked", "delete-then-create fake_thing.near", "update fake_thing.seed"],
      ['delete-then-create fake_thing.member["a"]', 'create fake_thing.member["b"]'],
    ],
  );
});

test("an unknown count does not stand in the way of a destroy", async () => {
  const project = await applied(thing("a"));
  await project.write(thing("a") + seed("x") + members()).converge({ mode: "destroy" });
  expect(project.fake.ids).toEqual([]);
});

// Each block's keys come from a literal, or from the result of an earlier block.
const blocks = fc.array(
  fc.record({ from: fc.option(fc.nat(9), { freq: 3 }), keys: fc.subarray(["a", "b", "c"]), inModule: fc.boolean() }),
  { minLength: 2, maxLength: 4 },
);
const addressOf = ({ inModule }, index) => `${inModule ? "module" : "fake_thing"}.b${index}`;

function filesOf(list) {
  const declarations = list.map((block, index) => {
    const source = block.from === null || index === 0 ? undefined : block.from % index;
    const keys =
      source === undefined
        ? JSON.stringify(block.keys)
        : `compact(flatten([for one in ${addressOf(list[source], source)} : split(",", one.output)]))`;
    const header = block.inModule ? `module "b${index}" {;source = "./m"` : `resource "fake_thing" "b${index}" {`;
    return `${header};for_each = toset(${keys});name = "b${index}-\${each.key}";input = "${block.keys.join()}";}\n`;
  });
  const module =
    'variable "name" {};variable "input" {};resource "fake_thing" "it" {;name = var.name;input = var.input;};output "output" { value = fake_thing.it.output }';
  return { "main.tf": declarations.join(""), "m/main.tf": module };
}

test("rounds end in the same state as applying by hand with -target", () =>
  fc.assert(
    fc.asyncProperty(fc.array(blocks, { minLength: 1, maxLength: 2 }), async (versions) => {
      const [rounds, byHand] = [new Project(), new Project()];
      for (const list of versions) {
        await inRounds(rounds.write(filesOf(list)));
        byHand.write(filesOf(list));
        for (const [index, block] of list.entries())
          await byHand.converge({ targets: [parseTarget(addressOf(block, index))] });
        await byHand.converge();
        expect(Object.fromEntries(rounds.state.instances)).toEqual(Object.fromEntries(byHand.state.instances));
        expect(rounds.fake.ids).toEqual(byHand.fake.ids);
      }
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 4) },
  ));
