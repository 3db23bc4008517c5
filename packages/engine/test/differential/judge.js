// Decides which differences between Terrace and its peers count.
import { errorsIn, inOrders, inOutcomes, inPlans, inRefusals, surprisesIn } from "./differences.js";
import { ask, referenceFor } from "./peers.js";
import { toleranceFor } from "./tolerances.js";

const FINER_PEER = "As fine as OpenTofu, where Terraform waits for more";

const idOf = ({ aspect, subject }) => `${aspect} ${subject}`;
const excusedUnlessIn = (others, applies) => (difference) =>
  applies(difference) && !others.some((other) => idOf(other) === idOf(difference))
    ? { ...difference, tolerated: FINER_PEER }
    : difference;

/** An ordering is missing only if both peers have it. */
function orderDifferences(step, ours, theirs) {
  const changes = theirs.plan.resource_changes;
  const found = [...inOrders(ours, theirs, changes)];
  const isMissing = ({ aspect }) => aspect === "missing order";
  if (referenceFor(step) === "tofu" || !found.some(isMissing)) return found;
  const second = ask("tofu", step, ["order"]);
  return second.edges ? found.map(excusedUnlessIn([...inOrders(ours, second, changes)], isMissing)) : found;
}

/** After a failure, what Terraform held back may run if it does in OpenTofu, with the result that it has there. */
function outcomeDifferences(step, ours, theirs) {
  const found = [...inOutcomes(ours, theirs, step.state)];
  const wentOn = found.some(({ aspect, ours }) => aspect === "operation ran" && ours === true);
  if (referenceFor(step) === "tofu" || !wentOn || errorsIn(theirs.applyDiagnostics).length === 0) return found;
  const second = ask("tofu", step, ["apply"]);
  const isNotHeldBack = ({ aspect, ours }) => aspect !== "operation ran" || ours;
  return second.state ? found.map(excusedUnlessIn([...inOutcomes(ours, second, step.state)], isNotHeldBack)) : found;
}

/** A name under which like differences are counted: the sort of run, the aspect, and the values if they are words. */
function kindOf({ flags }, { aspect, ours, theirs, first, second }) {
  const run = ["-destroy", "-refresh-only", "-target", "-exclude"].filter((name) =>
    flags.some((flag) => flag.startsWith(name)),
  );
  const verb = (operation) => operation.split(" ")[0];
  const hasWords = /(refusal|errors|actions|reason|ran|object|status|destroy)$/.test(aspect);
  const values = hasWords ? `: ours ${ours ?? "none"}, theirs ${theirs ?? "none"}` : "";
  const order = first ? `: ${verb(first)} before ${verb(second)}` : "";
  return `${aspect}${values}${order}${run.length > 0 ? ` (${run.join(" ")})` : ""}`;
}

/** The differences on a step, each with its `kind`. One that does not count has the reason in `tolerated`. */
export function judge(step, ours, theirs) {
  const found = [];
  const add = (differences) => {
    for (const difference of differences) {
      const tolerated = difference.tolerated ?? toleranceFor(difference, { step, ours, theirs });
      found.push({ kind: kindOf(step, difference), ...difference, tolerated });
    }
  };
  add([...inRefusals(ours, theirs)]);
  if (!theirs.plan)
    add(surprisesIn(ours).map((title) => ({ aspect: "apply errors", subject: "the apply", ours: title })));
  if (!ours.plan || !theirs.plan) return found;
  add([...inPlans(ours, theirs)]);
  // Other actions are bound to give another order and another state.
  const isOther = ({ aspect, tolerated, ours }) => aspect === "planned actions" && (!tolerated || ours !== undefined);
  if (found.some(isOther)) return found;
  add(orderDifferences(step, ours, theirs));
  add(outcomeDifferences(step, ours, theirs));
  return found;
}
