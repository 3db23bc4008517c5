// Explains what follows from dependencies that Terraform loses and Terrace keeps: those on a block that has moved, and
// those of an object that is deposed or only now imported.
import { operationOf, operationsIn, orderIn } from "./operations.js";
import { EMPTY_STATE, moduleOf, objectBefore, objectsIn, withoutKeys } from "./states.js";

const isDeletion = (operation) => operation.startsWith("delete ");
const changesOf = ({ theirs }) => theirs.plan?.resource_changes ?? [];

/** The objects that the peer moved, as pairs of an old and a new address. */
export function movesIn(context) {
  const { step, theirs } = context;
  const stored = objectsIn(theirs.state ?? EMPTY_STATE).map(({ address, id }) => ({
    address,
    change: { before: { id } },
  }));
  return [...changesOf(context), ...stored]
    .map((one) => [objectBefore(one, step)?.address ?? one.address, one.address])
    .filter(([old, now]) => old !== now);
}

/** The present names of those of `blocks` from which objects have moved in this step. */
export const heirsOf = (blocks, context) =>
  movesIn(context)
    .map((pair) => pair.map(withoutKeys))
    .flatMap(([old, now]) => (old !== now && blocks.includes(old) ? now : []));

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
  const declared = siblings.flatMap(({ stored }) => stored.dependencies ?? []);
  // What waits for a whole module also depends on the blocks that are leaving it.
  const leaving = changesOf(context)
    .filter((other) => other.action_reason === "delete_because_no_resource_config")
    .map((other) => withoutKeys(other.address));
  const isInside = (block) => moduleOf(block) && declared.some((one) => one.split(".")[1] === block.split(".")[1]);
  return [...declared, ...leaving.filter(isInside)];
}

/** The pairs of operations that Terrace orders for a lost dependency, the earlier one first. */
function keptPairs(context) {
  // An update that turns out to change nothing is not observed, but passes order on.
  const { order } = context.ours;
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
      .filter((pair) => pair.some(isDeletion) && (order[pair[0]]?.includes(pair[1]) ?? pair[0].startsWith("update ")));
  });
}

/** Whether Terrace's way from one operation to a later one leads over such a pair. */
export function isKeptOrder(first, second, context) {
  const orders = [context.ours.order, orderIn(context.theirs.edges ?? [], changesOf(context))];
  const leads = (from, to) => from === to || orders.some((order) => order[from]?.includes(to));
  return keptPairs(context).some(([earlier, later]) => leads(first, earlier) && leads(later, second));
}

/** Whether a deletion waits in Terrace for a dependent's late deletion, and so is no longer early. */
export const isPutOff = (deletion, context) =>
  keptPairs(context).some(([earlier, later]) => later === deletion && isDeletion(later) && isLate(earlier, context));

const isLate = (operation, context) =>
  changesOf(context).some(
    (one) =>
      (one.deposed || one.change.actions[0] === "create") &&
      isDeletion(operation) &&
      operationsIn(one).includes(operation),
  );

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
