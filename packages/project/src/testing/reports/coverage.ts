import { printable } from "@terrace/render/style";
import type { CoveragePoint } from "../model.ts";

const KINDS = {
  resource: { title: "resources had an instance", missed: "never had an instance" },
  branch: { title: "results of conditionals were chosen", missed: "was never chosen" },
  condition: { title: "validations and other conditions were made to fail", missed: "never failed" },
};

const reachedIn = (points: readonly CoveragePoint[]): number => points.filter(({ hits }) => hits > 0).length;

/** The totals, and a line for each point that no run reached. */
export function coverageText(points: readonly CoveragePoint[]): string {
  const totals = Object.entries(KINDS).map(([kind, { title }]) => {
    const own = points.filter((point) => point.kind === kind);
    return `  ${reachedIn(own)} of ${own.length} ${title}`;
  });
  const missed = points.flatMap(({ kind, file, line, subject, hits }) =>
    hits > 0 ? [] : printable(`  ${file}:${line}: ${subject} ${KINDS[kind].missed}`),
  );
  return ["", "Coverage:", ...totals, ...(missed.length > 0 ? ["", "Not reached:", ...missed] : [])].join("\n");
}

function recordOf(file: string, points: readonly CoveragePoint[]): string[] {
  const branches = points.filter(({ kind }) => kind === "branch");
  const lines = new Map<number, number>();
  for (const { line, hits } of points) lines.set(line, (lines.get(line) ?? 0) + hits);
  return [
    "TN:",
    `SF:${file.replace(/[\r\n]/g, " ")}`,
    ...branches.map(({ line, hits }, index) => `BRDA:${line},0,${index},${hits}`),
    `BRF:${branches.length}`,
    `BRH:${reachedIn(branches)}`,
    ...Array.from(lines, ([line, hits]) => `DA:${line},${hits}`),
    `LF:${lines.size}`,
    `LH:${[...lines.values()].filter((hits) => hits > 0).length}`,
    "end_of_record\n",
  ];
}

/** A tracefile, in which each point's line is a line and each result of a conditional is a branch. */
export const lcovOf = (points: readonly CoveragePoint[]): string =>
  [...new Set(points.map(({ file }) => file))]
    .map((file) =>
      recordOf(
        file,
        points.filter((point) => point.file === file),
      ).join("\n"),
    )
    .join("");
