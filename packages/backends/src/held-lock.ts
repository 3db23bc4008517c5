import type { LockInfo, Storage } from "./storage.ts";

const WATCH_MS = 5000;

/** A lock that a run has taken, and may lose: to `force-unlock`, to an expired session or with its connection. */
export class HeldLock {
  readonly info: LockInfo;
  /** It stays set, also once the lock is taken again: another run may have been at work in between. */
  wasLost = false;
  readonly #storage: Storage;
  #isHeld = true;
  #watch: NodeJS.Timeout | undefined;

  constructor(storage: Storage, info: LockInfo) {
    this.#storage = storage;
    this.info = info;
  }

  /** What `force-unlock` takes. */
  get id(): string {
    return this.#storage.lockId?.(this.info) ?? this.info.ID;
  }

  /** Asks the storage. One that cannot say is believed to have the lock still, as that must not keep results from it. */
  async confirm(): Promise<boolean> {
    this.#isHeld &&= (await this.#storage.holds?.(this.info).catch(() => true)) ?? true;
    this.wasLost ||= !this.#isHeld;
    return this.#isHeld;
  }

  /** For storing results. Throws if the lock was lost and another run has it. */
  async regain(): Promise<void> {
    if (await this.confirm()) return;
    this.#isHeld = !(await this.#storage.tryLock(this.info));
    if (!this.#isHeld) throw new Error("its lock was lost, and another run has taken it");
  }

  /** Calls `ask` now and then until the lock is released, so that a loss is noticed while a slow object is waited for. */
  watch(ask: () => Promise<unknown>): void {
    if (this.#storage.holds) this.#watch ??= setInterval(() => ask().catch(() => {}), WATCH_MS).unref();
  }

  /** A lock that is now another run's is left alone. */
  async release(): Promise<void> {
    clearInterval(this.#watch);
    if (this.#isHeld || this.#storage.locking === "held") await this.#storage.unlock(this.info);
  }
}
