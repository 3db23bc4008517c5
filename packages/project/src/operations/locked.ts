import type { StateStore } from "@terrace/backends";
import type { InputValue } from "@terrace/config";
import type { Environment } from "@terrace/engine";
import type { SavedPlan } from "@terrace/plan";
import type { State } from "@terrace/state";
import { bytesOf, stateTexts } from "@terrace/state/internal";
import { digest } from "@terrace/system";
import type { Session } from "../call/session.ts";
import { type Configuration, readConfiguration } from "../configuration/load.ts";
import type { LockingOptions } from "../options.ts";
import { withProviders } from "../providers/pool.ts";
import { chosenBackend, openBackend } from "../state/backend.ts";
import type { BackendChoice } from "../state/backend-record.ts";
import { cipherFor } from "../state/encryption.ts";
import { readState, statePaths, withLock } from "../state/store.ts";
import { environmentFor } from "./environment.ts";
import { planInputs, requireInputs } from "./request.ts";

/** All that a plan starts from. */
export interface Locked {
  readonly configuration: Configuration;
  readonly backend: BackendChoice | undefined;
  readonly store: StateStore;
  readonly state: State;
  readonly inputs: Map<string, InputValue>;
  readonly environment: Environment;
  readonly providerLocks: SavedPlan["providers"];
  readonly unstoredState: SavedPlan["unstoredState"];
  readonly sealPlan: PlanSealer;
}

type PlanSealer = (bytes: Uint8Array) => Uint8Array;

/** A program may ask any plan for its bytes, at once. The command asks only with `-out`, and else spares the key. */
export async function planSealer(session: Session, options: object): Promise<PlanSealer> {
  const maySave = !session.setup.frontend || Boolean("out" in options && options.out);
  const seal = maySave && (await (await cipherFor(session, "plan"))?.sealer());
  return (bytes) => (seal ? seal(Buffer.from(bytes)) : bytes);
}

export const hashOfState = (state: State): string => digest("sha256", bytesOf(stateTexts(state))).toString("hex");

/** Does some work with the configuration, its locked state and its providers. Variables are asked for before the lock. */
export async function withLockedProject<T>(
  session: Session,
  locking: LockingOptions,
  operation: string,
  work: (locked: Locked) => Promise<T>,
  read: (session: Session) => Promise<Configuration> = readConfiguration,
): Promise<T> {
  const configuration = await read(session);
  const backend = chosenBackend(session, configuration);
  const inputs = await planInputs(session, configuration);
  requireInputs(configuration, inputs);
  const store = (await openBackend(session, backend, statePaths(session))).store(configuration.workspace);
  const sealPlan = await planSealer(session, locking);
  return withLock(session, store, locking, operation, async () => {
    const { state, isAhead } = await readState(session, store);
    const unstoredState = isAhead ? hashOfState(state) : undefined;
    return withProviders(session, { tree: configuration.tree, state }, ({ pool, locked }) => {
      const environment = environmentFor(session, configuration, pool);
      return work({
        configuration,
        backend,
        store,
        state,
        inputs,
        environment,
        providerLocks: locked,
        unstoredState,
        sealPlan,
      });
    });
  });
}
