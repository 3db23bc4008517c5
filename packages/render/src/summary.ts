import { formatKey, formatModuleInstance, formatResource, formatResourceInstance } from "@terrace/addrs";
import { type ActionInvocation, countChanges, isReplacement, type Plan, type ResourceChange } from "@terrace/plan";
import { isMapping, valueAt } from "@terrace/values";
import { changeOf, present } from "./diff/compare.ts";
import { remarksOn } from "./heading.ts";
import { invocationsByChange, localName } from "./invocation.ts";
import {
  actionsHeading,
  conclusion,
  deferredHeading,
  driftSection,
  outlineOf,
  outputsHeading,
  summaryLine,
} from "./outline.ts";
import { type Paint, plain, printable } from "./style.ts";
import { actionSymbol } from "./symbols.ts";

const MOST_NAMES = 5;
/** One long key must not push every note of its module to the right. */
const WIDEST_COLUMN = 48;

interface Row {
  readonly module: string;
  readonly symbol: string;
  readonly name: string;
  readonly note: string;
}

function listed(names: readonly (string | number)[]): string {
  const rest = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Names only the schema's own attributes, as the keys inside one may be secret. */
function causeOf({ action, reason, before, after, replacePaths, previousAddress }: ResourceChange): string {
  if (action === "no-op" && previousAddress) return `moved from ${formatResourceInstance(previousAddress)}`;
  if (action === "update" && isMapping(after)) {
    const changed = [...after.entries].filter(
      ([name, value]) => changeOf(present(valueAt(before, [name])), present(value)) !== "none",
    );
    return listed(changed.map(([name]) => name));
  }
  if (reason === "replace_because_tainted") return "tainted";
  if (reason === "replace_by_request") return "as requested";
  const forcing = isReplacement(action) ? [...new Set(replacePaths.flatMap((path) => path.slice(0, 1)))] : [];
  if (forcing.length > 0) return `forced by ${listed(forcing)}`;
  return action === "forget" ? "leaves the state, and is not destroyed" : "";
}

function rowOf(change: ResourceChange, paint: Paint): Row {
  const { address, action, deposed } = change;
  return {
    module: formatModuleInstance(address.module),
    symbol: actionSymbol(action, paint),
    name: `${formatResource(address)}${formatKey(address.key)}${deposed ? ` (deposed object ${deposed})` : ""}`,
    note: [causeOf(change), ...remarksOn(change)].filter((part) => part !== "").join("; "),
  };
}

function* byModule(rows: readonly Row[], paint: Paint): Generator<string> {
  const modules = new Map<string, Row[]>([["", []]]);
  for (const row of rows) {
    const group = modules.get(row.module);
    if (group) group.push(row);
    else modules.set(row.module, [row]);
  }
  for (const [module, group] of modules) {
    if (group.length === 0) continue;
    const width = group.reduce((most, { name }) => Math.min(WIDEST_COLUMN, Math.max(most, name.length)), 0);
    yield `\n${paint.bold(printable(module) || "Root module")}`;
    for (const { symbol, name, note } of group) {
      yield `  ${symbol} ${note ? `${printable(name).padEnd(width)}  ${paint.dim(printable(note))}` : printable(name)}`;
    }
  }
}

/** A plan with one line for each change, grouped by module. It names what changes, and shows no attribute's value. */
export function* renderPlanSummary(plan: Plan, paint: Paint = plain): Generator<string> {
  const outline = outlineOf(plan);
  const { drift, changes, asked, outputs } = outline;
  const rowsOf = (some: readonly ResourceChange[]): Row[] => some.map((change) => rowOf(change, paint));
  yield* driftSection(plan, [...byModule(rowsOf(drift), paint)], paint);
  if (changes.length + asked.length > 0) {
    const triggeredBy = invocationsByChange(plan);
    const invocationRow = (invocation: ActionInvocation): Row => ({
      module: formatModuleInstance(invocation.address.module),
      symbol: `  ${paint.cyan(">")}`,
      name: localName(invocation),
      note: invocation.trigger?.event ?? "invoked",
    });
    const rows = changes.flatMap((change) => [
      rowOf(change, paint),
      ...triggeredBy(change).flatMap(([, some]) => some.map(invocationRow)),
    ]);
    yield actionsHeading(plan);
    yield* byModule([...rows, ...asked.map(invocationRow)], paint);
    yield `\n${paint.bold(summaryLine(countChanges(plan)))}`;
  }
  if (outputs.length > 0) yield outputsHeading(paint);
  for (const { name, action } of outputs) yield `  ${actionSymbol(action, paint)} ${printable(name)}`;
  if (plan.deferred.length > 0) yield deferredHeading(paint);
  const waiting = plan.deferred.map(({ module, address, action, waitsFor }) => ({
    module,
    symbol: `  ${paint.cyan("?")}`,
    name: address.slice(module === "" ? 0 : module.length + 1),
    note: `${action === "delete" ? "its deletion " : ""}waits for ${waitsFor}`,
  }));
  yield* byModule(waiting, paint);
  yield* conclusion(plan, outline, paint);
}
