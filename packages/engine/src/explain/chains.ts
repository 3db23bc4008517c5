// Turns what a trace has found into an explanation's chains.
import { quietRange } from "@terrace/diagnostics/internal";
import type { Cause, CauseKind, ExplanationChain, ExplanationStep } from "@terrace/plan";
import { groupBy } from "../grouping.ts";
import { type Findings, identityOf, type Lead, stepsOf } from "../trace/search.ts";

export function causeOf({ end }: Lead, { leads, isDoubtful }: Findings): Cause {
  const certainty = leads.length > 1 ? "possible" : isDoubtful ? "likely" : "certain";
  const hedged = certainty === "certain" ? undefined : end.hedged?.(certainty === "likely" ? "probably" : "possibly");
  const range = end.range && quietRange(end.range);
  return { kind: end.kind as CauseKind, certainty, subject: end.subject, text: hedged ?? end.text, range };
}

export const identityOfAll = ({ leads }: Findings): string =>
  leads
    .map(({ end }) => identityOf(end))
    .sort()
    .join("\n");

/** A chain for each lead, after the steps that lead to them all. Answers with the same causes are given once. */
export function chainsOf(
  kind: ExplanationChain["kind"],
  headline: string,
  answers: readonly Findings[],
  before: readonly ExplanationStep[] = [],
): ExplanationChain[] {
  const plainStep = ({ subject, text, range }: ExplanationStep) => ({
    subject,
    text,
    range: range && quietRange(range),
  });
  const distinct = [...groupBy(answers, identityOfAll).values()].flatMap((alike) => alike.slice(0, 1));
  const chains = distinct.flatMap((found, index) =>
    found.leads.map((lead, alternative) => {
      const cause = causeOf(lead, found);
      const steps = [...before, ...stepsOf(lead), cause].map(plainStep);
      return { kind, headline: alternative > 0 ? "Or:" : index > 0 ? "And:" : headline, steps, cause };
    }),
  );
  return chains.length > 0 ? chains : [{ kind, headline, steps: before.map(plainStep) }];
}
