import type { Graph } from "./graph.ts";

/** An existing object that an apply deletes, alone or as half of a replacement. */
export interface Deletion {
  /** The address of its resource block, which need not be declared any more. */
  readonly block: string;
  readonly kind: "replaced" | "orphan" | "deposed";
  /** The create_before_destroy flag in its state. */
  readonly storedFlag: boolean;
  /** The blocks that it depended on when it was last applied. */
  readonly stored: readonly string[];
}

/** Which resource blocks create their replacements first, and which deletions therefore come late. */
export interface CreateFirst {
  has(block: string): boolean;
  /** The dependent block that passed the setting on to this one. */
  forcedBy(block: string): string | undefined;
  isLate(deletion: Deletion): boolean;
}

/**
 * Spreads create_before_destroy from the blocks that ask for it. It reaches all that such a block refers to, and what
 * a late deletion has stored: an early deletion that had to wait for a late one would be a cycle.
 */
export function spreadCreateFirst<N>(
  graph: Graph<N>,
  blocks: ReadonlyMap<string, N>,
  declared: Iterable<string>,
  deletions: readonly Deletion[],
): CreateFirst {
  const blockOf = new Map<N, string>([...blocks].map(([block, node]) => [node, block]));
  const asked = new Set(declared);
  const forced = new Map<string, string>();
  const deletionsOf = new Map<string, Deletion[]>();
  for (const deletion of deletions) {
    const siblings = deletionsOf.get(deletion.block);
    if (siblings) siblings.push(deletion);
    else deletionsOf.set(deletion.block, [deletion]);
  }
  const isLate = ({ block, kind, storedFlag }: Deletion): boolean =>
    kind === "deposed" || forced.has(block) || (kind === "replaced" ? asked.has(block) : storedFlag);

  const queue = [...asked].sort();
  // Sorted, so that the order of declarations does not decide which dependent is named as the cause.
  const force = (reached: Iterable<string>, by: string): void => {
    for (const block of [...reached].filter((one) => one !== by && !forced.has(one)).sort()) {
      forced.set(block, by);
      queue.push(block);
    }
  };
  const spreadThroughState = (block: string): void => {
    const reached = new Set<string>();
    for (const { kind, stored } of deletionsOf.get(block)?.filter(isLate) ?? []) {
      for (const other of stored) if (kind === "orphan" || deletionsOf.has(other)) reached.add(other);
    }
    force(reached, block);
  };
  const passed = new Set<N>();
  const spreadThroughReferences = (block: string): void => {
    const start = blocks.get(block);
    const trail: N[] = start === undefined ? [] : [start];
    const reached = new Set<string>();
    for (const node of trail) {
      for (const { to } of graph.edgesFrom(node)) {
        const referred = blockOf.get(to);
        if (referred !== undefined) reached.add(referred);
        else if (!passed.has(to)) {
          passed.add(to);
          trail.push(to);
        }
      }
    }
    force(reached, block);
  };

  for (const block of [...deletionsOf.keys()].sort()) spreadThroughState(block);
  for (const block of queue) {
    spreadThroughReferences(block);
    spreadThroughState(block);
  }
  return { has: (block) => asked.has(block) || forced.has(block), forcedBy: (block) => forced.get(block), isLate };
}
