import { formatResourceInstance, parseResourceInstance } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { didYouMean } from "@terrace/diagnostics";
import type { Plan } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import { State } from "@terrace/state";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import { schemasFor } from "../providers/pool.ts";
import { holdsPlan, planIn, readNamedFile, stateIn } from "../state/files.ts";
import { currentState } from "../state/store.ts";
import { treeOfPlan } from "./saved-plan.ts";

type Shown = ({ plan: Plan; tree: ModuleTree } | { state: State; exists: boolean }) & { schemas: Schemas };

/** The plan or the state in a file, or else the current state, with the schemas for drawing it. */
export async function show(session: Session, path: string | undefined): Promise<Shown> {
  const file = path === undefined ? undefined : { path, bytes: readNamedFile(session, path) };
  if (file && (await holdsPlan(file.bytes))) {
    const saved = await planIn(session, file.bytes, file.path);
    const tree = await treeOfPlan(session, saved);
    return { plan: saved.plan, tree, schemas: await schemasFor(session, tree, saved.plan.priorState) };
  }
  // As with the other calls on the folder, its configuration must load and match what is installed.
  if (!file) await readConfiguration(session);
  const { state, exists } = file
    ? { state: await stateIn(session, file.bytes, file.path), exists: true }
    : await currentState(session);
  return { state, exists, schemas: await schemasFor(session, undefined, state) };
}

/** A state with only one instance of the current one. */
export async function showInstance(session: Session, text: string): Promise<{ state: State; schemas: Schemas }> {
  const address = formatResourceInstance(parseResourceInstance(text));
  const { instances } = (await currentState(session)).state;
  const instance = instances.get(address);
  if (!instance) {
    const keyed = [...instances.keys()].find((other) => other.startsWith(`${address}[`));
    const advice = keyed ? ` Name one instance, such as ${keyed}.` : didYouMean(address, instances.keys());
    throw failure("No instance found for the given address", `The state has no ${address}.${advice}`);
  }
  const state = new State();
  state.put(instance);
  return { state, schemas: await schemasFor(session, undefined, state) };
}

/** The schemas of all that the configuration and the state need. */
export async function allSchemas(session: Session): Promise<{ schemas: Schemas }> {
  const { tree } = await readConfiguration(session);
  const { state } = await currentState(session);
  return { schemas: await schemasFor(session, tree, state) };
}
