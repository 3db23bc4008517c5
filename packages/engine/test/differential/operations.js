// An operation is named "create ADDRESS", "update ADDRESS" or "delete ADDRESS ID": the id tells deposed objects apart.

export const operationOf = ({ action, address, id }) => `${action} ${address}${action === "delete" ? ` ${id}` : ""}`;

/** The operations that a plan's change consists of. */
export const operationsIn = ({ address, change }) =>
  change.actions
    .filter((action) => ["create", "update", "delete"].includes(action))
    .map((action) => operationOf({ action, address, id: change.before?.id }));

/** The operation behind a node of a peer's apply graph, if any. */
function operationAt(node, changes) {
  const [, address, destroy, key] = /^(.*?)( \(destroy(?: deposed (\w+))?\))?$/.exec(node);
  const ofInstance = changes.filter((change) => change.address === address);
  // The old half of a create-before-destroy replacement has a key that the plan does not show.
  const change = ofInstance.find(({ deposed }) => deposed === key) ?? ofInstance.find(({ deposed }) => !deposed);
  return change && operationsIn(change).find((operation) => operation.startsWith("delete") === Boolean(destroy));
}

/** For each operation in a peer's apply graph, those that wait for it, directly or not. */
export function orderIn(edges, changes) {
  const waiters = new Map(edges.flat().map((node) => [node, []]));
  for (const [waiter, awaited] of edges) waiters.get(awaited).push(waiter);
  const order = {};
  for (const node of waiters.keys()) {
    const operation = operationAt(node, changes);
    if (!operation) continue;
    const later = new Set(waiters.get(node));
    for (const one of later) for (const next of waiters.get(one)) later.add(next);
    order[operation] = [...later].flatMap((one) => operationAt(one, changes) ?? []);
  }
  return order;
}
