import { State } from "@terrace/state";

export const LOCK = { operation: "OperationTypeApply", timeoutMs: 0 };

export const instance = (name) => ({
  address: { module: [], mode: "managed", type: "t", name, key: undefined },
  provider: { module: [], provider: "terraform.io/builtin/terraform" },
  current: {
    attributes: '{"id":"é"}',
    schemaVersion: 0,
    tainted: false,
    sensitivePaths: [],
    dependencies: [],
    createBeforeDestroy: false,
  },
  deposed: new Map(),
});
export const made = (name) => ({ kind: "instance", instance: instance(name) });
export const intent = (name) => ({ kind: "intent", address: `t.${name}`, action: "create" });
export const namesIn = (state) => [...state.instances.values()].map(({ address }) => address.name).sort();

export function stateOf(...names) {
  const state = new State();
  for (const name of names) state.put(instance(name));
  return state;
}
