import { compareStrings, type Json, JsonNumber, stringifyJson } from "@terrace/values";
import { at, leavesOf, membersOf, textAt } from "../json-parts.ts";
import type { PlanDifference } from "../results.ts";
import type { KnownSecrets } from "./known-secrets.ts";

const SENSITIVE = "(sensitive value)";
const UNKNOWN = "(known after apply)";

/** What one plan says of a value, or of a part of it. */
interface Side {
  readonly value: Json | undefined;
  readonly unknown: Json | undefined;
}

type Pair<T> = readonly [terrace: T, other: T];
type Step = string | number;

const inside = ({ value, unknown }: Side, key: Step): Side => ({ value: at(value, key), unknown: at(unknown, key) });

/** An attribute that is wholly unknown is only in the mask. */
const keysOf = ({ value, unknown }: Side): Step[] => [
  ...new Set([...membersOf(value), ...membersOf(unknown)].map(([key]) => key)),
];

const shapeOf = ({ value, unknown }: Side): "unknown" | "list" | "object" | "plain" =>
  unknown === true ? "unknown" : Array.isArray(value) ? "list" : value instanceof Map ? "object" : "plain";

function textOf(side: Side): string {
  const shape = shapeOf(side);
  if (shape === "unknown") return UNKNOWN;
  if (shape === "plain") return stringifyJson(side.value ?? null);
  const parts = keysOf(side).map(
    (key) => `${shape === "list" ? "" : `${stringifyJson(key)}: `}${textOf(inside(side, key))}`,
  );
  return shape === "list" ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}

function areSame([a, b]: Pair<Side>): boolean {
  if (shapeOf(a) !== shapeOf(b)) return false;
  if (shapeOf(a) === "unknown") return true;
  if (a.value instanceof JsonNumber && b.value instanceof JsonNumber) return a.value.text === b.value.text;
  return (a.value ?? null) === (b.value ?? null);
}

interface Found {
  readonly path: readonly Step[];
  readonly texts: Pair<string>;
}

/**
 * The smallest parts in which two values differ. A part is secret if any of the `masks` says so. A difference inside a
 * secret is reported once, at the secret, as its keys and its length are secret too.
 */
function differingParts(sides: Pair<Side>, masks: readonly (Json | undefined)[], path: readonly Step[]): Found[] {
  const [a, b] = sides;
  const shape = shapeOf(a);
  const isSecret = masks.includes(true);
  if (shape === shapeOf(b) && (shape === "list" || shape === "object")) {
    const keys = [...new Set([...keysOf(a), ...keysOf(b)])];
    const found = keys.flatMap((key) =>
      differingParts(
        [inside(a, key), inside(b, key)],
        masks.map((mask) => at(mask, key)),
        [...path, key],
      ),
    );
    // Members that are null on one side and absent on the other are found only by their number.
    if (found.length === 0 && keysOf(a).length === keysOf(b).length) return [];
    if (found.length > 0 && !isSecret) return found;
  } else if (areSame(sides)) return [];
  const holdsSecret = masks.some((mask) => leavesOf(mask).includes(true));
  const shown = (side: Side): string => (holdsSecret && side.unknown !== true ? SENSITIVE : textOf(side));
  return [{ path, texts: [shown(a), shown(b)] }];
}

/** An invocation in the form of a change, under a name that says what triggers it. */
function asChange(invocation: Json): [name: string, entry: Json] {
  const trigger = (field: string) => at(invocation, "lifecycle_action_trigger", field);
  const [resource, event] = [trigger("triggering_resource_address"), trigger("action_trigger_event")];
  const place = ["action_trigger_block_index", "actions_list_index"].map((field) =>
    stringifyJson(trigger(field) ?? null),
  );
  // An action without a `config` block may have no values at all, or a null for each argument.
  const set = membersOf(at(invocation, "config_values")).filter(([, value]) => value !== null);
  const change = new Map<string, Json>([
    ["actions", ["invoke"]],
    ["after", new Map(set.map(([name, value]) => [String(name), value]))],
    ["after_unknown", at(invocation, "config_unknown") ?? false],
    ["after_sensitive", at(invocation, "config_sensitive") ?? false],
  ]);
  const cause = resource ? ` (${event} of ${resource}, trigger ${place.join(".")})` : "";
  return [`${textAt(invocation, "address")}${cause}`, new Map([["change", change]])];
}

