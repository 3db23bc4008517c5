import {
  compareResourceInstances,
  formatResourceInstance,
  formatTarget,
  parseTarget,
  targetContains,
} from "@terrace/addrs";
import type { State, StoredInstance } from "@terrace/state";
import { mark, SENSITIVE, toPlain } from "@terrace/values";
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

export async function list(
  session: Session,
  {
    within = [],
    id,
  }: CallOptions & { readonly within?: readonly string[] | undefined; readonly id?: string | undefined },
): Promise<{ addresses: string[] }> {
  const targets = within.map((text) => parseTarget(text));
  const { state, exists } = await currentState(session);
  if (!exists) throw noState();
  const all = [...state.instances.values()].sort((a, b) => compareResourceInstances(a.address, b.address));
  const groups = targets.map((target) => {
    const inside = all.filter(({ address }) => targetContains(target, address));
    if (inside.length > 0) return inside;
    throw failure(`Unknown ${target.kind}`, `The state has nothing at ${formatTarget(target)}.`);
  });
  const chosen = (targets.length > 0 ? [...new Set(groups.flat())] : all).filter((each) => !id || idOf(each) === id);
  return { addresses: chosen.map(({ address }) => formatResourceInstance(address)) };
}
