import { formatResourceInstance } from "@terrace/addrs";
import { type ChangeCounts, countChanges, isEffective, type Plan } from "@terrace/plan";
import { renderOutputs, renderPlan, renderPlanSummary, summaryLine } from "@terrace/render";
import { plannedInvocationEvent } from "@terrace/render/internal";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import { typeToJson, valueToJson } from "@terrace/values";
import { actionName, changeFields, deferredFields, summaryEvent } from "./events.ts";
import type { View } from "./view.ts";

export function showSummary(view: View, plan: Plan): void {
  for (const part of renderPlanSummary(plan, view.paint)) view.say(part);
}

/** One event for each change, as `-json` gives them for a new plan and again before a saved one is applied. */
export function streamChanges(view: View, plan: Plan): void {
  for (const planned of plan.changes) {
    if (!isEffective(planned) || (planned.action === "delete" && planned.address.mode === "data")) continue;
    const change = changeFields(planned);
    view.say(`${formatResourceInstance(planned.address)}: Plan to ${change.action}`, {
      change,
      type: "planned_change",
    });
  }
  for (const invocation of plan.invocations ?? []) view.say(...plannedInvocationEvent(invocation));
}

export function showPlan(view: View, plan: Plan, schemas: Schemas): void {
  if (!view.json) {
    if (view.summarises) showSummary(view, plan);
    else for (const part of renderPlan(plan, schemas, view.paint)) view.say(part);
    return;
  }
  for (const drift of plan.drift) {
    const change = changeFields(drift);
    view.say(`${change.resource.addr}: Drift detected (${change.action})`, { change, type: "resource_drift" });
  }
  streamChanges(view, plan);
  for (const deferred of plan.deferred) {
    view.say(`${deferred.address}: Deferred, waits for ${deferred.waitsFor}`, {
      ...deferredFields(deferred),
      type: "deferred_change",
    });
  }
  const counts = countChanges(plan);
  view.say(summaryLine(counts), summaryEvent(counts, "plan"));
  if (plan.outputs.length === 0) return;
  const outputs = new Map(
    plan.outputs.map(({ name, sensitive, action }) => [name, { sensitive, action: actionName(action) }]),
  );
  view.say(`Outputs: ${outputs.size}`, { outputs, type: "outputs" });
}

export function showApplied(view: View, mode: Plan["mode"], counts: Omit<ChangeCounts, "forget">, state: State): void {
  const imported = counts.import > 0 ? `${counts.import} imported, ` : "";
  const invoked = counts.invoke ? ` Actions: ${counts.invoke} invoked.` : "";
  const line =
    mode === "destroy"
      ? `Destroy complete! Resources: ${counts.remove} destroyed.`
      : `Apply complete! Resources: ${imported}${counts.add} added, ${counts.change} changed, ${counts.remove} destroyed.${invoked}`;
  const highlight = (text: string): string => `\n${view.paint.bold(view.paint.green(text))}`;
  view.say(highlight(line), summaryEvent(counts, mode === "destroy" ? "destroy" : "apply"));
  if (mode === "destroy") return;
  if (!view.json) {
    if (state.outputs.size > 0) view.say(`${highlight("Outputs:")}\n\n${renderOutputs(state.outputs)}`);
    return;
  }
  const outputs = new Map(
    [...state.outputs].map(([name, { value, sensitive }]) => [
      name,
      { sensitive, type: typeToJson(value.type), value: sensitive ? undefined : valueToJson(value) },
    ]),
  );
  view.say(`Outputs: ${outputs.size}`, { outputs, type: "outputs" });
}
