// The differences that Terrace has on purpose. Each names its `row` of "Different on purpose" in docs/compatibility.md,
// and `covers` single differences: what else differs in that step still counts. An exception says why it is one.
import { isDeepStrictEqual } from "node:util";
import { errorsIn, surprisesIn } from "./differences.js";
import { heirsOf, heldBackByKeptOrder, isKeptOrder, isPutOff, lostBy, movesIn } from "./kept-order.js";
import { operationOf, operationsIn, orderIn } from "./operations.js";
import { moduleOf, objectsIn, withoutKeys } from "./states.js";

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

/** Whether the difference is no more than that only one side has this deletion. */
const isAbout = (difference, change) =>
  difference.aspect === "planned actions"
    ? difference.subject === `${change.address}${change.deposed ? ` (deposed ${change.deposed})` : ""}`
    : followsFrom(difference, operationsIn(change)[0], change);

/** The deposed objects that the peer deletes and Terrace spares, as an excluded object depends on their block. */
function sparedDeposed({ step, ours, theirs }) {
  const excluded = objectsIn(step.state).filter(({ address }) =>
    given(step, "-exclude=").some((exclude) => isWithin(address, exclude)),
  );
  return changesOf(theirs).filter(
    ({ address, deposed }) =>
      deposed &&
      excluded.some(({ stored }) => stored.dependencies?.includes(withoutKeys(address))) &&
      !changesOf(ours).some((change) => change.deposed === deposed),
  );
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

const areInSiblings = (...addresses) => {
  const [one, other] = addresses.map(moduleOf);
  return one !== other && withoutKeys(one) === withoutKeys(other);
};
const without = (all = [], some = []) => all.filter((one) => !some.includes(one));

/** The stored entries, in a state, of all the objects of an address's block. */
const entriesOfBlock = (state, address) =>
  objectsIn(state)
    .filter((object) => withoutKeys(object.address) === withoutKeys(address))
    .map(({ stored }) => stored);

/** Whether any `removed` block with `destroy = false` names an address, or a module around it. */
function isMarkedToKeep(address, { files }) {
  const marked = Object.values(files).flatMap((text) => [
    ...text.matchAll(/removed \{\s+from = (\S+)\s+lifecycle \{ destroy = false/g),
  ]);
  // Every block of a sequence has a name of its own, so the module in which one is written does not matter.
  return marked.some(([, from]) => `.${withoutKeys(address)}.`.includes(`.${from}.`));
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
    covers: (difference, context) => strayDeletions(context).some((change) => isAbout(difference, change)),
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
  {
    row: "A `-refresh-only` plan meets an instance that does not exist yet",
    covers: ({ aspect, ours, theirs }, { step }) =>
      step.flags.includes("-refresh-only") && aspect === "refusal" && ours === undefined && theirs === "Invalid index",
  },
  {
    row: "An object is deposed, imported, or depends on a block that has moved",
    covers(difference, context) {
      const { aspect, subject, address, first, second, ours, theirs } = difference;
      if (aspect === "needless order") return isKeptOrder(first, second, context);
      if (aspect === "missing order") return isPutOff(first, context);
      if (sparedDeposed(context).some((change) => isAbout(difference, change))) return true;
      if (aspect === "planned actions") {
        const isTurnedRound = ours === "create+delete" && theirs === "delete+create";
        const lost = changesOf(context.theirs).flatMap((change) => lostBy(change, context));
        return isTurnedRound && lost.includes(withoutKeys(address));
      }
      if (aspect === "stored dependencies" && without(theirs, ours).length === 0) {
        const own = changesOf(context.theirs).filter((change) => change.address === address);
        const lost = [...heirsOf(theirs, context), ...own.flatMap((change) => lostBy(change, context))];
        if (without(ours, [...theirs, ...lost]).length === 0) return true;
      }
      const held = heldBackByKeptOrder(context);
      if (aspect === "operation ran") return !ours && held.flatMap(operationsIn).includes(subject);
      if (aspect.startsWith("stored output")) return held.length > 0;
      return aspect.startsWith("stored ") && held.some((change) => change.address === address);
    },
  },
  {
    row: "A refresh meets a reference that was reversed and not yet applied",
    covers: ({ aspect, address, ours, theirs }, { step }) =>
      aspect === "stored dependencies" &&
      without(ours, theirs).length === 0 &&
      without(theirs, ours).every((block) =>
        entriesOfBlock(step.state, block).some(({ dependencies }) => dependencies?.includes(withoutKeys(address))),
      ),
  },
  {
    row: "`create_before_destroy` reaches a block through one of its instances",
    covers: ({ aspect, address, ours }, { theirs }) =>
      aspect === "stored create_before_destroy" &&
      ours === true &&
      entriesOfBlock(theirs.state, address).some((sibling) => sibling.create_before_destroy),
  },
  {
    row: "A chain of references inside a repeated module",
    covers({ aspect, address, first, second, ours }, context) {
      if (aspect === "missing order") return areInSiblings(...[first, second].map((one) => one.split(" ")[1]));
      const wentOn = context.ours.events?.some((event) => event.address === address);
      const failed = context.ours.events?.filter(({ type }) => type === "apply_errored") ?? [];
      const isOutcome = aspect === "operation ran" ? ours : aspect.startsWith("stored ");
      return isOutcome && wentOn && failed.some((failure) => areInSiblings(failure.address, address));
    },
  },
  {
    row: "`removed` blocks overlap",
    covers: ({ aspect, address, ours, theirs }, { step }) =>
      aspect === "planned actions" && ours === "forget" && theirs === "delete" && isMarkedToKeep(address, step),
  },
  {
    row: "A provisioner in a child module's `removed` block",
    covers({ aspect }, { step, ours, theirs }) {
      const hasOne = ([name, text]) => name !== "main.tf" && /^removed \{[^}]*\}\s+provisioner/m.test(text);
      const failedAlone = errorsIn(ours.applyDiagnostics).length > errorsIn(theirs.applyDiagnostics).length;
      return failedAlone && /^(apply|operation|stored) /.test(aspect) && Object.entries(step.files).some(hasOne);
    },
  },
  {
    row: "An apply that forgets objects fails",
    covers: ({ aspect, address, ours }, { theirs }) =>
      aspect === "stored object" &&
      ours === undefined &&
      errorsIn(theirs.applyDiagnostics).length > 0 &&
      changesOf(theirs).some((one) => one.address === address && one.change.actions[0] === "forget"),
  },
  {
    row: "Messages",
    // Both refuse the change. Terraform announces it first.
    covers: ({ aspect, subject, address, ours }, context) =>
      aspect === "operation ran" &&
      ours === undefined &&
      !subject.startsWith("delete") &&
      context.ours.applyDiagnostics.some(({ detail }) =>
        detail.startsWith(`An argument of ${address} is still unknown`),
      ) &&
      context.theirs.events.some((event) => event.type === "apply_errored" && event.address === address),
  },
  {
    row: "`-exclude`",
    covers(difference, context) {
      const [{ aspect, subject, ours, theirs }, { step }] = [difference, context];
      if (given(step, "-exclude=").length === 0) return false;
      // OpenTofu has moved a module's objects and Terraform would not, so no peer says what this step should do.
      if (movesIn(context).some(([old, now]) => moduleOf(old) !== moduleOf(now))) return true;
      if (aspect === "stored create_before_destroy") return ours === true;
      if (aspect === "apply errors") return ours === undefined && theirs === "Invalid index";
      const isLeftAlone = (value) => isDeepStrictEqual(value, step.state.outputs[subject]?.value);
      if (aspect === "stored output value" && [ours, theirs].some(isLeftAlone)) return true;
      // Terraform takes this for a reference to the whole module, and OpenTofu for one to nothing.
      const readsUndeclared = Object.values(step.files).some((text) => text.includes(".undeclared"));
      return readsUndeclared && /needless order|stored dependencies|output/.test(aspect);
    },
  },
];

/** The row that allows a difference, if one does. `context` has the `step`, and the answers `ours` and `theirs`. */
export const toleranceFor = (difference, context) => TOLERANCES.find(({ covers }) => covers(difference, context))?.row;
