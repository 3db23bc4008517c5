import { createHash } from "node:crypto";

/** Choices that depend only on the seed, so that a sequence's number names it on every machine. */
export class Dice {
  #seed;
  #throws = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  below(limit) {
    return (
      createHash("sha256")
        .update(`${this.#seed}:${this.#throws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  percent(chance) {
    return this.below(100) < chance;
  }

  /** Undefined if the list is empty. */
  pick(list) {
    return list.length === 0 ? undefined : list[this.below(list.length)];
  }

  /** One of the names in `weights`. */
  weighted(weights) {
    return this.pick(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
  }

  shuffled(list) {
    const left = [...list];
    return list.map(() => left.splice(this.below(left.length), 1)[0]);
  }
}
