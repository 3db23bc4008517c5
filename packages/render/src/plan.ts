import { formatResourceInstance } from "@terrace/addrs";
import { countChanges, type OutputChange, type Plan, type ResourceChange, schemaOf } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import { mark, SENSITIVE } from "@terrace/values";
import { renderDeferred } from "./deferred.ts";
import { compare } from "./diff/compare.ts";
import type { Member } from "./diff/diff.ts";
import { printMembers } from "./diff/print.ts";
import { outcomeOf, remarksOn } from "./heading.ts";
import { invocationsByChange, renderAsked, renderTriggered } from "./invocation.ts";
import {
  actionsHeading,
  conclusion,
  deferredHeading,
  driftSection,
  outlineOf,
  outputsHeading,
  summaryLine,
} from "./outline.ts";
import { renderResource } from "./resource.ts";
import { type Paint, plain, printable } from "./style.ts";
import { actionSymbol, legendOf } from "./symbols.ts";

const MARGIN = "    ";

/** A plan for a person to read, in parts that each end a line, so that a large one is never held whole. */
export function* renderPlan(plan: Plan, schemas: Schemas, paint: Paint = plain): Generator<string> {
  const outline = outlineOf(plan);
  const { drift, changes, asked, outputs } = outline;
  const drifted = drift.map((change) =>
    renderChange(change, change.action === "delete" ? "has been deleted" : "has changed", schemas, paint),
  );
  yield* driftSection(plan, drifted, paint);
  if (changes.length > 0) {
    const legend = legendOf(new Set(changes.map(({ action }) => action)), paint);
    if (legend.length > 0) yield `\nSymbols:\n${legend.join("\n")}`;
    yield actionsHeading(plan);
    const triggeredBy = invocationsByChange(plan);
    for (const change of changes) {
      yield renderChange(change, outcomeOf(change), schemas, paint);
      for (const side of triggeredBy(change)) yield renderTriggered(side, schemas, MARGIN, paint);
    }
  } else if (asked.length > 0) yield actionsHeading(plan);
  if (changes.length + asked.length > 0) yield `\n${paint.bold(summaryLine(countChanges(plan)))}`;
  if (asked.length > 0) yield "\nTerraform will invoke the following action(s):";
  for (const invocation of asked) yield renderAsked(invocation, schemas, MARGIN, paint);
  if (outputs.length > 0) yield `${outputsHeading(paint)}\n${printMembers(outputs.map(outputMember), MARGIN, paint)}`;
  if (plan.deferred.length > 0) yield deferredHeading(paint);
  for (const change of plan.deferred) yield renderDeferred(change, schemas, MARGIN, paint);
  yield* conclusion(plan, outline, paint);
}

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
  return `\n  ${heading}\n${remarks.join("")}${actionSymbol(action, paint)} ${body}`;
}

function outputMember({ name, action, before, after, sensitive, wasSensitive }: OutputChange): Member {
  const old = action === "create" ? undefined : mark(before, wasSensitive ? SENSITIVE : 0);
  const next = action === "delete" ? undefined : mark(after, sensitive ? SENSITIVE : 0);
  const diff = compare(old, next, {});
  return { kind: "field", name, diff: action === "delete" ? { ...diff, becomes: "null" } : diff };
}
