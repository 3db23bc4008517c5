import type { InputValue } from "@terrace/config";
import { type Graph, walk } from "@terrace/graph";
import type { State } from "@terrace/state";
import { Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import type { Node, ResourceNode } from "../program/nodes.ts";
import { Program } from "../program/program.ts";
import { loadSchemas } from "../program/schemas.ts";
import { resolveSites, type Site, sitesOf } from "../resources/sites.ts";
import type { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { visitValueNode } from "../run/walk.ts";

/** A state and the variables' values. A required variable without one is unknown. */
export interface Snapshot {
  readonly state: State;
  readonly inputs: ReadonlyMap<string, InputValue>;
}

/**
 * Begins a run that plans and changes nothing. Halts if the configuration has static errors.
 * With a plan's time, functions give what they gave in that plan.
 */
export async function beginEvaluation(
  environment: Environment,
  { state, inputs }: Snapshot,
  report: Report,
  planTime?: Date,
): Promise<Run> {
  const { providers, tree } = environment;
  const program = new Program(tree, await loadSchemas(providers, tree, state), state);
  report.check(program.diagnostics.filter(({ severity }) => severity === "error"));
  const phase = {
    name: "evaluate",
    inputs,
    allowsUnknownKeys: true,
    conditions: "skipped",
    impure: planTime === undefined,
    planTime,
  } as const;
  return new Run(environment, program, phase, report);
}

/** Walks a graph, taking each resource instance's value from the caller. A failure leaves an unknown behind. */
export function evaluateWith(
  run: Run,
  graph: Graph<Node>,
  valueOfSite: (site: Site) => Value | Promise<Value>,
  afterBlock?: (node: ResourceNode, sites: readonly Site[]) => void,
): Promise<boolean> {
  const visitResource = async (node: ResourceNode): Promise<void> => {
    const sites = await sitesOf(run, node);
    if (!sites) return;
    await resolveSites(run, node, sites, (site) => (site.placeholder ? Value.unknown() : valueOfSite(site)));
    afterBlock?.(node, sites);
  };
  return walk(graph, async (node) => {
    await (node.kind === "resource" ? visitResource(node) : visitValueNode(run, node));
    return true;
  });
}
