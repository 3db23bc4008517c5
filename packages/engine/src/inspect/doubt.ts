import type { Diagnostic } from "@terrace/diagnostics";
import { analyseBody } from "@terrace/evaluator";
import { bind } from "../program/bindings.ts";
import type { Site } from "../resources/sites.ts";

/** An error in a resource's argument is only a warning where `inspect` knows less than a plan, and so may be wrong. */
export function weighed(diagnostic: Diagnostic, site: Site): Diagnostic {
  if (!site.placeholder && !readsResource(diagnostic, site)) return diagnostic;
  const doubt = site.placeholder
    ? "this block may have no instances"
    : "it reads a resource whose schema is not at hand";
  const detail = `${diagnostic.detail}\n\nThe argument is left unknown. A plan may fail here, but ${doubt}.`;
  return { ...diagnostic, severity: "warning", detail };
}

function readsResource({ range }: Diagnostic, { node }: Site): boolean {
  const failed = analyseBody(node.block.body, undefined).expressions.find(
    ({ expression: { file, start, end } }) => file === range?.file && start <= range.start && range.end <= end,
  );
  return (failed?.references ?? [])
    .map(bind)
    .some((found) => "reference" in found && found.reference.kind === "resource");
}
