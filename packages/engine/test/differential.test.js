// Runs random module trees and edits through Terrace and Terraform, and compares plans, order and state.
// DIFFERENTIAL_RUNS sets how many sequences; on a difference, fast-check prints the smallest case that it can find.
import { BUILT_IN_PROVIDER, formatResourceInstance, parseResourceInstance, parseTarget } from "@terrace/addrs";
import { withAncestors } from "@terrace/graph";
import { isEffective, planToJson } from "@terrace/plan";
import { builtInProvider } from "@terrace/providers";
import { decodeState, encodeState } from "@terrace/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyGraph } from "../src/order/operations.ts";
import { blockOf } from "../src/program/nodes.ts";
import { Program } from "../src/program/program.ts";
import { filesOf, histories } from "./module-trees.js";
import { Project, succeeded, summaries } from "./project.js";
import { Terraform } from "./terraform.js";

const RUNS = Number(process.env.DIFFERENTIAL_RUNS ?? 4);
const SCHEMAS = new Map([[BUILT_IN_PROVIDER, builtInProvider().schema]]);

const option = fc.record({
  kind: fc.constantFrom("none", "none", "none", "target", "replace", "destroy"),
  pick: fc.nat(99),
});

function requestFor({ kind, pick }, state) {
  const names = [...state.instances.keys()].sort();
  const name = names[pick % names.length];
  if (kind === "none" || !name) return { request: {}, flags: [] };
  if (kind === "replace") return { request: { replace: [parseResourceInstance(name)] }, flags: [`-replace=${name}`] };
  if (kind === "target") return { request: { targets: [parseTarget(name)] }, flags: [`-target=${name}`] };
  return { request: { mode: "destroy" }, flags: ["-destroy"] };
}

const changesIn = ({ resource_changes = [], output_changes }) => ({
  resources: Object.fromEntries(
    resource_changes.map(
      ({
        address,
        previous_address,
        action_reason,
        change: { actions, before, after, after_unknown, replace_paths },
      }) => [address, { previous_address, action_reason, actions, before, after, after_unknown, replace_paths }],
    ),
  ),
  outputs: output_changes,
});

/** A state's content, with each random id written as the address that owns it. */
function contentOf(text, { resources }) {
  const { instances, outputs } = decodeState(text, "terraform.tfstate");
  const owners = new Map([...instances].map(([name, { current }]) => [JSON.parse(current.attributes).id, name]));
  const named = (json) =>
    json.replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, (id) => `<${owners.get(id) ?? "gone"}>`);
  const objects = [...instances].map(([name, { current, deposed }]) => {
    const { attributes, createBeforeDestroy } = current;
    // Terraform also lists a removed block that a module still held while planning, which can order nothing any more.
    const dependencies = current.dependencies.filter((block) => resources.has(block));
    return [name, { attributes: named(attributes), dependencies, createBeforeDestroy, deposed: deposed.size }];
  });
  return {
    objects: Object.fromEntries(objects),
    outputs: Object.fromEntries([...outputs].map(([name, { value }]) => [name, named(value.value)])),
  };
}

/** The orderings in Terraform's apply graph that ours lacks. */
function missingOrder(waits, program, plan) {
  const { graph } = applyGraph(program, plan);
  const ours = new Map();
  for (const { address, action } of plan.changes) {
    if (action !== "no-op" && action !== "delete")
      ours.set(formatResourceInstance(address), program.resources.get(blockOf(address)));
  }
  for (const node of graph.nodes) {
    for (const { address } of node.kind === "deletion" ? node.changes : [])
      ours.set(`${formatResourceInstance(address)} (destroy)`, node);
  }
  const nodeOf = (name) => ours.get(name.replace(/\(destroy deposed \w+\)/, "(destroy)"));
  const missing = [];
  for (const later of [...waits.keys()].filter(nodeOf)) {
    const before = withAncestors(graph, [nodeOf(later)]);
    const theirs = new Set(waits.get(later));
    for (const name of theirs) for (const next of waits.get(name) ?? []) theirs.add(next);
    for (const earlier of [...theirs].filter(nodeOf))
      if (!before.has(nodeOf(earlier))) missing.push(`${earlier} before ${later}`);
  }
  return missing;
}

