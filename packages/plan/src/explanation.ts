import { positionAt, type Range } from "@terrace/diagnostics";
import { stringifyJson } from "@terrace/values";

/** One link of a chain: `subject` and `text` read as a sentence. Neither ever holds a value. */
export interface ExplanationStep {
  readonly subject: string;
  readonly text: string;
  readonly range?: Range | undefined;
}

/** One fact about a plan, followed back to its cause. */
export interface ExplanationChain {
  readonly kind:
    | "unknown"
    | "created"
    | "changed"
    | "replaced"
    | "deleted"
    | "deferred"
    | "read-late"
    | "create-before-destroy"
    | "unchanged";
  readonly headline: string;
  readonly steps: readonly ExplanationStep[];
}

/** Why a plan says what it does about one address. */
export interface Explanation {
  readonly address: string;
  readonly chains: readonly ExplanationChain[];
}

const rangeToJson = ({ file, start, end }: Range) => ({
  filename: file.name,
  start: { ...positionAt(file, start) },
  end: { ...positionAt(file, end) },
});

/** An explanation as `explain -json` prints it. */
export function explanationToJson({ address, chains }: Explanation): string {
  const stepToJson = ({ subject, text, range }: ExplanationStep) => ({
    subject,
    text,
    range: range && rangeToJson(range),
  });
  return stringifyJson({
    format_version: "1.0",
    address,
    chains: chains.map(({ kind, headline, steps }) => ({ kind, headline, steps: steps.map(stepToJson) })),
  });
}
