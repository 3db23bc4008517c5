// Reads state files as plain JSON, without the code under test.
import { createHash } from "node:crypto";

export const EMPTY_STATE = {
  version: 4,
  terraform_version: "1.0.0",
  serial: 1,
  lineage: "differential",
  outputs: {},
  resources: [],
};

const RANDOM_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** The block that an address, or each address in a text, belongs to. */
export const withoutKeys = (text) => text.replace(/\[[^\]]*\]/g, "");

/** What comes before the resource in an address: nothing, or as in `module.a[0].`. */
export const moduleOf = (address) => address.match(/^(module\.[^.]+\.)*/)[0];

/** Every object in a state, with its address and id. `stored` is its entry in the file. */
export const objectsIn = ({ resources }) =>
  resources.flatMap(({ module, type, name, instances }) =>
    instances.map((stored) => {
      const key = stored.index_key === undefined ? "" : `[${JSON.stringify(stored.index_key)}]`;
      const address = `${module ? `${module}.` : ""}${type}.${name}${key}`;
      return { address, id: stored.attributes.id, deposed: stored.deposed, stored };
    }),
  );

/** The object that a change starts from, at its address before any move. A destroy's changes do not give that. */
export const objectBefore = ({ change }, { state }) => objectsIn(state).find(({ id }) => id === change.before?.id);

/**
 * The state that a run left, with nothing random in it: a new id becomes its object's address and the run's number,
 * and a deposed key follows from the id. Two engines that did the same then leave equal states.
 */
export function withStableIds(state, prior) {
  const label = (address) => address.replace(/module\.|terraform_data\.|["\]]/g, "").replaceAll("[", "-");
  const names = new Map(objectsIn(state).map(({ id, address }) => [id, `${label(address)}@${prior.serial}`]));
  const stable = JSON.parse(JSON.stringify(state).replace(RANDOM_ID, (id) => names.get(id) ?? "unowned"));
  for (const { id, deposed, stored } of objectsIn(stable))
    if (deposed) stored.deposed = createHash("sha256").update(id).digest("hex").slice(0, 8);
  const order = ({ index_key, deposed = "" }) => `${index_key} ${deposed}`;
  for (const { instances } of stable.resources) instances.sort((a, b) => (order(a) < order(b) ? -1 : 1));
  return { ...stable, lineage: prior.lineage, serial: prior.serial + 1 };
}
