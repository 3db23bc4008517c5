import type { Action, Reason } from "@terrace/plan";
import { attributeAt, type BlockSchema } from "@terrace/schema";
import { formatPath, identical, isWhollyKnown, type Path, type Value, valueAt } from "@terrace/values";
import { sensitiveIn } from "./objects.ts";

/** Of the paths that a provider offers as grounds for a replacement, those whose value does change. */
export function changedPaths(schema: BlockSchema, candidates: readonly Path[], prior: Value, planned: Value): Path[] {
  if (prior.kind === "null") return [];
  const changed = candidates.filter((path) => {
    if (attributeAt(schema, path)?.writeOnly) return true;
    const [before, after] = [reachable(prior, path), reachable(planned, path)];
    if (after && !isWhollyKnown(after)) return true;
    const isAbsent = (value: Value | undefined): boolean => !value || value.kind === "null";
    return before && after
      ? !(identical(before, after) || (isAbsent(before) && isAbsent(after)))
      : isAbsent(before) !== isAbsent(after);
  });
  return [...new Map(changed.map((path) => [formatPath(path), path])).values()];
}

/** The value at a path, or the unknown that stands in the way. */
function reachable(value: Value, path: Path): Value | undefined {
  let at: Value | undefined = value;
  for (const step of path) if (at && at.kind !== "unknown") at = valueAt(at, [step]);
  return at;
}

export const sameSensitivity = (a: Value, b: Value): boolean =>
  JSON.stringify(sensitiveIn(a).map(formatPath)) === JSON.stringify(sensitiveIn(b).map(formatPath));

/** All that bears on what to do with an instance that the configuration asks for. */
export interface Facts {
  readonly prior: Value;
  readonly planned: Value;
  readonly tainted: boolean;
  readonly replacePaths: readonly Path[];
  /** `-replace` names it. */
  readonly requested: boolean;
  /** A `replace_triggered_by` reference changes. */
  readonly triggered: boolean;
}

/** Replacements come out as delete-then-create: their direction is settled once every deletion is known. */
export function decide(facts: Facts): { readonly action: Action; readonly reason?: Reason } {
  const { prior, planned } = facts;
  const replace = (reason: Reason) => ({ action: "delete-then-create", reason }) as const;
  if (prior.kind === "null") return { action: "create" };
  if (facts.triggered) return replace("replace_by_triggers");
  if (facts.tainted) return replace("replace_because_tainted");
  if (facts.requested) return replace("replace_by_request");
  if (facts.replacePaths.length > 0) return replace("replace_because_cannot_update");
  // A change of sensitivity alone is an update, so that the state learns of it.
  return { action: identical(prior, planned) && sameSensitivity(prior, planned) ? "no-op" : "update" };
}
