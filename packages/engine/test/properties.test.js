import { encodeRecord, Replay } from "@terrace/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { REFUSAL, refusal } from "./fake-provider.js";
import { filesOf, histories } from "./module-trees.js";
import { actionsOf, idsIn, objectsIn, Project, succeeded, summaries } from "./project.js";

const CHANGES = ["create", "update", "delete"];
const faked = (tree, arrange) => filesOf(tree, { type: "fake_thing", arrange });

/** Each run plans and applies several times, so these take a share of the usual number of runs. */
const holds = (name, arbitraries, check) =>
  test(name, () =>
    fc.assert(fc.asyncProperty(...arbitraries, check), { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 8) }),
  );

/** A project that has applied all but the last tree, and has that one written. */
async function beforeLast(trees) {
  const project = new Project();
  for (const tree of trees.slice(0, -1)) await project.write(faked(tree)).converge();
  return project.write(faked(trees.at(-1)));
}

async function expectSettled(project) {
  const plan = await project.planned();
  expect(actionsOf(plan)).toEqual([]);
  expect(plan.outputs.filter(({ action }) => action !== "no-op")).toEqual([]);
  expect([plan.applyable, plan.drift]).toEqual([false, []]);
}

holds("a plan after an apply is empty, and a destroy leaves nothing", [histories(3)], async (trees) => {
  const project = new Project();
  for (const tree of trees) await expectSettled(await project.write(filesOf(tree)).converge());
  await project.converge({ mode: "destroy" });
  expect([project.state.instances.size, project.state.outputs.size]).toEqual([0, 0]);
});

holds(
  "declaration order and scheduling change no plan, state or object",
  [histories(), fc.scheduler(), fc.nat(9), fc.integer({ min: 1, max: 10 })],
  async (trees, scheduler, cut, parallelism) => {
    const [plain, varied] = [new Project(), new Project()];
    varied.environment = { parallelism };
    varied.fake.intercept = (_call, proceed) => scheduler.schedule(Promise.resolve()).then(proceed);
    const outcome = async (project) => {
      const plan = await project.planned();
      succeeded(await project.apply(plan));
      return {
        actions: actionsOf(plan),
        causes: plan.changes.map(({ reason, forcedBy }) => [reason, forcedBy]),
        instances: Object.fromEntries(project.state.instances),
        outputs: project.outputs,
        ids: project.fake.ids,
      };
    };
    for (const tree of trees) {
      varied.write(faked(tree, (list) => [...list.slice(cut), ...list.slice(0, cut)].reverse()));
      expect(await scheduler.waitFor(outcome(varied))).toEqual(await outcome(plain.write(faked(tree))));
    }
  },
);

holds(
  "an object is made only from living objects, and a destroy removes users first",
  [histories(), fc.scheduler()],
  async (trees, scheduler) => {
    const project = await beforeLast(trees);
    const { fake } = project;
    const uses = (object) =>
      ["input", "triggers_replace"]
        .flatMap((name) => object.entries.get(name).value.split(","))
        .filter((word) => word.includes("#"));
    const faults = [];
    let destroying = false;
    fake.intercept = async ({ action }, proceed) => {
      if (!CHANGES.includes(action)) return proceed();
      await scheduler.schedule(Promise.resolve());
      const reply = proceed();
      const users = destroying ? [...fake.objects.values()] : action === "delete" ? [] : [reply.value];
      faults.push(...users.flatMap(uses).filter((id) => !fake.objects.has(id)));
      return reply;
    };
    await scheduler.waitFor(project.converge());
    destroying = true;
    await scheduler.waitFor(project.converge({ mode: "destroy" }));
    expect([faults, fake.ids]).toEqual([[], []]);
  },
);

holds(
  "after any one operation fails, no object is lost, and the next apply succeeds, also with another edit",
  [histories(), fc.array(fc.tuple(fc.nat(99), fc.boolean(), fc.boolean()), { minLength: 2, maxLength: 2 })],
  async (trees, failures) => {
    const start = await beforeLast(trees);
    const operations = (await start.copy().converge()).fake.log.length;
    fc.pre(operations > 0);
    for (const [which, halfDone, reverts] of failures) {
      const project = start.copy();
      let left = which % operations;
      project.fake.intercept = ({ action, prior }, proceed) => {
        if (!CHANGES.includes(action) || left-- !== 0) return proceed();
        return halfDone && action !== "delete" ? { ...proceed(), diagnostics: REFUSAL } : refusal(prior);
      };
      expect(summaries(await project.attempt())).toEqual(["Refused"]);
      expect(idsIn(project.state)).toEqual(project.fake.ids);
      if (reverts) project.write(faked(trees[0]));
      await expectSettled(await project.converge());
      expect(idsIn(project.state)).toEqual(project.fake.ids);
      expect(objectsIn(project.state).filter(({ tainted }) => tainted)).toEqual([]);
    }
  },
);

holds(
  "at every prefix of the journal, each object is in the replayed state or under an open intent",
  [histories(), fc.scheduler()],
  async (trees, scheduler) => {
    const project = await beforeLast(trees);
    const plan = await project.planned();
    const replay = new Replay(plan.priorState.clone());
    const { fake } = project;
    const [acknowledged, faults] = [new Set(), []];
    const inspect = () => {
      const known = new Set(idsIn(replay.state));
      const unrecorded = fake.ids.filter((id) => !known.has(id));
      faults.push(...unrecorded.filter((id) => acknowledged.has(id)));
      const creating = [...replay.open.values()].filter(({ action }) => action === "create");
      if (unrecorded.length > creating.length) faults.push(`no intent for one of ${unrecorded}`);
    };
    project.environment.onEvent = ({ kind, action, id }) => {
      if (kind === "apply-complete" && action === "create") acknowledged.add(id);
      inspect();
    };
    fake.intercept = async (_call, proceed) => {
      const reply = proceed();
      inspect();
      return reply;
    };
    // A journal keeps its order, however long each write takes.
    let written = Promise.resolve();
    const record = (entry) => {
      written = written.then(async () => {
        await scheduler.schedule(Promise.resolve());
        replay.playLine(encodeRecord(entry));
        inspect();
      });
      return written;
    };
    succeeded(await scheduler.waitFor(project.apply(plan, record)));
    expect([faults, replay.open.size, idsIn(replay.state)]).toEqual([[], 0, fake.ids]);
    expect(idsIn(project.state)).toEqual(fake.ids);
  },
);