/** With a key in -target, Terraform also destroys untargeted instances of a module instance that is gone. */
const strays = (ours, theirs) =>
  Object.entries(theirs.resources).some(
    ([name, { action_reason }]) => action_reason === "delete_because_no_module" && !ours.resources[name],
  );

async function compareStep(project, terraform, files, chosen) {
  const { request, flags } = requestFor(chosen, project.state);
  project.state.lineage = "test";
  terraform.write(files, encodeState(project.state));
  const result = await project.write(files).plan(request);
  const planned = await terraform.run("plan", "-no-color", "-out=plan", ...flags);
  const [refusal] = summaries(result);
  if (refusal) return expect(planned.stderr).toContain(refusal);
  const { plan } = result;
  const applied = planned.failed ? planned : await terraform.run("show", "-json", "plan");
  // Terrace orders changes on which Terraform gives up.
  if (planned.stderr.includes("Error: Cycle")) return succeeded(await project.apply(plan));
  expect(applied.stderr).toBe("");
  const { tree } = await project.loaded;
  const [ours, theirs] = [planToJson(plan, tree, SCHEMAS), applied.stdout].map((text) => changesIn(JSON.parse(text)));
  if (chosen.kind === "target" && strays(ours, theirs)) return succeeded(await project.apply(plan));
  expect(ours.resources).toEqual(theirs.resources);
  // Before a destroy Terraform evaluates the outputs again, where Terrace shows them as they are stored.
  if (plan.mode !== "destroy") expect(ours.outputs).toEqual(theirs.outputs);
  const program = new Program(tree, SCHEMAS, plan.priorState);
  if (plan.changes.filter(isEffective).length > 1)
    expect(missingOrder(await terraform.applyEdges("plan"), program, plan)).toEqual([]);
  succeeded(await project.apply(plan));
  const { stderr } = await terraform.run("apply", "-no-color", "plan");
  if (stderr.includes("Error: Cycle")) return undefined;
  expect(stderr).toBe("");
  const [state, expected] = [encodeState(project.state), terraform.stateText].map((text) => contentOf(text, program));
  // Under -target, Terraform can leave out a deletion that its own plan showed.
  const isUndone = ([name, { actions }]) =>
    (actions.join() === "delete" && name in expected.objects) || expected.objects[name]?.deposed > 0;
  if (chosen.kind !== "target" || !Object.entries(theirs.resources).some(isUndone)) expect(state).toEqual(expected);
  return undefined;
}

async function compare(trees, options) {
  const [project, terraform] = [new Project(), new Terraform()];
  try {
    for (const [index, tree] of trees.entries()) await compareStep(project, terraform, filesOf(tree), options[index]);
  } finally {
    terraform.remove();
  }
}

const printed = (trees) =>
  trees
    .map((tree, step) =>
      Object.entries(filesOf(tree))
        .map(([name, text]) => `=== step ${step}: ${name}\n${text}`)
        .join(""),
    )
    .join("");

test.skipIf(!process.env.PROVIDER_MIRROR && process.env.CI !== "true")(
  "plans, order and state are Terraform's",
  { timeout: 0 },
  async () => {
    const property = fc.asyncProperty(histories(2), fc.array(option, { minLength: 3, maxLength: 3 }), compare);
    const { failed, counterexample, errorInstance } = await fc.check(property, { numRuns: RUNS });
    if (failed) console.error(`${printed(counterexample[0])}\noptions: ${JSON.stringify(counterexample[1])}`);
    if (failed) throw errorInstance;
    expect(counterexample).toBeNull();
  },
);
