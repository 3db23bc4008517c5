import type { Repetition } from "@terrace/config";
import { type Diagnostic, error, placeOf } from "@terrace/diagnostics";
import type { Expansion } from "../run/frame.ts";
import type { InstanceScope } from "../run/scope.ts";
import { placeAt } from "./origins.ts";
import { SHAPE } from "./paths.ts";
import { UnknownTracer } from "./unknowns.ts";
import { Viewpoint } from "./viewpoint.ts";

const MOST_STEPS_SHOWN = 20;

/** The error for a `count`, `for_each` or `enabled` that only an apply can settle, with the chain that makes it so. */
function unknownKeysError(repetition: Repetition, scope: InstanceScope): Diagnostic {
  const { kind, expression } = repetition;
  const place = placeAt(kind, expression, new Viewpoint(scope), { path: kind === "for_each" ? [SHAPE] : [] });
  const steps = new UnknownTracer(scope.run).trace([place]);
  const lines = steps.map(({ subject, text, range }) => `  ${subject} ${text}${range ? ` (${placeOf(range)})` : ""}`);
  if (lines.length > MOST_STEPS_SHOWN) lines.splice(MOST_STEPS_SHOWN / 2, lines.length - MOST_STEPS_SHOWN, "  …");
  const paragraphs = [
    `The instances cannot be planned, because ${repetition.kind} is not known until apply${lines.length > 0 ? ":" : "."}`,
    lines.join("\n"),
    "Use -allow-deferral to plan the rest now and this part in a later round, or apply what it needs first with -target.",
  ];
  return error(`Invalid ${repetition.kind} argument`, paragraphs.filter(Boolean).join("\n\n"), repetition.expression);
}

/** A mode's `instances`, for a walk that cannot go on without the keys. */
export const knownKeysOnly = (found: Expansion, repetition: Repetition, scope: InstanceScope): Expansion =>
  found.kind === "unknown" ? scope.run.report.halt(unknownKeysError(repetition, scope)) : found;
