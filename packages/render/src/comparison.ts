import { type Paint, plain, printable } from "./style.ts";

/** What `compare` of `@terrace/project` gives. */
interface Comparison {
  readonly terrace: { readonly seconds: number };
  readonly other: { readonly name: string; readonly version: string; readonly seconds: number };
  readonly differences: readonly Readonly<Record<"address" | "path" | "terrace" | "other", string>>[];
}

const oneLine = (text: string): string => printable(text).replaceAll("\n", "\\n");

/** The differences between two programs' plans, grouped by address, and then the verdict and both times. */
export function* renderComparison(
  { terrace, other, differences }: Comparison,
  paint: Paint = plain,
): Generator<string> {
  const label = (name: string): string => `${name}:`.padEnd(Math.max(other.name.length, "Terrace".length) + 2);
  let heading: string | undefined;
  for (const difference of differences) {
    if (difference.address !== heading)
      yield `${heading === undefined ? "" : "\n"}${paint.bold(oneLine(difference.address) || "The plan")}`;
    heading = difference.address;
    yield `  ${oneLine(difference.path)}`;
    yield `    ${label("Terrace")}${oneLine(difference.terrace)}\n    ${label(other.name)}${oneLine(difference.other)}`;
  }
  const count = differences.length;
  yield count === 0
    ? paint.bold(paint.green("The plans agree."))
    : `\n${paint.bold(paint.red(`The plans differ in ${count} ${count === 1 ? "place" : "places"}.`))}`;
  yield `Terrace took ${terrace.seconds.toFixed(2)}s, and ${other.name} v${oneLine(other.version)} took ${other.seconds.toFixed(2)}s. Nothing was applied.`;
}
