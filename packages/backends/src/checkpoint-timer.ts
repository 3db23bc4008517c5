const SHORTEST_WAIT_MS = 2000;
/** A large state is written less often, so that checkpoints take a twentieth of the time at most. */
const REST_PER_CHECKPOINT = 20;
const LONGEST_WAIT_MS = 60_000;

/** Decides when a store's records go into the state itself. */
export class CheckpointTimer {
  #timer: NodeJS.Timeout | undefined;
  #waitMs = SHORTEST_WAIT_MS;

  /** After a failure the journal still has everything, and the final save reports the cause. */
  schedule(checkpoint: () => Promise<void>): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      checkpoint().catch(() => {});
    }, this.#waitMs).unref();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Takes note of a write that began at this `performance.now()`. */
  finished(started: number): void {
    const rest = (performance.now() - started) * REST_PER_CHECKPOINT;
    this.#waitMs = Math.min(LONGEST_WAIT_MS, Math.max(SHORTEST_WAIT_MS, rest));
  }
}
