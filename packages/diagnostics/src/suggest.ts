const MOST_EDITS = 2;

/** Counts insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  const cell = (row: number[], j: number): number => row[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replaced = cell(above, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? cell(twoAbove, j - 2) + 1 : replaced;
      row.push(Math.min(replaced, swapped, cell(above, j) + 1, cell(row, j - 1) + 1));
    }
    [twoAbove, above] = [above, row];
  }
  return cell(above, b.length);
}

/** The candidate nearest to a mistyped name, the first of equals; undefined if none is within two edits. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > 200) return undefined;
  let best: string | undefined;
  let fewest = MOST_EDITS + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= fewest) continue;
    const edits = editDistance(name, candidate);
    if (edits < fewest && edits < Math.max(name.length, candidate.length)) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a diagnostic's detail, with its leading space, or nothing if no candidate is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = suggest(name, candidates);
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
