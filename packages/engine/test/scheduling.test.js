import { expect, test } from "vitest";
import { applied, idsIn, Project, summaries, thing } from "./project.js";

const tick = () => new Promise((resolve) => setImmediate(resolve));

/** Makes each call take a turn of the event loop, and notes the most that were ever in flight. */
function watch(fake) {
  const peaks = {};
  let running = 0;
  fake.intercept = async ({ action }, proceed) => {
    peaks[action] = Math.max(peaks[action] ?? 0, ++running);
    await tick();
    running--;
    return proceed();
  };
  return peaks;
}

const SHAPES = {
  "instances of one block": thing("a", "count = 24"),
  "separate blocks": Array.from({ length: 24 }, (_, index) => thing(`a${index}`)).join(""),
  "module instances": { "main.tf": 'module "m" {;source = "./m";count = 12;}', "m/main.tf": thing("a") + thing("b") },
};

test.each(Object.keys(SHAPES).flatMap((shape) => [1, 3, undefined].map((limit) => [shape, limit])))(
  "%s use all of a parallelism of %s, and no more",
  async (shape, parallelism) => {
    const project = new Project(SHAPES[shape]);
    project.environment = { parallelism };
    const peaks = watch(project.fake);
    await (await project.converge()).converge({ mode: "destroy" });
    const limit = parallelism ?? 10;
    expect(peaks).toEqual({ plan: limit, create: limit, read: limit, delete: limit });
  },
);

test("an interruption waits for what is running, keeps it, and starts nothing more", async () => {
  const project = new Project(thing("a", "count = 6") + thing("b", "input = fake_thing.a[0].id"));
  const controller = new AbortController();
  project.environment = { parallelism: 2, signal: controller.signal };
  project.fake.intercept = async ({ action }, proceed) => {
    if (action !== "create") return proceed();
    await tick();
    controller.abort();
    return proceed();
  };
  expect(summaries(await project.attempt())).toEqual(["Operation cancelled"]);
  expect([idsIn(project.state), project.fake.ids]).toEqual([
    ["a#1", "a#2"],
    ["a#1", "a#2"],
  ]);
});

test.each(["plan", "journal"])(
  "an interruption while a change waits for its %s keeps it from starting",
  async (wait) => {
    const project = new Project(thing("a"));
    const plan = await project.planned();
    const controller = new AbortController();
    project.environment = { signal: controller.signal };
    if (wait === "plan") project.fake.tamper("plan", () => controller.abort());
    const records = [];
    const result = await project.apply(plan, async ({ kind }) => controller.abort(records.push(kind)));
    expect([summaries(result), project.fake.ids]).toEqual([["Operation cancelled"], []]);
    expect(records).toEqual(wait === "plan" ? [] : ["intent", "abandoned"]);
  },
);

test("an interrupted plan cannot be applied", async () => {
  const project = await applied(thing("a"));
  project.environment = { signal: AbortSignal.abort() };
  const result = await project.plan();
  expect([summaries(result), result.plan?.applyable ?? false]).toEqual([["Operation cancelled"], false]);
});
