import { formatModuleInstance, formatResourceInstance, parseTarget, targetContains } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { withAncestors } from "@terrace/graph";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Program } from "../src/program/program.ts";
import { refusal } from "./fake-provider.js";
import { filesOf, histories } from "./module-trees.js";
import { idsIn, Project, summaries } from "./project.js";

const faked = (tree) => filesOf(tree, { type: "fake_thing" });
const holds = (name, arbitraries, check) =>
  test(name, () =>
    fc.assert(fc.asyncProperty(...arbitraries, check), { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 2) }),
  );

const nameOf = ({ address }) => formatResourceInstance(address);
const namesOf = (instances) => [...instances].map(nameOf).sort();
const pathOf = ({ module }) => module.map(({ name }) => name).join(".");
const instancesIn = ({ state }) => [...state.instances.values()].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
const idOf = ({ current }) => JSON.parse(current.attributes).id;

/** By the state, and never across two instances of one module. */
const dependsOn = (user, used) =>
  user.current.dependencies.includes(blockOf(used.address)) &&
  (pathOf(user.address) !== pathOf(used.address) ||
    formatModuleInstance(user.address.module) === formatModuleInstance(used.address.module));

function closure(all, starts, leadsTo) {
  const reached = new Set(starts);
  for (const one of reached) for (const other of all) if (leadsTo(one, other)) reached.add(other);
  return reached;
}

/** Names one of the instances, its resource, or the module instance around it. */
const choices = fc.tuple(fc.nat(99), fc.constantFrom("instance", "instance", "resource", "module"));
function targetAmong(instances, [pick, kind]) {
  fc.pre(instances.length > 0);
  const { address } = instances[pick % instances.length];
  if (kind === "module" && address.module.length > 0) return parseTarget(formatModuleInstance(address.module));
  return parseTarget(formatResourceInstance(kind === "instance" ? address : { ...address, key: undefined }));
}

holds(
  "a filtered destroy takes exactly the targets' dependents, or all but the exclusions' needs",
  [histories(1), choices],
  async ([tree], choice) => {
    const project = await new Project(faked(tree)).converge();
    const all = instancesIn(project);
    const target = targetAmong(all, choice);
    const named = all.filter(({ address }) => targetContains(target, address));
    const deleted = async (filter) => namesOf((await project.planned({ mode: "destroy", ...filter })).changes);
    expect(await deleted({ targets: [target] })).toEqual(
      namesOf(closure(all, named, (used, user) => dependsOn(user, used))),
    );
    const spared = closure(all, named, dependsOn);
    expect(await deleted({ excludes: [target] })).toEqual(namesOf(all.filter((one) => !spared.has(one))));
  },
);

holds("a targeted plan touches only its target and what that needs", [histories(1), choices], async (trees, choice) => {
  const project = await new Project(faked(trees[0])).converge();
  const target = targetAmong(instancesIn(project), choice);
  const { plan } = await project.write(faked(trees[1])).plan({ targets: [target] });
  // A target may lack an instance that it needs, or leave out a move.
  fc.pre(plan?.errored === false);
  const { graph, resources } = new Program((await project.loaded).tree, undefined);
  const unkeyed = { ...target, key: undefined, module: target.module.map(({ name }) => ({ name })) };
  const isNamed = ({ tree, block }) =>
    targetContains(unkeyed, { ...block, module: tree.path.map((name) => ({ name })) });
  const named = [...resources.values()].filter(isNamed);
  const calls = [...graph.nodes].filter(
    ({ kind, tree }) =>
      kind === "expand" &&
      plan.changes.some(({ address }) => targetContains(target, address) && pathOf(address) === tree.path.join(".")),
  );
  const needed = withAncestors(graph, [...named, ...calls]);
  const isNeeded = (address) => {
    const node = resources.get(blockOf(address));
    if (node) return needed.has(node) && !named.includes(node);
    return [...needed].some(({ kind, tree }) => kind === "close" && tree.path.join(".") === pathOf(address));
  };
  expect(namesOf(plan.changes.filter(({ address }) => !targetContains(target, address) && !isNeeded(address)))).toEqual(
    [],
  );
});

holds(
  "no object that a removed block marks destroy = false is deleted",
  [
    histories(1),
    fc.array(fc.tuple(fc.nat(99), fc.nat(2), fc.boolean()), { minLength: 1, maxLength: 5 }),
    fc.constantFrom("none", "targets", "excludes"),
    choices,
  ],
  async ([tree], picks, filter, choice) => {
    const project = await new Project(faked(tree)).converge();
    const all = instancesIn(project);
    const target = targetAmong(all, choice);
    const statements = picks.map(([pick, depth, destroy]) => {
      const { address } = all[pick % all.length];
      const module = address.module.slice(0, depth).map(({ name }) => ({ name }));
      return { from: module.length > 0 ? formatModuleInstance(module) : blockOf(address), destroy };
    });
    const isMarked = ({ address }) =>
      statements.some(({ from, destroy }) => !destroy && `${blockOf(address)}.`.startsWith(`${from}.`));
    project.write(
      statements.map(({ from, destroy }) => `removed {;from = ${from};lifecycle { destroy = ${destroy} };}`).join(";"),
    );
    await project.converge(filter === "none" ? {} : { [filter]: [target] });
    const marked = all.filter(isMarked).map(idOf).sort();
    if (filter === "none") expect([project.fake.ids, idsIn(project.state)]).toEqual([marked, []]);
    else expect(project.fake.ids).toEqual(expect.arrayContaining(marked));
  },
);

holds(
  "a failure holds back exactly the dependents of a create, and the needs of a delete",
  [histories(1), fc.nat(99)],
  async ([tree], pick) => {
    const whole = await new Project(faked(tree)).converge();
    const all = instancesIn(whole);
    fc.pre(all.length > 0);
    const failed = all[pick % all.length];
    const failing = async (project, request) => {
      const isFailed = (name) => `${name}#1` === idOf(failed);
      project.fake.intercept = ({ action, name, prior }, proceed) =>
        ["create", "delete"].includes(action) && isFailed(name) ? refusal(prior) : proceed();
      expect(summaries(await project.attempt(request))).toEqual(["Refused"]);
      return namesOf(project.state.instances.values());
    };
    const unmade = closure(all, [failed], (used, user) => dependsOn(user, used));
    expect(await failing(new Project(faked(tree)))).toEqual(namesOf(all.filter((one) => !unmade.has(one))));
    expect(await failing(whole, { mode: "destroy" })).toEqual(namesOf(closure(all, [failed], dependsOn)));
  },
);
