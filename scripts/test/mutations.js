import fc from "fast-check";

const FRAGMENTS = [
  ..." \t\n{}[]()\"\\,.:=?!-*/#~$%&|<>'0e\0é😀\ufeff",
  ...[
    "\r\n",
    "${",
    "%{",
    "~}",
    "/*",
    "*/",
    "/**/",
    "# c\n",
    "<<E\n",
    "\nE\n",
    "...",
    "=>",
    "::",
    " for ",
    " in ",
    " if ",
  ],
  ...["1e999999999", "null", "- ", ": ", "&a ", "*a", "<<: ", "!!binary ", "---\n", "\\u", "\\ud800"],
];

/** One of the samples after a few insertions, deletions and copies. */
export const mutated = (samples, fragments = FRAGMENTS) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(3), fc.oneof(fc.constantFrom("", ...fragments), fc.nat(20))), {
        maxLength: 4,
      }),
    )
    .map(([sample, edits]) =>
      edits.reduce((text, [place, removed, added]) => {
        const at = place % (text.length + 1);
        const insert = typeof added === "number" ? text.slice(at, at + added) : added;
        return text.slice(0, at) + insert + text.slice(at + (removed === 3 ? 1 + (place % 4) : 0));
      }, sample),
    );
