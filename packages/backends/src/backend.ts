import type { Diagnostic } from "@terrace/diagnostics";
import type { JournalRecord, State } from "@terrace/state";

/** How to take a state's lock. */
export interface LockOptions {
  /** What others are told that the holder is doing, such as `OperationTypeApply`. */
  readonly operation: string;
  /** How long to wait for another holder. */
  readonly timeoutMs: number;
  readonly signal?: AbortSignal | undefined;
}

/** A state as it was read from storage. */
export interface StoredState {
  /** Empty if there is none. The caller may change it. */
  readonly state: State;
  readonly exists: boolean;
  /** Warnings about the journal of a run that was cut short. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Where one workspace's state is kept. Every method rejects with a `DiagnosticError`. */
export interface StateStore {
  /** Equal for two stores of one state, as far as their settings tell. Not for showing. */
  readonly location: string;
  lock(options: LockOptions): Promise<void>;
  /** Releases the lock, if it is held, and all else that the store has open. */
  unlock(): Promise<void>;
  /** Releases the lock with this ID, which a run that has ended left behind. */
  forceUnlock(id: string): Promise<void>;
  read(): Promise<StoredState>;
  /** Adds to the last state read or saved, and resolves once the record would survive a crash. */
  record(record: JournalRecord): Promise<void>;
  /** Writes what was recorded into the state itself, where other programs see it. Also happens on a timer. */
  checkpoint(): Promise<void>;
  /** Replaces the state, unless nothing changed, and sets the lineage and serial of `state` to those stored. */
  save(state: State): Promise<void>;
  /** Stores a state from elsewhere, with its own lineage and serial. Within one lineage the serial still rises. */
  replace(state: State): Promise<void>;
}

/** A place that keeps a state for each workspace. */
export interface Backend {
  /** False if it can keep only the default workspace. */
  readonly hasWorkspaces: boolean;
  store(workspace: string): StateStore;
  /** The default workspace first, then the others by name. */
  workspaces(): Promise<string[]>;
  createWorkspace(name: string, lock?: LockOptions): Promise<void>;
  deleteWorkspace(name: string): Promise<void>;
}
