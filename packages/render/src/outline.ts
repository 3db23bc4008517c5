import {
  type ActionInvocation,
  type ChangeCounts,
  isEffective,
  type OutputChange,
  type Plan,
  type ResourceChange,
} from "@terrace/plan";
import { compareStrings } from "@terrace/values";
import { relevantDrift } from "./drift.ts";
import type { Paint } from "./style.ts";

/** The parts of a plan that are worth showing, whether in full or in brief. */
export interface Outline {
  readonly drift: readonly ResourceChange[];
  readonly changes: readonly ResourceChange[];
  /** The invocations that no change triggers. */
  readonly asked: readonly ActionInvocation[];
  readonly outputs: readonly OutputChange[];
}

export function outlineOf(plan: Plan): Outline {
  const changes = plan.changes.filter(
    (change) => isEffective(change) && !(change.address.mode === "data" && change.action === "delete"),
  );
  const outputs = plan.outputs
    .filter(({ action }) => action !== "no-op")
    .sort((a, b) => compareStrings(a.name, b.name));
  const acts = changes.length > 0 || outputs.length > 0;
  const asked = plan.invocations?.filter(({ trigger }) => !trigger) ?? [];
  return {
    changes,
    asked,
    outputs,
    drift: plan.mode === "refresh-only" || asked.length > 0 ? plan.drift : acts ? relevantDrift(plan) : [],
  };
}

/** The line that sums a plan up, as CI tools know it. */
export const summaryLine = (counts: ChangeCounts): string =>
  `Plan: ${counts.import > 0 ? `${counts.import} to import, ` : ""}${counts.add} to add, ${counts.change} to change, ${counts.remove} to destroy.${counts.invoke ? ` Actions: ${counts.invoke} to invoke.` : ""}`;

// CI tools cut a plan into its parts at the next three headings, so their words are Terraform's.

export function* driftSection({ mode, invoke }: Plan, parts: readonly string[], paint: Paint): Generator<string> {
  if (parts.length === 0) return;
  yield `\n${paint.bold(paint.cyan("Note:"))} ${paint.bold("Objects have changed outside of Terraform")}`;
  yield* parts;
  const outcome = mode === "refresh-only" || invoke ? "a later plan" : "this plan";
  yield `\nUnless you have made equivalent changes to your configuration, ${outcome} may undo them.`;
}

export const actionsHeading = ({ errored }: Plan): string =>
  errored
    ? "\nTerraform planned the following actions, but then encountered a problem:"
    : "\nTerraform will perform the following actions:";

export const outputsHeading = (paint: Paint): string => `\n${paint.bold("Changes to Outputs:")}`;

export const deferredHeading = (paint: Paint): string => `\n${paint.bold("Put off until a later plan:")}`;

const NOTHING_TO_DO = {
  normal: "Your infrastructure matches the configuration.",
  destroy: "No objects need to be destroyed.",
  "refresh-only": "Your infrastructure still matches the configuration.",
};

/** The last line, where the changes do not say it all. */
export function* conclusion(plan: Plan, { drift, changes, asked, outputs }: Outline, paint: Paint): Generator<string> {
  if (plan.deferred.length > 0) {
    yield `\n${paint.bold(`This plan is incomplete: ${plan.deferred.length} deferred.`)} They are not counted as changes yet.`;
  } else if (changes.length + asked.length > 0 || (outputs.length > 0 && plan.errored)) return;
  // Terratest counts no resources in a plan that has the first and the last words of this.
  else if (outputs.length > 0)
    yield "\nYou can apply this plan to store the new outputs, without changing any real infrastructure.";
  else if (plan.errored) yield `\n${paint.bold(paint.red("Planning failed."))}`;
  else if (drift.length > 0) yield "\nApplying this plan records these changes in the state, and touches no object.";
  else yield `\n${paint.bold(paint.green("No changes."))} ${NOTHING_TO_DO[plan.mode]}`;
}
