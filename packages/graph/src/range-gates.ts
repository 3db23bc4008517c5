/**
 * Joins a node to many members of a fixed row by few edges. A gate stands for two neighbouring members, another for two
 * such gates, and so on, as in a segment tree. Any run of members is then a logarithmic number of gates, each of which
 * is made once, when it is first needed, and leads to its own members and no others.
 */
export class RangeGates<N> {
  readonly #levels: Map<number, N>[] = [];
  readonly #member: (position: number) => N;
  readonly #join: (parts: readonly N[]) => N;

  /** `join` makes a gate for its parts. */
  constructor(member: (position: number) => N, join: (parts: readonly N[]) => N) {
    this.#member = member;
    this.#join = join;
  }

  /** Nodes that together stand for exactly the members at these positions, of which none is given twice. */
  covering(positions: readonly number[]): N[] {
    const sorted = Uint32Array.from(positions).sort();
    const nodes: N[] = [];
    for (let at = 0; at < sorted.length; ) {
      const first = sorted[at] as number;
      const fills = (size: number): boolean => first % size === 0 && sorted[at + size - 1] === first + size - 1;
      let level = 0;
      while (fills(2 << level)) level++;
      nodes.push(this.#node(level, first >> level));
      at += 1 << level;
    }
    return nodes;
  }

  #node(level: number, index: number): N {
    if (level === 0) return this.#member(index);
    this.#levels[level] ??= new Map();
    const made = this.#levels[level];
    const node =
      made.get(index) ?? this.#join([this.#node(level - 1, 2 * index), this.#node(level - 1, 2 * index + 1)]);
    made.set(index, node);
    return node;
  }
}
