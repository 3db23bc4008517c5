import type { ModuleTree } from "@terrace/config";
import { type Plan, planToJson, stateToJson } from "@terrace/plan";
import { renderPlan, renderState } from "@terrace/render";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import { type Json, parseJson, stringifyJson } from "@terrace/values";
import { at, leavesOf, membersOf } from "../../json-parts.ts";

/** A run's plan or state. In the JSON form, a sensitive value is null. */
export interface Shown {
  readonly type: "test_plan" | "test_state";
  readonly text: string;
  readonly json: string;
}

const childrenOf = (json: Json | undefined): Json[] => membersOf(json).map(([, child]) => child);

function blanked(json: Json, masks: readonly (Json | undefined)[]): Json {
  if (masks.includes(true)) return null;
  const inside = (child: Json, step: string | number): Json =>
    blanked(
      child,
      masks.map((mask) => at(mask, step)),
    );
  if (json instanceof Map) return new Map([...json].map(([key, child]) => [key, inside(child, key)]));
  return Array.isArray(json) ? json.map(inside) : json;
}

/** Blanks some fields of an object wherever any of its masks says so. */
function blank(holder: Json | undefined, fields: readonly string[], maskFields: readonly string[], type?: Json): void {
  if (!(holder instanceof Map)) return;
  const masks = maskFields.map((name) => holder.get(name));
  // It copies its input to its output, and loses the marks on the way.
  if (type === "terraform_data" && masks.some((mask) => leavesOf(at(mask, "input")).includes(true)))
    masks.push(new Map([["output", true]]));
  for (const name of fields.filter((field) => holder.has(field)))
    holder.set(name, blanked(holder.get(name) ?? null, masks));
}

function blankModule(module: Json | undefined): void {
  for (const resource of childrenOf(at(module, "resources")))
    blank(resource, ["values"], ["sensitive_values"], at(resource, "type"));
  for (const child of childrenOf(at(module, "child_modules"))) blankModule(child);
}

const blankChange = (change: Json | undefined, type?: Json): void =>
  blank(change, ["before", "after"], ["before_sensitive", "after_sensitive"], type);

export function shownState(state: State, schemas: Schemas): Shown {
  const document = parseJson(stateToJson(state, schemas));
  const [root_module, outputs] = ["root_module", "outputs"].map((name) => at(document, "values", name));
  blankModule(root_module);
  for (const output of childrenOf(outputs)) blank(output, ["value"], ["sensitive"]);
  const json = stringifyJson({ state_format_version: at(document, "format_version"), root_module, outputs });
  return { type: "test_state", text: [...renderState(state, schemas)].join("\n"), json };
}

export function shownPlan(plan: Plan, tree: ModuleTree, schemas: Schemas): Shown {
  const document = parseJson(planToJson(plan, tree, schemas));
  const names = ["output_changes", "resource_changes", "resource_drift", "relevant_attributes"];
  const parts = Object.fromEntries(names.map((name) => [name, at(document, name)]));
  for (const change of childrenOf(parts.output_changes)) blankChange(change);
  for (const resource of [parts.resource_changes, parts.resource_drift].flatMap(childrenOf))
    blankChange(at(resource, "change"), at(resource, "type"));
  const json = stringifyJson({ plan_format_version: at(document, "format_version"), ...parts });
  return { type: "test_plan", text: [...renderPlan(plan, schemas)].join("\n"), json };
}
