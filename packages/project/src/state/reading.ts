import {
  compareResourceInstances,
  formatResourceInstance,
  formatTarget,
  parseTarget,
  targetContains,
} from "@terrace/addrs";
import type { State, StoredInstance } from "@terrace/state";
import { type Json, mark, parseJson, SENSITIVE, toPlain } from "@terrace/values";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { CallOptions } from "../options.ts";
import type { Outputs } from "../results.ts";
import { currentState, noState } from "./store.ts";

export const read = (session: Session): Promise<{ state: State; exists: boolean }> => currentState(session);

export const plainOutputs = ({ outputs }: State): Outputs =>
  Object.fromEntries(
    Array.from(outputs, ([name, { value, sensitive }]) => [name, toPlain(sensitive ? mark(value, SENSITIVE) : value)]),
  );

export const outputs = async (session: Session): Promise<{ outputs: Outputs }> => ({
  outputs: plainOutputs((await currentState(session)).state),
});

function idOf({ current }: StoredInstance): unknown {
  return current?.attributes ? JSON.parse(current.attributes).id : current?.flatAttributes?.get("id");
}

export interface Selection extends CallOptions {
  readonly within?: readonly string[] | undefined;
  readonly id?: string | undefined;
}

async function select(session: Session, { within = [], id }: Selection): Promise<StoredInstance[]> {
  const targets = within.map((text) => parseTarget(text));
  const { state, exists } = await currentState(session);
  if (!exists) throw noState();
  const all = [...state.instances.values()].sort((a, b) => compareResourceInstances(a.address, b.address));
  const groups = targets.map((target) => {
    const inside = all.filter(({ address }) => targetContains(target, address));
    if (inside.length > 0) return inside;
    throw failure(`Unknown ${target.kind}`, `The state has nothing at ${formatTarget(target)}.`);
  });
  return (targets.length > 0 ? [...new Set(groups.flat())] : all).filter((each) => !id || idOf(each) === id);
}

export const list = async (session: Session, selection: Selection): Promise<{ addresses: string[] }> => ({
  addresses: (await select(session, selection)).map(({ address }) => formatResourceInstance(address)),
});

/** By address, for those instances whose provider has given them one. */
export async function identities(session: Session, selection: Selection): Promise<{ identities: Map<string, Json> }> {
  const entries = (await select(session, selection)).flatMap(({ address, current }) =>
    current?.identity ? [[formatResourceInstance(address), parseJson(current.identity)] as const] : [],
  );
  return { identities: new Map(entries) };
}
