import type { Expression } from "@terrace/parser";
import { traceUnknown } from "../trace/trace.ts";
import type { Viewpoint } from "../trace/viewpoint.ts";
import { located, type UnknownReason } from "./inspection.ts";

/** What makes some expressions unknown. */
export function reasonsFor(expressions: readonly Expression[], { scope, owner }: Viewpoint): UnknownReason[] {
  const repetition = owner?.repetition;
  const last = traceUnknown(
    expressions.map((expression) => ({ kind: "place", subject: "", expression, path: [], scope, repetition })),
  ).at(-1);
  if (!last) return [];
  const { subject, text, range } = last;
  const kind = subject.startsWith("var.") ? "variable" : subject.endsWith("()") ? "function" : "attribute";
  return [{ kind, subject, text, range: range && located(range) }];
}
