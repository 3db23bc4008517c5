import {
  type Constraints,
  type ModuleSource,
  parseConstraints,
  parseModuleSource,
  parseReference,
} from "@terrace/addrs";
import { type Diagnostic, error, placeOf, textOf } from "@terrace/diagnostics";
import { findReferences } from "@terrace/evaluator";
import { childrenOf, type Expression } from "@terrace/parser";
import { deepMarks, isWhollyKnown, SENSITIVE, Type } from "@terrace/values";
import { convertIfFit } from "../blocks/static-values.ts";
import type { ModuleCall, ModuleTree } from "../model.ts";
import { attempt } from "../report.ts";
import type { StaticEvaluator } from "./static-evaluation.ts";

/** Where a call's module comes from. */
export interface CallSource {
  readonly source: ModuleSource;
  readonly sourceText: string;
  readonly constraints: Constraints | undefined;
  readonly versionConstraint: string | undefined;
}

const STATIC_KINDS = ["variable", "local", "path", "terraform"];

/** Evaluates a call's `source` and `version`. */
export function evaluateSource(
  evaluator: StaticEvaluator,
  tree: ModuleTree,
  call: ModuleCall,
  problems: Diagnostic[],
): CallSource | undefined {
  const before = problems.length;
  const { version } = call;
  const sourceText = evaluateText(evaluator, tree, call.source, "source", problems);
  const source =
    sourceText === undefined ? undefined : attempt(() => parseModuleSource(sourceText), call.source, problems);
  const versionConstraint = version && evaluateText(evaluator, tree, version, "version", problems);
  let constraints: Constraints | undefined;
  if (version && versionConstraint !== undefined) {
    constraints = attempt(() => parseConstraints(versionConstraint, "core"), version, problems);
    if (source && source.kind !== "registry") {
      const advice =
        source.kind === "local"
          ? "A local module is always as it is on disk."
          : "Choose the revision in the source, as in ?ref=v1.2.0.";
      problems.push(
        error("Invalid module version", `Only a module from a registry can have a version. ${advice}`, version),
      );
    }
  }
  return source && sourceText !== undefined && problems.length === before
    ? { source, sourceText, constraints, versionConstraint }
    : undefined;
}

/** Undefined after an error, and for a null version. */
function evaluateText(
  evaluator: StaticEvaluator,
  tree: ModuleTree,
  node: Expression,
  what: "source" | "version",
  problems: Diagnostic[],
): string | undefined {
  const invalid = (detail: string, place: Expression) => problems.push(error(`Invalid module ${what}`, detail, place));
  const strangers = findReferences(node).filter((reference) => {
    const subject = parseReference(reference);
    return !("severity" in subject) && !STATIC_KINDS.includes(subject.kind);
  });
  for (const stranger of strangers)
    invalid(`Modules are installed before planning, so a ${what} can use only variables and locals.`, stranger);
  if (strangers.length > 0) return undefined;

  const { value, errors } = evaluator.evaluate(tree, node);
  const text = convertIfFit(value, Type.string);
  if (errors.length > 0) problems.push(...errors);
  else if (deepMarks(value) !== 0) {
    invalid(
      `A ${what} is shown and stored, so it cannot use ${deepMarks(value) & SENSITIVE ? "a sensitive" : "an ephemeral"} value.`,
      node,
    );
  } else if (text?.kind === "string") return text.value;
  else if (text?.kind === "unknown") problems.push(unknownPart(evaluator, tree, node, what));
  else if (!text || what === "source") invalid(`A ${what} must be a string${text ? ", but this is null" : ""}.`, node);
  return undefined;
}

function unknownPart(evaluator: StaticEvaluator, tree: ModuleTree, whole: Expression, what: string): Diagnostic {
  let node = whole;
  while (node.kind === "template" || node.kind === "interpolation" || node.kind === "jsonString") {
    const part = childrenOf(node).find((child) => !isWhollyKnown(evaluator.evaluate(tree, child).value));
    if (!part) break;
    node = part;
  }
  const { blocker } = evaluator.evaluate(tree, node);
  const cause = blocker ? ` It depends on ${textOf(blocker)} at ${placeOf(blocker)}.` : "";
  return error(
    `Unknown module ${what}`,
    `Modules are installed before planning, when ${textOf(node)} is not known.${cause}`,
    node,
  );
}
