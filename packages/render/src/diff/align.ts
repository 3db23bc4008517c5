/** Positions on two sides that belong together. One is absent where an item was added or removed. */
export type Pair = readonly [before: number | undefined, after: number | undefined];

/** The most cells in the table of common subsequences, which takes quadratic time. */
const MOST_CELLS = 1_000_000;

/** Lines up two sequences so that as many equal items as possible are paired. Removals come before additions. */
export function align(before: readonly string[], after: readonly string[]): Pair[] {
  let start = 0;
  let [beforeEnd, afterEnd] = [before.length, after.length];
  while (start < beforeEnd && start < afterEnd && before[start] === after[start]) start++;
  while (beforeEnd > start && afterEnd > start && before[beforeEnd - 1] === after[afterEnd - 1]) {
    beforeEnd--;
    afterEnd--;
  }
  const [left, right] = [before.slice(start, beforeEnd), after.slice(start, afterEnd)];
  const removesFirst =
    left.length * right.length > MOST_CELLS ? byNextMatch(left, right) : byLongestCommon(left, right);

  const pairs: Pair[] = [];
  for (let [i, j] = [0, 0]; i < before.length || j < after.length; ) {
    const [moreBefore, moreAfter] = [i < beforeEnd, j < afterEnd];
    if (moreBefore === moreAfter && before[i] === after[j]) pairs.push([i++, j++]);
    else if (moreBefore && (!moreAfter || removesFirst(i - start, j - start))) pairs.push([i++, undefined]);
    else pairs.push([undefined, j++]);
  }
  return pairs;
}

/** Tells, where two items differ, whether to pass over the earlier side's. */
type Choice = (i: number, j: number) => boolean;

function byLongestCommon(left: readonly string[], right: readonly string[]): Choice {
  const width = right.length + 1;
  const lengths = new Uint16Array((left.length + 1) * width);
  const at = (i: number, j: number): number => lengths[i * width + j] as number;
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      lengths[i * width + j] = left[i] === right[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  return (i, j) => at(i + 1, j) >= at(i, j + 1);
}

/** For long sequences: passes over the item whose next match is further away. */
function byNextMatch(left: readonly string[], right: readonly string[]): Choice {
  const [inLeft, inRight] = [distancesIn(left), distancesIn(right)];
  return (i, j) => inRight(left[i] as string, j) >= inLeft(right[j] as string, i);
}

/** How far ahead an item next comes. `from` must never go back. */
function distancesIn(items: readonly string[]): (item: string, from: number) => number {
  const positions = new Map<string, number[]>();
  for (let at = items.length - 1; at >= 0; at--) {
    const list = positions.get(items[at] as string) ?? [];
    positions.set(items[at] as string, list);
    list.push(at);
  }
  return (item, from) => {
    const list = positions.get(item) ?? [];
    while ((list.at(-1) ?? from) < from) list.pop();
    return (list.at(-1) ?? Number.POSITIVE_INFINITY) - from;
  };
}

/** Pairs each run of removals with the additions that follow it, in order, as far as `belong` agrees. */
export function pairEdits(pairs: readonly Pair[], belong: (before: number, after: number) => boolean): Pair[] {
  const joined: Pair[] = [];
  // The first removal of the current run that has no partner yet.
  let waiting = 0;
  for (const pair of pairs) {
    const [removed, partner] = joined[waiting] ?? [];
    if (
      pair[0] === undefined &&
      pair[1] !== undefined &&
      removed !== undefined &&
      partner === undefined &&
      belong(removed, pair[1])
    ) {
      joined[waiting++] = [removed, pair[1]];
      continue;
    }
    joined.push(pair);
    if (pair[1] !== undefined) waiting = joined.length;
  }
  return joined;
}
