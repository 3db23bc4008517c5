import { formatResourceInstance } from "@terrace/addrs";
import {
  type Action,
  type ChangeCounts,
  countChanges,
  isEffective,
  type Plan,
  type ResourceChange,
  schemaOf,
} from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import { compareStrings, identical, mark, SENSITIVE, valueAt } from "@terrace/values";
import { compare } from "./diff/compare.ts";
import type { Member } from "./diff/diff.ts";
import { printMembers } from "./diff/print.ts";
import { outcomeOf, remarksOn } from "./heading.ts";
import { renderResource } from "./resource.ts";
import { type Paint, plain, printable } from "./style.ts";

const MARGIN = "    ";

const SYMBOLS: Record<Action, readonly [symbol: string, meaning: string]> = {
  create: ["  +", "create"],
  update: ["  ~", "update in-place"],
  delete: ["  -", "destroy"],
  "delete-then-create": ["-/+", "destroy and then create replacement"],
  "create-then-delete": ["+/-", "create replacement and then destroy"],
  read: [" <=", "read (data resources)"],
  forget: ["  .", "forget"],
  "no-op": ["   ", ""],
};

const symbolOf = (action: Action, paint: Paint): string =>
  SYMBOLS[action][0].replace(/[-+~]|<=/g, (sign) =>
    (sign === "+" ? paint.green : sign === "-" ? paint.red : sign === "~" ? paint.yellow : paint.cyan)(sign),
  );

/** The line that sums a plan up, as CI tools know it. */
export const summaryLine = (counts: ChangeCounts): string =>
  `Plan: ${counts.import > 0 ? `${counts.import} to import, ` : ""}${counts.add} to add, ${counts.change} to change, ${counts.remove} to destroy.`;

/** A plan for a person to read, in parts that each end a line, so that a large one is never held whole. */
export function* renderPlan(plan: Plan, schemas: Schemas, paint: Paint = plain): Generator<string> {
  const changes = plan.changes.filter(
    (change) => isEffective(change) && !(change.address.mode === "data" && change.action === "delete"),
  );
  const outputs = outputMembers(plan);
  const acts = changes.length > 0 || outputs.length > 0;
  const drift = plan.mode === "refresh-only" ? plan.drift : acts ? relevantDrift(plan) : [];

  if (drift.length > 0)
    yield `\n${paint.bold(paint.cyan("Note:"))} ${paint.bold("Objects have changed outside of Terraform")}`;
  for (const change of drift) {
    // Of an object that is gone, only what identifies it is of interest.
    if (change.action === "delete")
      yield renderChange({ ...change, after: change.before }, "has been deleted", schemas, paint);
    else yield renderChange(change, "has changed", schemas, paint);
  }
  if (changes.length > 0) {
    const used = new Set(changes.map(({ action }) => action));
    const actions = (Object.keys(SYMBOLS) as Action[]).filter((action) => action !== "no-op" && used.has(action));
    if (actions.length > 0)
      yield `\nSymbols:\n${actions.map((action) => `${symbolOf(action, paint)} ${SYMBOLS[action][1]}`).join("\n")}`;
    yield plan.errored
      ? "\nTerraform planned the following actions, but then encountered a problem:"
      : "\nTerraform will perform the following actions:";
    for (const change of changes) yield renderChange(change, outcomeOf(change), schemas, paint);
    yield `\n${paint.bold(summaryLine(countChanges(plan)))}`;
  }
  if (outputs.length > 0) yield `\n${paint.bold("Changes to Outputs:")}\n${printMembers(outputs, MARGIN, paint)}`;
  if (plan.deferred.length > 0) yield `\n${paint.bold("Put off until a later plan:")}`;
  for (const { address, waitsFor } of plan.deferred) yield printable(`  # ${address} waits for ${waitsFor}`);

  if (acts || plan.deferred.length > 0) return;
  if (plan.errored) yield `\n${paint.bold(paint.red("Planning failed."))}`;
  else if (drift.length > 0) yield "\nApplying this plan records these changes in the state, and touches no object.";
  else yield `\n${paint.bold(paint.green("No changes."))} ${NOTHING_TO_DO[plan.mode]}`;
}

const NOTHING_TO_DO = {
  normal: "Your infrastructure matches the configuration.",
  destroy: "No objects need to be destroyed.",
  "refresh-only": "Your infrastructure still matches the configuration.",
};

function renderChange(change: ResourceChange, outcome: string, schemas: Schemas, paint: Paint): string {
  const { address, previousAddress, provider, action, before, deposed } = change;
  const name = `${formatResourceInstance(address)}${deposed ? ` (deposed object ${deposed})` : ""}`;
  const title =
    action === "no-op" && previousAddress
      ? `${formatResourceInstance(previousAddress)} has moved to ${name}`
      : `${name} ${outcome}`;
  const destroys = action.includes("delete");
  const heading = paint.bold((destroys ? paint.red : String)(printable(`# ${title}`)));
  const remarks = remarksOn(change).map((remark) => `  ${paint.dim(printable(`# (${remark})`))}\n`);
  const body = renderResource(
    {
      resource: address,
      schema: schemaOf(schemas, provider, address)?.block,
      before,
      after: action === "forget" ? before : change.after,
      replacePaths: change.replacePaths,
      whole: Boolean(change.importing),
    },
    MARGIN,
    paint,
  );
  return `\n  ${heading}\n${remarks.join("")}${symbolOf(action, paint)} ${body}`;
}

function outputMembers({ outputs }: Plan): Member[] {
  const changed = outputs.filter(({ action }) => action !== "no-op").sort((a, b) => compareStrings(a.name, b.name));
  return changed.map(({ name, action, before, after, sensitive, wasSensitive }) => {
    const old = action === "create" ? undefined : mark(before, wasSensitive ? SENSITIVE : 0);
    const next = action === "delete" ? undefined : mark(after, sensitive ? SENSITIVE : 0);
    const diff = compare(old, next, {});
    return { kind: "field", name, diff: action === "delete" ? { ...diff, becomes: "null" } : diff };
  });
}

/** The drift in attributes that the plan's changes depend on. The rest is noise. */
function relevantDrift({ drift, relevantAttributes }: Plan): ResourceChange[] {
  if (drift.length === 0) return [];
  const byAddress = new Map(drift.map((change) => [formatResourceInstance(change.address), change]));
  const relevant = new Set<ResourceChange>();
  for (const { resource, path } of relevantAttributes) {
    const change = byAddress.get(resource);
    if (!change) continue;
    const [before, after] = [valueAt(change.before, path), valueAt(change.after, path)];
    if (before && after ? !identical(before, after) : before !== after) relevant.add(change);
  }
  return drift.filter((change) => relevant.has(change));
}
