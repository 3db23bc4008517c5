/** A line that never empties is cut short once this many have been taken from it. */
const LONG_LINE = 1024;

interface Line<T> {
  readonly items: T[];
  taken: number;
}

/**
 * Gives out the item of the highest rank, and among equals the one that came first.
 * Each rank has a line of its own, and a binary heap holds the ranks whose lines are not empty, so many items of few
 * ranks cost what a plain queue does.
 */
export class RankedQueue<T> {
  readonly #lines = new Map<number, Line<T>>();
  readonly #heap: number[] = [];

  get isEmpty(): boolean {
    return this.#heap.length === 0;
  }

  /** Whether an item of this rank would come before all that are waiting. */
  wouldLead(rank: number): boolean {
    return rank > this.#rankAt(0);
  }

  add(item: T, rank: number): void {
    const line = this.#lines.get(rank);
    if (line) {
      line.items.push(item);
      return;
    }
    this.#lines.set(rank, { items: [item], taken: 0 });
    let place = this.#heap.length;
    for (; place > 0 && this.#rankAt((place - 1) >> 1) < rank; place = (place - 1) >> 1)
      this.#heap[place] = this.#rankAt((place - 1) >> 1);
    this.#heap[place] = rank;
  }

  /** Gives nothing if the queue is empty. */
  take(): T | undefined {
    const highest = this.#rankAt(0);
    const line = this.#lines.get(highest);
    if (!line) return undefined;
    const item = line.items[line.taken++];
    if (line.taken === line.items.length) {
      this.#lines.delete(highest);
      this.#dropHighest();
    } else if (line.taken > LONG_LINE && line.taken * 2 > line.items.length) {
      line.items.splice(0, line.taken);
      line.taken = 0;
    }
    return item;
  }

  #rankAt(place: number): number {
    return this.#heap[place] ?? -Infinity;
  }

  #dropHighest(): void {
    const rank = this.#heap.pop() as number;
    if (this.isEmpty) return;
    let place = 0;
    for (;;) {
      const left = 2 * place + 1;
      const child = this.#rankAt(left + 1) > this.#rankAt(left) ? left + 1 : left;
      if (this.#rankAt(child) <= rank) break;
      this.#heap[place] = this.#rankAt(child);
      place = child;
    }
    this.#heap[place] = rank;
  }
}
