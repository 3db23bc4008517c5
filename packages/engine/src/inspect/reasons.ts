import type { Expression } from "@terrace/parser";
import { placeAt } from "../trace/origins.ts";
import type { UnknownTracer } from "../trace/unknowns.ts";
import type { Viewpoint } from "../trace/viewpoint.ts";
import { located, type UnknownReason } from "./inspection.ts";

/** What makes some expressions unknown, the nearest first. */
export function reasonsFor(
  tracer: UnknownTracer,
  expressions: readonly Expression[],
  view: Viewpoint,
): UnknownReason[] {
  const subject = view.owner?.address ?? "the expression";
  return tracer
    .leadsFrom(expressions.map((expression) => placeAt(subject, expression, view)))
    .map(({ end: { kind, subject, text, range } }) => ({
      kind: kind as UnknownReason["kind"],
      subject,
      text,
      range: range && located(range),
    }));
}
