import { isMapping, sortKey, type Value } from "@terrace/values";
import type { Pair } from "./align.ts";

/** Stands for more than one member. */
const SEVERAL = -1;

function note<Key>(found: Map<Key, number>, key: Key, member: number): void {
  found.set(key, (found.get(key) ?? member) === member ? member : SEVERAL);
}

/** For each attribute with its value, the member that has it. */
function holdersOf(members: readonly Value[], positions: readonly number[]): Map<string, number> {
  const holders = new Map<string, number>();
  for (const at of positions) {
    const member = members[at] as Value;
    for (const [name, value] of isMapping(member) ? member.entries : []) {
      if (value.kind !== "null" && value.kind !== "unknown") note(holders, `${name} ${sortKey(value)}`, at);
    }
  }
  return holders;
}

function partnersOf(old: readonly Value[], next: readonly Value[], removed: number[], added: number[]) {
  const [inOld, inNext] = [holdersOf(old, removed), holdersOf(next, added)];
  const [forward, backward] = [new Map<number, number>(), new Map<number, number>()];
  for (const [attribute, i] of inOld) {
    const j = inNext.get(attribute) ?? SEVERAL;
    if (i === SEVERAL || j === SEVERAL) continue;
    note(forward, i, j);
    note(backward, j, i);
  }
  return new Map([...forward].filter(([i, j]) => backward.get(j) === i));
}

/**
 * Joins a removed and an added object of a set into one change where that is unambiguous: they are the only two, or
 * they share a value, such as a name, that no other changed member has, and no such value points elsewhere.
 */
export function pairChangedMembers(
  pairs: readonly Pair[],
  old: readonly Value[],
  next: readonly Value[],
): readonly Pair[] {
  const removed = pairs.flatMap(([i, j]) => (j === undefined && i !== undefined ? i : []));
  const added = pairs.flatMap(([i, j]) => (i === undefined && j !== undefined ? j : []));
  if (removed.length === 0 || added.length === 0) return pairs;
  const partners =
    removed.length === 1 && added.length === 1
      ? new Map([[removed[0], added[0]]])
      : partnersOf(old, next, removed, added);
  const joined = new Set(partners.values());
  return pairs
    .filter(([i, j]) => i !== undefined || !joined.has(j))
    .map(([i, j]) => [i, j ?? partners.get(i as number)]);
}
