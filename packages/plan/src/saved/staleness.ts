import { DiagnosticError, error } from "@terrace/diagnostics";
import type { State } from "@terrace/state";
import type { Plan } from "../plan.ts";
import type { SavedPlan } from "./file.ts";

/** Throws a `DiagnosticError` unless the state is still the one that the plan was made from. */
export function checkNotStale({ priorState }: Plan, state: State): void {
  if (priorState.lineage !== "" && priorState.lineage !== state.lineage) {
    throw new DiagnosticError(
      error("Saved plan does not match the given state", "The plan was made from a state of another lineage."),
    );
  }
  if (priorState.serial !== state.serial || (priorState.lineage === "" && state.lineage !== "")) {
    throw new DiagnosticError(
      error("Saved plan is stale", "The state has changed since the plan was made. Make a new plan."),
    );
  }
}

/** Throws a `DiagnosticError` if the lock file now selects another version or build of one of the plan's providers. */
export function checkSameProviders({ providers }: SavedPlan, locked: SavedPlan["providers"]): void {
  for (const [address, planned] of providers) {
    const now = locked.get(address);
    if (!now) continue;
    const sameBuild = planned.hashes.length === 0 || planned.hashes.some((hash) => now.hashes.includes(hash));
    if (now.version === planned.version && sameBuild) continue;
    throw new DiagnosticError(
      error(
        "Inconsistent dependency lock file",
        `The plan was made with ${address} ${planned.version}, and the lock file now selects another package. Make a new plan.`,
      ),
    );
  }
}
