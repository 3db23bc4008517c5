import { formatKey, formatModuleInstance, formatResourceBlock } from "@terrace/addrs";
import { error, textOf } from "@terrace/diagnostics";
import { type ReferenceExpression, staticKey } from "@terrace/parser";
import { isReplacement, type ResourceChange } from "@terrace/plan";
import { identical, isWhollyKnown, Numbers, type Path, valueAt } from "@terrace/values";
import { groupBy } from "../grouping.ts";
import { bind } from "../program/bindings.ts";
import { sameSensitivity } from "../resources/decide.ts";
import type { Site } from "../resources/sites.ts";
import type { Planner } from "./planner.ts";

const indexes = new WeakMap<readonly ResourceChange[], Map<string, ResourceChange[]>>();

/** A finished block's changes, by module instance and again by module instance and key. */
function indexOf(changes: readonly ResourceChange[]): Map<string, ResourceChange[]> {
  let index = indexes.get(changes);
  if (!index) {
    const current = changes.filter(({ deposed }) => deposed === undefined);
    const inModule = ({ address }: ResourceChange): string => formatModuleInstance(address.module);
    index = new Map([
      ...groupBy(current, inModule),
      ...groupBy(current, (change) => `${inModule(change)} ${formatKey(change.address.key)}`),
    ]);
    indexes.set(changes, index);
  }
  return index;
}

async function pathOf({ scope }: Site, steps: ReferenceExpression["steps"]): Promise<Path> {
  const path: (string | number)[] = [];
  for (const step of steps) {
    const value = step.kind === "index" ? await scope.run.evaluate(step.key, scope) : undefined;
    const key =
      value?.kind === "number"
        ? Numbers.toSafeInteger(value.value)
        : value?.kind === "string"
          ? value.value
          : staticKey(step);
    if (key === undefined)
      return scope.run.report.halt(
        error("Invalid replace_triggered_by expression", "This step must name one instance or attribute.", step),
      );
    path.push(key);
  }
  return path;
}

const alters = ({ action }: ResourceChange): boolean => action === "update" || isReplacement(action);

function altersAt(change: ResourceChange, path: Path): boolean {
  const [before, after] = [valueAt(change.before, path), valueAt(change.after, path)];
  return before && after
    ? !isWhollyKnown(after) || !identical(before, after) || !sameSensitivity(before, after)
    : before !== after;
}

async function fires({ run, changes, settings }: Planner, site: Site, trigger: ReferenceExpression): Promise<boolean> {
  const binding = bind(trigger);
  if ("severity" in binding || binding.reference.kind !== "resource") return false;
  const { resource, used } = binding.reference;
  const steps = trigger.steps.slice(used);
  const path = await pathOf(site, steps);
  const keyed = steps[0]?.kind === "index";
  const block = formatResourceBlock(site.node.tree.path, resource);
  const module = formatModuleInstance(site.address.module);
  const subject = path.length === 0 ? module : `${module} ${keyed ? formatKey(path[0]) : ""}`;
  const among = (byBlock: ReadonlyMap<string, readonly ResourceChange[]>) =>
    indexOf(byBlock.get(block) ?? []).get(subject) ?? [];
  const planned = among(changes);
  if (planned.length === 0 && !settings.filtered) {
    const detail = `${textOf(trigger)} names no instance that the plan has, so it could never trigger a replacement of ${site.name}.`;
    run.report.halt(error("Invalid replace_triggered_by expression", detail, trigger));
  }
  const attribute = keyed ? path.slice(1) : path;
  const triggers = (change: ResourceChange): boolean =>
    alters(change) && (attribute.length === 0 || altersAt(change, attribute));
  return planned.some(triggers) || (!settings.settled.has(site.name) && among(settings.earlier).some(triggers));
}

/** The first `replace_triggered_by` reference, as written, whose subject this plan changes. */
export async function triggerOf(planner: Planner, site: Site): Promise<string | undefined> {
  for (const trigger of site.node.block.replaceTriggeredBy)
    if (await fires(planner, site, trigger)) return textOf(trigger);
  return undefined;
}
