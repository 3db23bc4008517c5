// Compares two answers to one step. A difference has an `aspect` (what is compared), a `subject` (of which object,
// output or operation), and the values `ours` and `theirs`. Where it concerns an object, it has its `address`.
import { isDeepStrictEqual } from "node:util";
import { operationOf, orderIn } from "./operations.js";
import { objectsIn, withStableIds } from "./states.js";

const INJECTED_FAILURE = "local-exec provisioner error";

/** The titles of the errors. A cycle's goes on to list nodes. */
export const errorsIn = (diagnostics = []) => [
  ...new Set(diagnostics.filter(({ severity }) => severity === "error").map(({ summary }) => summary.split(":")[0])),
];

/** Compares two maps of records field by field. If the first field differs, the others are bound to. */
function* inRecords(stage, fields, ours, theirs) {
  for (const subject of new Set([...ours.keys(), ...theirs.keys()])) {
    const [mine, other] = [ours.get(subject), theirs.get(subject)];
    for (const field of fields) {
      if (isDeepStrictEqual(mine?.[field], other?.[field])) continue;
      const { address } = mine ?? other;
      yield { aspect: `${stage} ${field}`, subject, address, ours: mine?.[field], theirs: other?.[field] };
      if (field === fields[0]) break;
    }
  }
}

export function* inRefusals(ours, theirs) {
  const [mine, other] = [ours, theirs].map(({ planDiagnostics }) => errorsIn(planDiagnostics));
  // Either may stop before it has found every error.
  if (mine.length + other.length > 0 && !mine.some((title) => other.includes(title)))
    yield { aspect: "refusal", subject: "the plan", ours: mine[0], theirs: other[0] };
}

const CHANGE_FIELDS = [
  "actions",
  "action_reason",
  "previous_address",
  "importing",
  "before",
  "after",
  "after_unknown",
  "replace_paths",
];

const changesOf = ({ plan }) =>
  new Map(
    (plan.resource_changes ?? []).map(({ change, ...about }) => [
      about.deposed ? `${about.address} (deposed ${about.deposed})` : about.address,
      { ...about, ...change, actions: change.actions.join("+") },
    ]),
  );

const outputChangesOf = ({ plan }) =>
  new Map(
    Object.entries(plan.output_changes ?? {}).map(([name, change]) => [
      name,
      { ...change, actions: change.actions.join("+") },
    ]),
  );

export function* inPlans(ours, theirs) {
  yield* inRecords("planned", CHANGE_FIELDS, changesOf(ours), changesOf(theirs));
  const fields = ["actions", "before", "after", "after_unknown"];
  yield* inRecords("planned output", fields, outputChangesOf(ours), outputChangesOf(theirs));
}

/** The errors of an apply that the step did not ask for. */
export const surprisesIn = ({ applyDiagnostics }) =>
  errorsIn(applyDiagnostics).filter((title) => title !== INJECTED_FAILURE);

/** An update is "idle" if Terrace announced it and had nothing to ask of the provider. */
const operationsOf = ({ events, order }) =>
  new Map(
    events
      .filter(({ type, action }) => type === "apply_start" && ["create", "update", "delete"].includes(action))
      .map((event) => {
        const isIdle = event.action === "update" && order && !(operationOf(event) in order);
        return [operationOf(event), { address: event.address, ran: isIdle ? "idle" : true }];
      }),
  );

const objectsOf = (state) =>
  new Map(
    objectsIn(state).map(({ address, id, deposed, stored }) => [
      `${address} ${id}`,
      {
        address,
        object: deposed ? "deposed" : "current",
        status: stored.status,
        attributes: stored.attributes,
        dependencies: (stored.dependencies ?? []).toSorted(),
        create_before_destroy: stored.create_before_destroy,
      },
    ]),
  );

const OBJECT_FIELDS = ["object", "status", "attributes", "dependencies", "create_before_destroy"];

/** In what the applies did: their errors, the operations that ran, and the states. */
export function* inOutcomes(ours, theirs, prior) {
  const [mine, other] = [ours, theirs].map(({ applyDiagnostics }) => errorsIn(applyDiagnostics).sort().join(", "));
  if (mine !== other)
    yield { aspect: "apply errors", subject: "the apply", ours: mine || undefined, theirs: other || undefined };
  yield* inRecords("operation", ["ran"], operationsOf(ours), operationsOf(theirs));
  const states = [ours, theirs].map(({ state }) => withStableIds(state, prior));
  yield* inRecords("stored", OBJECT_FIELDS, ...states.map(objectsOf));
  yield* inRecords(
    "stored output",
    ["value", "type"],
    ...states.map(({ outputs }) => new Map(Object.entries(outputs))),
  );
}

/** Of each pair of operations that both have, whether one waits for the other. `changes` are the peer's. */
export function* inOrders(ours, { edges = [] }, changes = []) {
  const theirs = orderIn(edges, changes);
  const shared = Object.keys(ours.order).filter((operation) => operation in theirs);
  for (const first of shared) {
    for (const second of shared) {
      const [mine, other] = [ours.order, theirs].map((order) => order[first].includes(second));
      const aspect = mine ? "needless order" : "missing order";
      if (mine !== other) yield { aspect, subject: `${first} before ${second}`, first, second };
    }
  }
}
