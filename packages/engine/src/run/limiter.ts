/** Lets a fixed number of tasks run at once, in the order in which they asked. */
export class Limiter {
  readonly #size: number;
  #free: number;
  #queue: (() => void)[] = [];
  #served = 0;

  constructor(size: number) {
    this.#size = size;
    this.#free = size;
  }

  /** Runs a task for every item. Only as many are begun as could run, so a long list costs no more than a short one. */
  async forEach<T>(items: readonly T[], task: (item: T, index: number) => Promise<void>): Promise<void> {
    let next = 0;
    const work = async (): Promise<void> => {
      while (next < items.length) {
        const index = next++;
        if (this.#free > 0) this.#free--;
        else await new Promise<void>((resolve) => this.#queue.push(resolve));
        try {
          await task(items[index] as T, index);
        } finally {
          this.#release();
        }
      }
    };
    if (items.length === 1) return work();
    await Promise.all(Array.from({ length: Math.min(this.#size, items.length) }, work));
  }

  #release(): void {
    const waiting = this.#queue[this.#served];
    if (!waiting) {
      this.#free++;
      return;
    }
    if (++this.#served * 2 > this.#queue.length) {
      this.#queue = this.#queue.slice(this.#served);
      this.#served = 0;
    }
    waiting();
  }
}
