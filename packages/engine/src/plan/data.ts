import { formatModuleInstance, formatResourceInstance } from "@terrace/addrs";
import { withAncestors } from "@terrace/graph";
import type { Reason } from "@terrace/plan";
import { impliedType, plannedDataValue } from "@terrace/schema";
import { isWhollyKnown, unknownAsNull, unmarkDeep, Value } from "@terrace/values";
import { inModule, type Node, type ResourceNode } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import { DEPENDS_ON } from "../program/uses.ts";
import { evaluateArguments } from "../resources/arguments.ts";
import { connect } from "../resources/connect.ts";
import { sensitiveIn, storedValue, toStored, UNTRACKED, withSensitivity } from "../resources/objects.ts";
import { asAdvice, readData } from "../resources/read-data.ts";
import { checkPostconditions, checkPreconditions, type Site } from "../resources/sites.ts";
import type { Planner } from "./planner.ts";

const isManaged = (node: Node): node is ResourceNode => node.kind === "resource" && node.block.mode === "managed";

/** The nodes whose pending changes hold a data source back until apply. */
function awaitedBy({ graph }: Program, node: ResourceNode): Node[] {
  const { preconditions, postconditions } = node.block;
  // A condition may rest on anything that the block can reach.
  if (preconditions.length + postconditions.length > 0) return [...withAncestors(graph, [node])];
  const direct = graph.edgesFrom(node).map((edge) => edge.to);
  const enclosing = withAncestors<Node>(graph, [node], (one) => one === node || one.kind === "expand");
  const isAround = (one: Node): boolean =>
    one.kind === "expand" && one.tree.path.every((name, index) => name === node.tree.path[index]);
  const dependsOn = (one: Node): Node[] =>
    graph
      .edgesFrom(one)
      .filter(({ reason }) => reason === DEPENDS_ON)
      .map(({ to }) => to);
  // A resource in the block's own depends_on counts by itself. Any other entry stands for all that is behind it.
  const behind = withAncestors(graph, [
    ...dependsOn(node).filter(({ kind }) => kind !== "resource"),
    ...[...enclosing].filter(isAround).flatMap(dependsOn),
  ]);
  return [...new Set([...direct.filter(isManaged), ...behind])];
}

/** For a data block, gives the pending change that one of its instances has to wait for. */
export function pendingChangeFinder(planner: Planner, node: ResourceNode): (site: Site) => string | undefined {
  let elsewhere: string | undefined;
  const inOwnModule = new Map<string, string>();
  const all = awaitedBy(planner.run.program, node);
  // Objects whose blocks are gone are planned last, but a module that still holds one is sure to change.
  for (const { kind, tree } of all) {
    if (kind === "close") elsewhere ??= planner.undeclared.find((block) => block.startsWith(inModule(tree, "")));
  }
  for (const awaited of all.filter(isManaged)) {
    for (const { action, address } of planner.changes.get(awaited.address) ?? []) {
      if (action === "no-op") continue;
      // One instance of a module does not wait for the changes in another.
      if (awaited.tree === node.tree)
        inOwnModule.set(formatModuleInstance(address.module), formatResourceInstance(address));
      else elsewhere ??= formatResourceInstance(address);
    }
  }
  return (site) => elsewhere ?? inOwnModule.get(formatModuleInstance(site.address.module));
}

async function read(planner: Planner, site: Site, causedBy: string | undefined, mayPutOff: boolean): Promise<Value> {
  const { node, address, name } = site;
  await checkPreconditions(site);
  const config = await evaluateArguments(site);
  const client = await connect(site);
  const schema = client.schema.block;
  const planRead = (reason: Reason, after: Value): void => {
    const before = Value.null(impliedType(schema));
    planner.record(node.address, {
      address,
      provider: client.config,
      action: "read",
      reason,
      before,
      after,
      replacePaths: [],
      createBeforeDestroy: false,
      causedBy,
    });
  };
  const pending = (): Value =>
    withSensitivity(schema, plannedDataValue(schema, unmarkDeep(config)), sensitiveIn(config));
  const keep = (value: Value): void =>
    planner.store(client, address, undefined, toStored(client.schema, { value }, UNTRACKED));
  // A check looks at the world after the apply too, by when a read that fails now may well succeed.
  const inCheck = node.block.check !== undefined;

  let value: Value;
  if (isWhollyKnown(config) && causedBy === undefined) {
    value = await readData(site, client, config).catch((thrown: unknown) => {
      if (inCheck) keep(unknownAsNull(pending()));
      if (inCheck && mayPutOff) planRead("read_because_check_nested", pending());
      throw thrown;
    });
    keep(value);
    if (inCheck && mayPutOff) planRead("read_because_check_nested", value);
  } else if (mayPutOff) {
    value = pending();
    planRead(isWhollyKnown(config) ? "read_because_dependency_pending" : "read_because_config_unknown", value);
    planner.prior.remove(name);
  } else value = storedValue(client.schema, planner.prior.instances.get(name)?.current);
  await checkPostconditions(site, value);
  return value;
}

/** Reads a data source now, or plans to read it during apply if its arguments or its dependencies are not ready. */
export const readOrPutOff = (planner: Planner, site: Site, pendingChange: string | undefined): Promise<Value> =>
  asAdvice(site, () => read(planner, site, pendingChange, true));

/** Reads a data source if its arguments are known, and otherwise gives what the state has. */
export const readOrKeep = (planner: Planner, site: Site): Promise<Value> =>
  asAdvice(site, () => read(planner, site, undefined, false));
