import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import { withAncestors } from "@terrace/graph";
import type { State } from "@terrace/state";
import { isWhollyKnown, type Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { moveObjects, renameDependencies } from "../plan/refactoring.ts";
import type { Node } from "../program/nodes.ts";
import { evaluateArguments } from "../resources/arguments.ts";
import { connect } from "../resources/connect.ts";
import { Ephemerals } from "../resources/ephemerals.ts";
import { fetchObject } from "../resources/imports.ts";
import { storedValue, toStored, UNTRACKED, withObject } from "../resources/objects.ts";
import { readData } from "../resources/read-data.ts";
import type { Site } from "../resources/sites.ts";
import { Report } from "../run/report.ts";
import type { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { beginEvaluation, type Snapshot } from "./from-state.ts";

/** One existing object, and the address to give it. */
export interface ImportCommand extends Snapshot {
  readonly address: ResourceInstance;
  readonly id: string;
}

/**
 * An object at the far end of a pending move would block that move, and the next plan would destroy what could not
 * follow. If the import would do that, this gives the state with the moves made first.
 */
function clearOfMoves({ program, report }: Run, state: State, address: ResourceInstance): State {
  const [any] = state.instances.values();
  if (!any || state.instances.has(formatResourceInstance(address))) return state;
  const everything = { targets: [], excludes: [] };
  const [moved, withNewcomer] = [state.clone(), state.clone()];
  withNewcomer.put({ ...any, address });
  const { previous, blocked } = moveObjects(program, moved, everything);
  if (moveObjects(program, withNewcomer, everything).blocked.length <= blocked.length) return state;
  if ([...previous].some(([name, from]) => moved.instances.get(name)?.address.type !== from.type)) {
    const detail = `An object at ${formatResourceInstance(address)} would block a moved block. Apply the configuration first, or use an import block.`;
    report.halt(error("Import blocks a pending move", detail));
  }
  renameDependencies(moved, previous);
  return moved;
}

async function importAt(environment: Environment, command: ImportCommand, report: Report): Promise<State> {
  const { address, id } = command;
  const name = formatResourceInstance(address);
  const valueOfSite = async (site: Site): Promise<Value> => {
    const { mode } = site.address;
    const stored = storedValue(site.node.schema, state.instances.get(site.name)?.current);
    if (site.name === name && !report.failed) {
      const client = await connect(site);
      const object = toStored(client.schema, await fetchObject(run, client, { address, target: { id } }), UNTRACKED);
      result.put(withObject(state.instances.get(name), { address, provider: client.config }, undefined, object));
    }
    if (mode !== "data") return mode === "ephemeral" ? ephemerals.open(site) : stored;
    const config = await evaluateArguments(site);
    return isWhollyKnown(config) ? readData(site, await connect(site), config) : stored;
  };
  const run: Run = await beginEvaluation(environment, command, report, { valueOfSite });
  const ephemerals = new Ephemerals(run);
  const state = clearOfMoves(run, command.state, address);
  const result = state.clone();

  const { graph, resources } = run.program;
  const node = address.mode === "managed" ? resources.get(blockOf(address)) : undefined;
  const undeclared = error(
    "Resource address does not exist in the configuration",
    `Declare the managed resource ${name} before you import it.${didYouMean(blockOf(address), resources.keys())}`,
  );
  if (!node) return report.halt(undeclared);
  if (state.instances.get(name)?.current) {
    const detail = `The state already has an object at ${name}. Remove it with "state rm" to import another.`;
    report.halt(error("Resource already managed by Terraform", detail));
  }
  const needed = withAncestors<Node>(graph, [node]);
  await walkProgram(
    run,
    graph.subgraph((one) => needed.has(one)),
  ).finally(() => ephemerals.closeAll());
  if (!report.failed && !result.instances.get(name)?.current) report.halt(undeclared);
  return result;
}

/**
 * Brings an existing object under a declared resource. Never rejects, and leaves the given state as it is. The new state
 * is there only if the import succeeded, and is the caller's to save.
 */
export async function importObject(
  environment: Environment,
  command: ImportCommand,
): Promise<{ state?: State | undefined; diagnostics: readonly Diagnostic[] }> {
  const report = new Report();
  let state: State | undefined;
  await report.attempt(async () => {
    state = await importAt(environment, command, report);
  });
  return { state: report.failed ? undefined : state, diagnostics: report.diagnostics };
}
