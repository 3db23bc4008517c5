import { describe, expect, test } from "vitest";
import { REFUSAL } from "./fake-provider.js";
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

test("provider blocks are checked side by side, and each one's error is reported", async () => {
  const blocks = ["a", "b"].map((name) => `provider "fake" {;alias = "${name}";token = "${name}";};`);
  const project = new Project(blocks.join("") + thing("a", "provider = fake.a") + thing("b", "provider = fake.b"));
  let [running, peak] = [0, 0];
  project.fake.provider.validateProviderConfig = async () => {
    peak = Math.max(peak, ++running);
    await tick();
    running--;
    return { diagnostics: REFUSAL };
  };
  expect(summaries(await project.plan())).toEqual(["Refused", "Refused"]);
  expect(peak).toBe(2);
});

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

/** Makes all calls of a kind last one round each, and gives the names of those that ran in each round. */
async function rounds(project, wanted, operation) {
  const [all, running] = [[], []];
  project.fake.intercept = ({ action, name }, proceed) =>
    action === wanted ? new Promise((resolve) => running.push([name, () => resolve(proceed())])) : proceed();
  let ended = false;
  const result = operation().finally(() => {
    ended = true;
  });
  while (!ended) {
    await tick();
    if (running.length > 0)
      all.push(
        running
          .map(([name]) => name)
          .sort()
          .join(" "),
      );
    for (const [, end] of running.splice(0)) end();
  }
  await result;
  return all;
}

describe("a chain beside lone objects", () => {
  const FILES = [
    ...["a", "b", "c", "d", "e"].map((name) => thing(name)),
    thing("x"),
    thing("y", "input = fake_thing.x.id"),
    thing("z", "input = fake_thing.y.id"),
  ].join("");
  const withParallelism = (project, parallelism) => Object.assign(project, { environment: { parallelism } });

  test("is created first, so that no slot is idle at the end", async () => {
    const project = withParallelism(new Project(FILES), 2);
    expect(await rounds(project, "create", () => project.converge())).toEqual(["a x", "b y", "c d", "e z"]);
  });

  test("is deleted first", async () => {
    const project = withParallelism(await applied(FILES), 2);
    expect(await rounds(project, "delete", () => project.converge({ mode: "destroy" }))).toEqual([
      "a z",
      "b y",
      "c d",
      "e x",
    ]);
  });

  test("is refreshed as soon as a slot is free", async () => {
    const project = withParallelism(await applied(FILES), 2);
    expect((await rounds(project, "read", () => project.planned())).slice(0, 2)).toEqual(["a b", "c x"]);
  });

  test("waits its turn where one runs at a time", async () => {
    const project = withParallelism(new Project(FILES), 1);
    expect((await rounds(project, "create", () => project.converge())).join("")).toBe("abcdexyz");
    expect((await rounds(project, "read", () => project.planned())).join("")).toBe("abcdexyz");
  });

  test("holds back only its own rest when it fails", async () => {
    const project = withParallelism(new Project(FILES), 2);
    project.fake.refuse("create x");
    expect(summaries(await project.attempt())).toEqual(["Refused"]);
    expect(project.fake.ids).toEqual(["a#1", "b#1", "c#1", "d#1", "e#1"]);
  });
});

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
