// Measures the generator: a feature that never changes what the peer does tests nothing.
import { errorsIn } from "./differences.js";
import { operationsIn, orderIn } from "./operations.js";
import { objectsIn, withoutKeys } from "./states.js";

const blockOf = (operation) => withoutKeys(operation).split(" ", 2).join(" ");

/** Whether an operation waits for some of a block's like operations, and not for the others. */
function ordersByInstance({ edges = [] }, changes) {
  const order = Object.entries(orderIn(edges, changes));
  return order.some(([one, waiters]) =>
    order.some(
      ([other, others]) =>
        blockOf(one) === blockOf(other) && waiters.some((waiter) => waiter !== other && !others.includes(waiter)),
    ),
  );
}

/** For each feature that a step has, whether it shows in the peer's answer. */
export function effectsOf({ step, features, answer }) {
  const changes = answer.plan?.resource_changes ?? [];
  const objects = objectsIn(step.state);
  const operations = changes.flatMap(operationsIn);
  const started = (answer.events ?? []).filter(({ type }) => type === "apply_start");
  const failed = errorsIn(answer.applyDiagnostics).length > 0;
  const some = (action) => changes.some(({ change }) => change.actions.includes(action));
  const sparesSome = objects.some(({ address }) => !changes.some((change) => change.address === address));
  const storedDependencies = (state) => JSON.stringify(objectsIn(state).map(({ stored }) => stored.dependencies));
  const tests = {
    blocked: () => answer.planDiagnostics.some(({ summary }) => summary.startsWith("Unresolved resource instance")),
    moved: () => changes.some((change) => change.previous_address),
    removed: () => some("forget"),
    import: () => changes.some(({ change }) => change.importing),
    failure: () => failed,
    replace: () => changes.some((change) => change.action_reason === "replace_by_request"),
    "refresh-only": () => answer.state && storedDependencies(answer.state) !== storedDependencies(step.state),
    target: () => operations.length > 0 && (sparesSome || objects.length === 0),
    exclude: () => tests.target(),
    plain: () => operations.length > 0,
    destroy: () => operations.length > 0,
  };
  const testFor = (feature) => Object.entries(tests).find(([word]) => feature.split(/:? /).includes(word))[1];
  return {
    ...Object.fromEntries(features.map((feature) => [feature, Boolean(testFor(feature)())])),
    "any step: the peer refuses it": !answer.plan,
    "any step: the peer orders it by instance": ordersByInstance(answer, changes),
    ...(failed && { "a failure: it holds something back": started.length < operations.length }),
    ...(objects.some(({ deposed }) => deposed) && { "a deposed object": changes.some(({ deposed }) => deposed) }),
    ...(objects.some(({ stored }) => stored.status) && {
      "a tainted object": changes.some((change) => change.action_reason === "replace_because_tainted"),
    }),
  };
}
