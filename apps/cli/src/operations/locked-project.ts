import type { StateStore } from "@terrace/backends";
import type { InputValue } from "@terrace/config";
import type { Environment } from "@terrace/engine";
import type { Plan, SavedPlan } from "@terrace/plan";
import type { State } from "@terrace/state";
import { statePathsOf } from "../arguments/common-flags.ts";
import type { Context } from "../command.ts";
import { chosenBackend, openBackend } from "../project/backend.ts";
import type { BackendChoice } from "../project/backend-record.ts";
import { loadProject, type Project } from "../project/configuration.ts";
import { withProviders } from "../project/providers.ts";
import { readState, withLock } from "../project/state.ts";
import { environmentFor } from "./environment.ts";
import { type PlanningFlags, planInputs } from "./plan.ts";

/** All that a plan starts from. */
export interface LockedProject {
  readonly project: Project;
  readonly backend: BackendChoice | undefined;
  readonly store: StateStore;
  readonly state: State;
  readonly inputs: Map<string, InputValue>;
  readonly environment: Environment;
  readonly providerLocks: SavedPlan["providers"];
}

/** Does some work with the configuration, its locked state and its providers. Variables are asked for before the lock. */
export async function withLockedProject<T>(
  context: Context,
  flags: Pick<PlanningFlags, "lock" | "lock-timeout" | "parallelism" | "state" | "state-out" | "backup">,
  { operation, mode }: { readonly operation: string; readonly mode: Plan["mode"] },
  work: (locked: LockedProject) => Promise<T>,
): Promise<T> {
  const project = await loadProject(context);
  const backend = chosenBackend(context, project);
  const store = (await openBackend(backend, statePathsOf(flags))).store(project.workspace);
  const inputs = await planInputs(context, project, mode);
  return withLock(context, store, flags, operation, async () => {
    const { state } = await readState(context, store);
    return withProviders(context, { tree: project.tree, state }, ({ pool, locked }) => {
      const environment = { ...environmentFor(context, project, pool), parallelism: flags.parallelism };
      return work({ project, backend, store, state, inputs, environment, providerLocks: locked });
    });
  });
}
