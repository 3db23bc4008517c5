import type { LockInfo } from "./lock-info.ts";

/** Another run has the lock. `holder` is the lock's text, if the server keeps one. */
export interface Refusal {
  readonly holder: string | undefined;
}

/** One workspace's state on a server. A failure is any `Error` whose message holds no credentials. */
export interface RemoteState {
  /** For messages and locks. */
  readonly path: string;
  /** Whether `tryLock` keeps others out. Some backends may be set up without a lock. */
  readonly locks: boolean;
  /** With `checked`, also compares the state with any digest that is kept apart from it. */
  get(checked: boolean): Promise<Buffer | undefined>;
  put(content: Buffer): Promise<void>;
  delete(): Promise<void>;
  tryLock(info: LockInfo): Promise<Refusal | undefined>;
  /** Releases the lock with this ID, whichever process took it. */
  unlock(info: LockInfo): Promise<void>;
}

/** All that a backend with a server has to provide. */
export interface Remote {
  /** With a state's path, tells it from every other state. It is never shown. */
  readonly server: string;
  state(workspace: string): RemoteState;
  /** The workspaces, in any order. Absent if there is only the default one. */
  list?(): Promise<string[]>;
}

/** In bytes. Node cannot hold a longer text. */
export const LARGEST_STATE = 2 ** 29 - 24;
