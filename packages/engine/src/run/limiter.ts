import { RankedQueue } from "@terrace/graph/internal";

/** Lets a fixed number of tasks run at once: by rank, highest first, and among equals in the order in which they asked. */
export class Limiter {
  readonly #size: number;
  readonly #waiting = new RankedQueue<() => void>();
  #free: number;

  constructor(size: number) {
    this.#size = size;
    this.#free = size;
  }

  /** Runs a task for every item. Only as many are begun as could run, so a long list costs no more than a short one. */
  async forEach<T>(items: readonly T[], task: (item: T, index: number) => Promise<void>, rank = 0): Promise<void> {
    let next = 0;
    const work = async (): Promise<void> => {
      while (next < items.length) {
        const index = next++;
        if (this.#free > 0) this.#free--;
        else await new Promise<void>((resolve) => this.#waiting.add(resolve, rank));
        try {
          await task(items[index] as T, index);
          while (next < items.length && this.#waiting.wouldLead(rank)) await task(items[next] as T, next++);
        } finally {
          this.#release();
        }
      }
    };
    if (items.length === 1) return work();
    await Promise.all(Array.from({ length: Math.min(this.#size, items.length) }, work));
  }

  #release(): void {
    const resume = this.#waiting.take();
    if (resume) resume();
    else this.#free++;
  }
}
