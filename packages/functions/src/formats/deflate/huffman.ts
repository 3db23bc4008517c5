/** The code length of each symbol that makes the shortest output with no code over `limit` bits (package-merge). */
export function codeLengths(counts: readonly number[], limit: number): number[] {
  const lengths = counts.map(() => 0);
  const leaves = counts.flatMap((weight, symbol) => (weight > 0 ? [{ weight, symbols: [symbol] }] : []));
  leaves.sort((a, b) => a.weight - b.weight);
  let row = leaves;
  for (let level = 1; level < Math.min(limit, leaves.length - 1); level++) {
    const packages: typeof leaves = [];
    for (const [i, second] of row.entries()) {
      const first = row[i - 1];
      if (first && i % 2 === 1)
        packages.push({ weight: first.weight + second.weight, symbols: first.symbols.concat(second.symbols) });
    }
    // Of equal weights, a package goes first.
    row = [...packages, ...leaves].sort((a, b) => a.weight - b.weight);
  }
  for (const { symbols } of row.slice(0, Math.max(2 * leaves.length - 2, 1))) {
    for (const symbol of symbols) lengths[symbol] = (lengths[symbol] as number) + 1;
  }
  return lengths;
}

/** The canonical code of each symbol, with its bits reversed as DEFLATE writes them. */
export function canonicalCodes(lengths: readonly number[]): number[] {
  const codes = lengths.map(() => 0);
  for (let length = 1, next = 0; length <= 15; length++, next *= 2) {
    for (const [symbol, own] of lengths.entries()) {
      if (own === length) codes[symbol] = reversed(next++, length);
    }
  }
  return codes;
}

function reversed(code: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}
