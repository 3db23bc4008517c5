// The differences that Terrace has on purpose. Each names its `row` of "Different on purpose" in docs/compatibility.md,
// and `covers` single differences, never a step: what else differs in that step still counts.
import { isDeepStrictEqual } from "node:util";
import { errorsIn, surprisesIn } from "./differences.js";
import { operationOf, operationsIn, orderIn } from "./operations.js";
import { withoutKeys } from "./states.js";

const NOT_APPLYABLE = "Cannot apply non-applyable plan";
const OUTPUT_FIELDS = {
  "planned output before": "value",
  "stored output value": "value",
  "stored output type": "type",
};

const given = ({ flags }, name) => flags.filter((flag) => flag.startsWith(name)).map((flag) => flag.slice(name.length));
const isFiltered = (step) => given(step, "-target=").length + given(step, "-exclude=").length > 0;
const isWithin = (address, target) => [".", "["].some((next) => `${address}.`.startsWith(target + next));
const changesOf = ({ plan }) => plan?.resource_changes ?? [];

/** Whether the difference is no more than that only one side carried out `change`'s `operation`. */
function followsFrom({ aspect, subject, address }, operation, change) {
  if (aspect === "operation ran") return subject === operation;
  if (!aspect.startsWith("stored ") || address !== change.address) return false;
  const isOldObject = subject === `${address} ${change.change.before?.id}`;
  return operation.startsWith("create") ? aspect === "stored object" : isOldObject;
}

/** The peer's deletions in module instances that have gone, where the flags chose other instances of that block. */
function strayDeletions({ step, ours, theirs }) {
  const [targets, excludes] = [given(step, "-target="), given(step, "-exclude=")];
  const isSpared = (address) =>
    excludes.some((exclude) => isWithin(address, exclude)) ||
    (targets.some((target) => isWithin(withoutKeys(address), withoutKeys(target))) &&
      !targets.some((target) => isWithin(address, target)));
  return changesOf(theirs).filter(
    ({ address, action_reason }) =>
      action_reason === "delete_because_no_module" &&
      isSpared(address) &&
      !changesOf(ours).some((change) => change.address === address),
  );
}

/** What the peer's plan showed and its apply had no place for, as pairs of an operation and its change. */
function leftOut({ step, theirs }) {
  if (!isFiltered(step) || !theirs.events) return [];
  const started = theirs.events.filter(({ type }) => type === "apply_start").map(operationOf);
  const ordered = theirs.edges && orderIn(theirs.edges, changesOf(theirs));
  // Without a graph, only an apply that had no error shows that an operation was not merely held back.
  const isMissing = (operation) =>
    ordered ? !(operation in ordered) : !started.includes(operation) && errorsIn(theirs.applyDiagnostics).length === 0;
  return changesOf(theirs).flatMap((change) =>
    operationsIn(change)
      .filter(isMissing)
      .map((operation) => [operation, change]),
  );
}

/** Whether all that went wrong in an apply is the step's own failure, in changes that the peer left out. */
function failsOnlyIn(answer, undone) {
  const failed = answer.events.filter(({ type }) => type === "apply_errored");
  const isUndone = ({ address }) => undone.some(([, change]) => change.address === address);
  return surprisesIn(answer).length === 0 && failed.length > 0 && failed.every(isUndone);
}

export const TOLERANCES = [
  {
    row: "References are reversed during a replacement",
    // A cycle in the configuration itself has no deletion in it.
    covers: ({ aspect, ours }, { theirs }) =>
      aspect === "refusal" &&
      ours === undefined &&
      theirs.planDiagnostics.some(({ summary }) => /^Cycle: .*\(destroy/.test(summary)),
  },
  {
    row: "A destroy",
    covers({ aspect, subject, ours, theirs }, { step }) {
      if (!step.flags.includes("-destroy")) return false;
      if (aspect === "refusal") return ours === undefined && theirs === "Invalid index";
      if (aspect === "planned output actions") return theirs === "delete" && !(subject in step.state.outputs);
      const field = OUTPUT_FIELDS[aspect];
      return field && theirs !== undefined && isDeepStrictEqual(ours, step.state.outputs[subject]?.[field]);
    },
  },
  {
    row: "`-target` or `-exclude` picks among a block's instances",
    covers: (difference, context) =>
      strayDeletions(context).some((change) =>
        difference.aspect === "planned actions"
          ? difference.subject === change.address
          : followsFrom(difference, operationsIn(change)[0], change),
      ),
  },
  {
    row: "A targeted plan is applied",
    covers(difference, context) {
      const { aspect, subject, theirs } = difference;
      const undone = leftOut(context);
      if (aspect === "apply errors") return theirs === undefined && failsOnlyIn(context.ours, undone);
      if (aspect !== "stored output value") return undone.some((pair) => followsFrom(difference, ...pair));
      const wasShown = ["create", "update"].includes(context.theirs.plan.output_changes?.[subject]?.actions[0]);
      return undone.length > 0 && wasShown && isDeepStrictEqual(theirs, context.step.state.outputs[subject]?.value);
    },
  },
  {
    row: "A `-refresh-only` plan changes only outputs",
    // Terraform then stores nothing, so there is no state to compare.
    covers: ({ aspect, ours }, { theirs }) =>
      errorsIn(theirs.applyDiagnostics).includes(NOT_APPLYABLE) &&
      (aspect.startsWith("stored ") || (aspect === "apply errors" && ours === undefined)),
  },
];

/** The row that allows a difference, if one does. `context` has the `step`, and the answers `ours` and `theirs`. */
export const toleranceFor = (difference, context) => TOLERANCES.find(({ covers }) => covers(difference, context))?.row;
