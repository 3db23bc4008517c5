import { positionAt, type Range } from "@terrace/diagnostics";
import { stringifyJson } from "@terrace/values";

/** One link of a chain: `subject` and `text` read as a sentence. Neither ever holds a value. */
export interface ExplanationStep {
  readonly subject: string;
  readonly text: string;
  readonly range?: Range | undefined;
}

/** What can stand at the start of a cascade. It is "undetermined" where the plan does not tell. */
export type CauseKind =
  | "variable"
  | "edit"
  | "drift"
  | "taint"
  | "replace"
  | "key"
  | "data"
  | "function"
  | "provider"
  | "deposed"
  | "destroy"
  | "undetermined";

/** A first cause. `subject` and `text` read as a sentence. */
export interface Cause extends ExplanationStep {
  readonly kind: CauseKind;
  /** "likely" if it is the only suspect but nothing confirms it, and "possible" if it is one of several. */
  readonly certainty: "certain" | "likely" | "possible";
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
  /** Where the steps reach a first cause, which is then the last of them. */
  readonly cause?: Cause | undefined;
}

/** Why a plan says what it does about one address. */
export interface Explanation {
  readonly address: string;
  readonly chains: readonly ExplanationChain[];
}

/** An object that a plan destroys. */
export interface CausedChange {
  readonly address: string;
  /** The address without any instance key. */
  readonly block: string;
  readonly action: "replace" | "delete";
  readonly deposed?: string | undefined;
  /** The arguments that force a replacement. */
  readonly attributes: readonly string[];
}

/** The replacements and deletions that have one first cause. With several `causes`, the plan does not tell which it is. */
export interface CauseGroup {
  readonly causes: readonly Cause[];
  /** Those nearest to the cause come first. */
  readonly changes: readonly CausedChange[];
}

/** Each replacement and deletion of a plan, once. The largest group comes first. */
export interface CauseSummary {
  readonly groups: readonly CauseGroup[];
  /** How many changes are put off until a later plan. Any of them may yet be a replacement or a deletion. */
  readonly deferred: number;
}

const rangeToJson = ({ file, start, end }: Range) => ({
  filename: file.name,
  start: { ...positionAt(file, start) },
  end: { ...positionAt(file, end) },
});

const stepToJson = ({ subject, text, range }: ExplanationStep) => ({
  subject,
  text,
  range: range && rangeToJson(range),
});
const causeToJson = (cause: Cause) => ({ kind: cause.kind, certainty: cause.certainty, ...stepToJson(cause) });

/** An explanation as `explain -json` prints it. */
export function explanationToJson({ address, chains }: Explanation): string {
  return stringifyJson({
    format_version: "1.0",
    address,
    chains: chains.map(({ kind, headline, steps, cause }) => ({
      kind,
      headline,
      steps: steps.map(stepToJson),
      cause: cause && causeToJson(cause),
    })),
  });
}

/** A summary as `explain -json` prints it without an address. */
export function causeSummaryToJson({ groups, deferred }: CauseSummary): string {
  return stringifyJson({
    format_version: "1.0",
    deferred,
    groups: groups.map(({ causes, changes }) => ({
      causes: causes.map(causeToJson),
      changes: changes.map((one) => ({ ...one })),
    })),
  });
}
