import { LONGEST_STRING } from "@terrace/diagnostics/internal";

/** Who holds a lock, in the form that Terraform and OpenTofu write and read. */
export type LockInfo = Readonly<Record<"ID" | "Path" | "Operation" | "Who" | "Version" | "Created" | "Info", string>>;

/** Another run has the lock. `holder` is the lock's text, if the storage keeps one. */
export interface Refusal {
  readonly holder: string | undefined;
}

/**
 * The bytes of one workspace's state, and their lock. A storage never looks into the bytes, and knows nothing of serials
 * or journals: `JournalledStore` adds those, and makes one call at a time. A failure is any `Error` whose message is a
 * clause without credentials.
 */
export interface Storage {
  /** For messages and locks. */
  readonly path: string;
  /** Whether the lock is `held` by a process and ends with it, is `stored` until it is released, or keeps nobody out. */
  readonly locking: "held" | "stored" | "none";
  /** The most bytes that it can give back, if not `LARGEST_STATE`. */
  readonly largest?: number;
  /** Undefined or empty if there is no state. With `checked`, also compares it with any digest that is kept apart. */
  get(checked: boolean): Promise<Buffer | undefined>;
  /** If this fails or is cut short, the storage has the old content, the new, or one that `isTorn`. */
  put(content: Buffer): Promise<void>;
  /** Recognises what a `put` that was cut short leaves. Absent if a `put` is atomic. */
  isTorn?(content: Buffer): boolean;
  /** Called before each `put`. A storage that keeps a backup asks for the bytes, of which there may be none. */
  backUp?(previous: () => Buffer | undefined): void;
  delete(): Promise<void>;
  /** Takes the lock, or says who has it. It does not wait. After a loss it is called again, with the same `info`. */
  tryLock(info: LockInfo): Promise<Refusal | undefined>;
  /** Whether the lock that `tryLock` took is still this run's. Absent if the storage cannot tell. */
  holds?(info: LockInfo): Promise<boolean>;
  /** What `force-unlock` takes for the lock that `tryLock` took, if that is not its `ID`. */
  lockId?(info: LockInfo): string;
  /** Releases the lock with this ID. One that is `stored` may be another process's. */
  unlock(info: LockInfo): Promise<void>;
}

/** All that a backend with a server has to provide. */
export interface Remote {
  /** With a storage's path, tells it from every other. It is never shown. */
  readonly server: string;
  storage(workspace: string): Storage;
  /** The workspaces, in any order. Absent if there is only the default one. */
  list?(): Promise<string[]>;
}

/** In bytes, unless a storage says otherwise. Some servers' clients hold a state as text. */
export const LARGEST_STATE = LONGEST_STRING;
