/**
 * A trace is a search whose questions lead to further questions: about a piece of an expression, a named value, an attribute,
 * an instance. Each is a generator that yields its sub-questions, so the code reads as recursion while the stack is a list.
 * Each question is answered once, and an answer's steps are a linked list that shares its tail. A cascade of any length thus
 * costs time in proportion to it, also when every one of its instances is asked about.
 */
import type { Range } from "@terrace/diagnostics";
import type { CauseKind, ExplanationStep } from "@terrace/plan";

/** Where a trace stops. */
export interface End {
  readonly kind: CauseKind | "attribute" | "module" | "error";
  readonly subject: string;
  readonly text: string;
  readonly range?: Range | undefined;
  /** Replaces `text` where this is not sure to be the cause. `adverb` is "probably" or "possibly". */
  readonly hedged?: (adverb: string) => string;
  /** For an attribute, the address of its instance. */
  readonly instance?: string;
}

interface Steps {
  readonly step: ExplanationStep;
  readonly rest: Steps | undefined;
}

/** One way from a question to an end. */
export interface Lead {
  readonly end: End;
  readonly steps?: Steps | undefined;
  readonly length: number;
  /** The name at which it begins, for the step that will lead there. */
  readonly head?: string | undefined;
}

export interface Findings {
  /** With different ends. More than one means that the trace cannot tell which. */
  readonly leads: readonly Lead[];
  /** The plan itself shows that the value changes, so no other piece of an expression need be suspected. */
  readonly isShown?: boolean | undefined;
  /** Even a single lead may be wrong. */
  readonly isDoubtful?: boolean | undefined;
  /** Where the configuration would have been edited, if nothing else accounts for a change. */
  readonly edit?: Lead | undefined;
}

export const NOTHING: Findings = { leads: [] };
export const MOST_LEADS = 8;

export interface Question {
  readonly key: string;
  readonly ask: () => Task;
}

export type Task<Result = Findings> = Generator<Question, Result, Findings>;

export const leadTo = (end: End): Lead => ({ end, length: 0 });
export const endingAt = (end: End, more?: Omit<Findings, "leads">): Findings => ({ leads: [leadTo(end)], ...more });

export const identityOf = ({ kind, subject, range }: Pick<End, "kind" | "subject" | "range">): string =>
  (kind === "edit" || kind === "function") && range ? `${range.file.name}:${range.start}` : `${kind} ${subject}`;

export function mapLeads(findings: Findings, change: (lead: Lead) => Lead): Findings {
  return { ...findings, leads: findings.leads.map(change), edit: findings.edit && change(findings.edit) };
}

export const prefixed = (step: ExplanationStep, { end, steps, length }: Lead): Lead => ({
  end,
  steps: { step, rest: steps },
  length: length + 1,
});

export const after = (step: ExplanationStep, findings: Findings): Findings =>
  mapLeads(findings, (lead) => prefixed(step, lead));

const MORE: End = {
  kind: "undetermined",
  subject: "something else",
  text: "may be the cause: there are too many suspects to list",
};

/** All the ends of both, each by its shortest way. */
export function united(first: Findings, second: Findings): Findings {
  if (second.leads.length === 0) return first;
  const byEnd = new Map(first.leads.map((lead) => [identityOf(lead.end), lead]));
  for (const lead of second.leads) {
    const known = byEnd.get(identityOf(lead.end));
    if (known ? lead.length < known.length : byEnd.size < MOST_LEADS) byEnd.set(identityOf(lead.end), lead);
    else if (!known) byEnd.set(identityOf(MORE), leadTo(MORE));
  }
  const isDoubtful = second.isDoubtful && (first.leads.length === 0 || first.isDoubtful);
  return { ...first, leads: [...byEnd.values()], isDoubtful };
}

/** A lead's steps, without its end. */
export function stepsOf({ steps }: Lead): ExplanationStep[] {
  const all: ExplanationStep[] = [];
  for (let link = steps; link; link = link.rest) all.push(link.step);
  return all;
}

export class Search {
  readonly #answers = new Map<string, Findings>();

  answer<Result>(task: Task<Result>): Result {
    let next = task.next(NOTHING);
    while (!next.done) next = task.next(this.#reply(next.value));
    return next.value;
  }

  /** A question that leads back to itself finds nothing that way. */
  #reply(first: Question): Findings {
    const open: { readonly key: string; readonly task: Task }[] = [];
    const begin = ({ key, ask }: Question): Findings => {
      const known = this.#answers.get(key);
      if (known) return known;
      this.#answers.set(key, NOTHING);
      open.push({ key, task: ask() });
      return NOTHING;
    };
    let reply = begin(first);
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const next = top.task.next(reply);
      reply = next.done ? next.value : begin(next.value);
      if (!next.done) continue;
      this.#answers.set(top.key, reply);
      open.pop();
    }
    return reply;
  }
}
