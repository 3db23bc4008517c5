import type { Diagnostic } from "@terrace/diagnostics";
import type { JournalRecord, State } from "@terrace/state";

/** How to take a state's lock. */
export interface LockOptions {
  /** What others are told that the holder is doing, such as `OperationTypeApply`. */
  readonly operation: string;
  /** How long to wait for another holder. With 0 the lock is asked for once. */
  readonly timeoutMs: number;
  /** Ends the wait, with the same error as the time-out. */
  readonly signal?: AbortSignal | undefined;
}

/** A state as it was read from storage. */
export interface StoredState {
  /** Empty if there is none. The caller may change it. */
  readonly state: State;
  /** False if nothing has been stored or recorded yet. */
  readonly exists: boolean;
  /** True if a journal adds to it, so that other programs and machines see an older state. */
  readonly isAhead: boolean;
  /** Warnings about the journal of a run that was cut short. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A state that could not be stored, and how it can yet be. */
export interface UnsavedState {
  /** A state file's text, encrypted as the stored state is. */
  readonly text: string;
  /** The same as bytes, which a state too long for `text` needs. */
  readonly content?: Uint8Array | undefined;
  /** The next save stores it from the `journal`; or it needs a `push`; or it is in `conflict` with another run's. */
  readonly remedy: "journal" | "push" | "conflict";
}

/**
 * Where one workspace's state is kept. A run calls `lock`, `read`, then `record` and `save` as it needs, and `unlock`
 * however it ends, also if it took no lock. Every method rejects with a `DiagnosticError`. One that writes does so if
 * another run has changed the state since it was read, or is still writing its journal.
 */
export interface StateStore {
  /** Equal for two stores of one state, as far as their settings tell. Not for showing. */
  readonly location: string;
  /** Does nothing if this store holds it. If another does, the error says who. */
  lock(options: LockOptions): Promise<void>;
  /** Releases the lock, if it is held, and all else that the store has open. */
  unlock(): Promise<void>;
  /** Releases the lock with this ID, which a run that has ended left behind. */
  forceUnlock(id: string): Promise<void>;
  /** Gives the state with any journal played over it. It never writes. */
  read(): Promise<StoredState>;
  /**
   * Adds to the last state read or saved, and resolves once the record would survive a crash. Once the lock has been lost
   * it rejects, so that the run stops, but a result is still kept.
   */
  record(record: JournalRecord): Promise<void>;
  /** Writes what was recorded into the state itself, where other programs see it. Also happens on a timer. */
  checkpoint(): Promise<void>;
  /**
   * Replaces the state, unless nothing changed, and sets the lineage and serial of `state` to those stored. What a journal
   * held is stored first. If it rejects after a `record`, a later `read` recovers the new state from the journal. If it
   * rejects with nothing recorded, the new state is an edit that did not happen, now or later.
   */
  save(state: State): Promise<void>;
  /** Stores a state from elsewhere, with its own lineage and serial. Within one lineage the serial still rises. */
  replace(state: State): Promise<void>;
  /** After `save` has rejected, gives that state for the caller to keep elsewhere. */
  unsaved(state: State): Promise<UnsavedState>;
}

/** A place that keeps a state for each workspace. A failure, or a name that cannot be used, is a `DiagnosticError`. */
export interface Backend {
  /** False if it can keep only the default workspace. */
  readonly hasWorkspaces: boolean;
  /** A new store, whether or not the workspace exists. Nothing is read yet. */
  store(workspace: string): StateStore;
  /** The default workspace first, then the others by name. */
  workspaces(): Promise<string[]>;
  /** Leaves one that exists as it is. On a server it stores an empty state, under `lock` if that is given. */
  createWorkspace(name: string, lock?: LockOptions): Promise<void>;
  /** Removes its state and journal, whatever they hold, and takes no lock. The default one is refused. */
  deleteWorkspace(name: string): Promise<void>;
}
