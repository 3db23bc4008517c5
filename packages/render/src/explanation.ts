import { placeOf } from "@terrace/diagnostics";
import type { Explanation, ExplanationChain } from "@terrace/plan";
import { fold, type Paint, printable } from "./style.ts";

/** With less room than this beside the places, each step goes under its place. */
const NARROWEST_TEXT = 50;

const MOST_STEPS = 60;

function shortened(steps: ExplanationChain["steps"]): ExplanationChain["steps"] {
  const hidden = steps.length - MOST_STEPS;
  return hidden > 1
    ? steps.toSpliced(MOST_STEPS / 2, hidden, { subject: "…", text: `${hidden} more steps, which -json lists` })
    : steps;
}

function renderChain({ headline, steps: all }: ExplanationChain, paint: Paint, width: number | undefined): string {
  const steps = shortened(all);
  const places = steps.map(({ range }) => (range ? printable(placeOf(range)) : ""));
  const column = places.reduce((most, place) => Math.max(most, place.length), 0);
  const stacked = width !== undefined && width - column - 4 < NARROWEST_TEXT;
  const indent = " ".repeat(stacked ? 4 : column + 4);
  const lines = steps.map(({ subject, text }, index) => {
    const place = places[index] ?? "";
    const sentence = `${paint.bold(printable(subject))} ${printable(text)}`;
    const body = fold(sentence, width && width - indent.length).replaceAll("\n", `\n${indent}`);
    if (!stacked) return `  ${paint.dim(place.padEnd(column))}  ${body}`;
    return `${place && `  ${paint.dim(place)}\n`}${indent}${body}`;
  });
  return [paint.bold(fold(printable(headline), width)), ...lines].join("\n");
}

/** Each chain under its headline, one step a line, with the place of each step first. Wraps at `width` columns. */
export const renderExplanation = ({ chains }: Explanation, paint: Paint, width?: number): string =>
  chains.map((chain) => renderChain(chain, paint, width)).join("\n\n");
