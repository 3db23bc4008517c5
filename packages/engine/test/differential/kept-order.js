// Explains what follows from dependencies that Terraform loses and Terrace keeps: those on a block that has moved, and
// those of an object that is deposed or only now imported.
import { operationOf, operationsIn } from "./operations.js";
import { objectBefore, objectsIn, withoutKeys } from "./states.js";

const isDeletion = (operation) => operation.startsWith("delete ");
const changesOf = ({ theirs }) => theirs.plan?.resource_changes ?? [];

/** The present names of those of `blocks` from which objects have moved in this step. */
export function heirsOf(blocks, context) {
  const { step, theirs } = context;
  const stored = objectsIn(theirs.state).map(({ address, id }) => ({ address, change: { before: { id } } }));
  return [...changesOf(context), ...stored].flatMap((one) => {
    const [old, now] = [objectBefore(one, step)?.address ?? one.address, one.address].map(withoutKeys);
    return old !== now && blocks.includes(old) ? now : [];
  });
}

/** The blocks that a change's object depends on, where Terraform orders its operations without knowing that. */
export function lostBy({ address, deposed, change }, context) {
  const { step, ours } = context;
  const before = objectBefore({ change }, step)?.stored.dependencies ?? [];
  const renamed = heirsOf(before, context);
  if (deposed) return [...before, ...renamed];
  if (!change.importing) return renamed;
  // The state does not say what an imported object depends on, but its block does.
  const siblings = objectsIn(ours.stateWithoutFailures).filter(
    (object) => withoutKeys(object.address) === withoutKeys(address),
  );
  return siblings.flatMap(({ stored }) => stored.dependencies ?? []);
}

/** The pairs of operations that Terrace orders for a lost dependency, the earlier one first. */
function keptPairs(context) {
  const changes = changesOf(context);
  const bothWays = (one) => (other) => [
    [one, other],
    [other, one],
  ];
  return changes.flatMap((user) => {
    const lost = lostBy(user, context);
    const used = changes.filter(({ address }) => lost.includes(withoutKeys(address))).flatMap(operationsIn);
    return operationsIn(user)
      .flatMap((one) => used.flatMap(bothWays(one)))
      .filter((pair) => pair.some(isDeletion) && context.ours.order[pair[0]]?.includes(pair[1]));
  });
}

/** Whether Terrace's way from one operation to a later one leads over such a pair. */
export function isKeptOrder(first, second, context) {
  const leads = (from, to) => from === to || context.ours.order[from]?.includes(to);
  return keptPairs(context).some(([earlier, later]) => leads(first, earlier) && leads(later, second));
}

/** The changes with an operation that waited for one that failed, by way of such a pair. */
export function heldBackByKeptOrder(context) {
  const { events = [] } = context.ours;
  const failed = events
    .filter(({ type }) => type === "apply_errored")
    .flatMap(({ address, action }) => events.filter((one) => one.address === address && one.action === action))
    .map(operationOf);
  return changesOf(context).filter((change) =>
    operationsIn(change).some((operation) => failed.some((failure) => isKeptOrder(failure, operation, context))),
  );
}
