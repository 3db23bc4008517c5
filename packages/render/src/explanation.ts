import { placeOf } from "@terrace/diagnostics";
import type { Explanation, ExplanationChain } from "@terrace/plan";
import { type Paint, printable } from "./style.ts";

function renderChain({ headline, steps }: ExplanationChain, paint: Paint): string {
  const places = steps.map(({ range }) => (range ? printable(placeOf(range)) : ""));
  const width = Math.max(0, ...places.map((place) => place.length));
  const lines = steps.map(
    ({ subject, text }, index) =>
      `  ${paint.dim((places[index] ?? "").padEnd(width))}  ${paint.bold(printable(subject))} ${printable(text)}`,
  );
  return [paint.bold(printable(headline)), ...lines].join("\n");
}

/** Each chain under its headline, one step a line, with the place of each step first. */
export const renderExplanation = ({ chains }: Explanation, paint: Paint): string =>
  chains.map((chain) => renderChain(chain, paint)).join("\n\n");