/** Each change of a plan by its address. In a refresh-only plan, what changed outside takes the place of changes. */
function changesOf(plan: Json, list: string): Map<string, Json> {
  const changes = new Map<string, Json>();
  for (const [, entry] of membersOf(at(plan, list))) {
    const deposed = textAt(entry, "deposed");
    changes.set(`${textAt(entry, "address")}${deposed ? ` (deposed object ${deposed})` : ""}`, entry);
  }
  for (const [name, change] of membersOf(at(plan, "output_changes")))
    changes.set(`output.${name}`, new Map([["change", change]]));
  for (const [, invocation] of membersOf(at(plan, "action_invocations"))) changes.set(...asChange(invocation));
  return changes;
}

/** A plan may list an object that nothing happens to, or leave it out. */
function actionOf(entry: Json | undefined): string {
  const actions = membersOf(at(entry, "change", "actions")).map(([, action]) => action);
  const previous = textAt(entry, "previous_address");
  const importing = at(entry, "change", "importing");
  return [actions.join(" then ") || "no-op", previous && `moved from ${previous}`, importing && "imported"]
    .filter(Boolean)
    .join(", ");
}

function masksOf(entry: Json | undefined): (Json | undefined)[] {
  const masks = [at(entry, "change", "before_sensitive"), at(entry, "change", "after_sensitive")];
  // It copies its input to its output, and loses the marks on the way.
  const echoes =
    textAt(entry, "type") === "terraform_data" && masks.some((mask) => leavesOf(at(mask, "input")).includes(true));
  return echoes ? [...masks, new Map([["output", true]])] : masks;
}

/** Where two plans in the form of `show -json` disagree, in order of address. */
export function differencesBetween(plans: Pair<Json>, isRefreshOnly: boolean, secrets: KnownSecrets): PlanDifference[] {
  const list = isRefreshOnly ? "resource_drift" : "resource_changes";
  const [ours, theirs] = [changesOf(plans[0], list), changesOf(plans[1], list)];
  const screened = (text: string): string => (text !== UNKNOWN && secrets.showIn(text) ? SENSITIVE : text);

  return [...new Set([...ours.keys(), ...theirs.keys()])].sort(compareStrings).flatMap((address): PlanDifference[] => {
    const [a, b] = [ours.get(address), theirs.get(address)];
    const actions: PlanDifference[] =
      actionOf(a) === actionOf(b) ? [] : [{ address, path: "action", terrace: actionOf(a), other: actionOf(b) }];
    if (!a || !b) return actions;
    const masks = [...masksOf(a), ...masksOf(b)];
    const values = ["before", "after"].flatMap((name) => {
      const sideOf = (entry: Json): Side => ({
        value: at(entry, "change", name),
        unknown: at(entry, "change", `${name}_unknown`),
      });
      return differingParts([sideOf(a), sideOf(b)], masks, [name]);
    });
    return actions.concat(
      values.map(({ path, texts }) => {
        const secretAt = path.findIndex((step, depth) => depth > 0 && secrets.showIn(stringifyJson(step)));
        const steps = path
          .slice(1, secretAt < 0 ? undefined : secretAt)
          .map((step) => (/^[a-z_][\w-]*$/i.test(`${step}`) ? `.${step}` : `[${stringifyJson(step)}]`));
        return { address, path: `${path[0]}${steps.join("")}`, terrace: screened(texts[0]), other: screened(texts[1]) };
      }),
    );
  });
}
