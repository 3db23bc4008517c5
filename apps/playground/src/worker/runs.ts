import { BUILT_IN_PROVIDER, formatResourceInstance } from "@terrace/addrs";
import type { Problem } from "@terrace/analysis";
import { type Diagnostic, error, isDiagnosticError } from "@terrace/diagnostics";
import { apply, blockGraph, explain, explainPlan, openConsole, plan } from "@terrace/engine";
import type { Plan } from "@terrace/plan";
import { builtInProvider } from "@terrace/providers";
import {
  coloured,
  renderCauseSummary,
  renderExplanation,
  renderPlan,
  renderState,
  renderType,
  renderValue,
} from "@terrace/render";
import { encodeState } from "@terrace/state";
import type { Work } from "../work.ts";
import { clipped, clippedParts, clippedProblems } from "./limits.ts";
import { type Loaded, load, loadToRun, stateOf, stopOnErrors } from "./load.ts";
import { type Picture, pictureOf } from "./picture.ts";

const MOST_SUGGESTIONS = 100;

/** What a run gave. Any of it may be missing after an error. */
export type Result<T> = Partial<T> & { readonly problems: readonly Problem[] };

/** Text with the colour codes of `coloured`. All else that could drive a terminal is escaped in it. */
export interface Painted {
  readonly text: string;
}

export interface Planned extends Painted {
  /** Names the plan to `apply` and `explain`. */
  readonly id: string;
  readonly applyable: boolean;
  /** Of what changes, with replacements and deletions first. */
  readonly addresses: readonly string[];
}

let latest: { readonly id: string; readonly loaded: Loaded; readonly plan: Plan } | undefined;

// A problem has no source lines, so it shows no secret that is written there.
const problemOf = ({ severity, summary, detail, range }: Diagnostic): Problem => ({
  severity,
  summary,
  detail,
  place: range && { path: range.file.name, start: range.start, end: range.end },
});

async function attempt<T>(work: (notes: Diagnostic[]) => Promise<Partial<T>>): Promise<Result<T>> {
  const notes: Diagnostic[] = [];
  const result = await work(notes).catch((thrown): Partial<T> => {
    if (!isDiagnosticError(thrown)) throw thrown;
    notes.push(...thrown.diagnostics);
    return {};
  });
  return { ...result, problems: clippedProblems(notes.map(problemOf)) };
}

function planNamed(id: string): NonNullable<typeof latest> {
  stopOnErrors(latest?.id === id ? [] : [error("The plan is gone", "Open the Plan view again for a new one.")]);
  return latest as NonNullable<typeof latest>;
}

/** Runs in memory. The state belongs to the page, so a worker that is stopped loses nothing. */
export const runs = {
  plan: (work: Work): Promise<Result<Planned>> =>
    attempt<Planned>(async (notes) => {
      latest = undefined;
      const loaded = await loadToRun(work);
      const { environment, state, inputs } = loaded;
      const planned = await plan(environment, { state, inputs });
      await environment.providers.close();
      notes.push(...planned.diagnostics);
      if (!planned.plan || planned.plan.errored) return {};
      latest = { id: String(Math.random()), loaded, plan: planned.plan };
      const addresses = planned.plan.changes
        .filter(({ action }) => action !== "no-op")
        .sort((a, b) => Number(b.action.includes("delete")) - Number(a.action.includes("delete")))
        .slice(0, MOST_SUGGESTIONS)
        .map(({ address }) => formatResourceInstance(address));
      const text = clippedParts(renderPlan(planned.plan, planned.schemas, coloured));
      return { id: latest.id, applyable: planned.plan.applyable, addresses, text };
    }),

  /** Gives the state also if the apply had errors. A plan is applied once. */
  apply: (id: string): Promise<Result<{ state: string }>> =>
    attempt<{ state: string }>(async (notes) => {
      const { loaded, plan: approved } = planNamed(id);
      latest = undefined;
      const { state, diagnostics } = await apply(loaded.environment, { plan: approved });
      notes.push(...diagnostics);
      state.lineage ||= "playground";
      return { state: encodeState(state) };
    }),

  /** An empty address stands for every replacement and deletion. */
  explain: (id: string, address: string, width: number): Promise<Result<Painted>> =>
    attempt<Painted>(async (notes) => {
      const { loaded, plan: made } = planNamed(id);
      const { environment } = loaded;
      const answer = await (address ? explain(environment, made, address) : explainPlan(environment, made));
      await environment.providers.close();
      notes.push(...answer.diagnostics);
      if ("summary" in answer && answer.summary)
        return { text: clipped(renderCauseSummary(answer.summary, coloured, width)) };
      if (!("explanation" in answer && answer.explanation)) return {};
      return { text: clipped(renderExplanation(answer.explanation, coloured, width)) };
    }),

  evaluate: (work: Work, expression: string): Promise<Result<Painted>> =>
    attempt<Painted>(async (notes) => {
      const { environment, state, inputs } = await load(work);
      const session = await openConsole(environment, { state, inputs });
      notes.push(...session.diagnostics);
      const { value, isType, diagnostics } = await session.evaluate(expression);
      stopOnErrors(diagnostics);
      return { text: clipped(isType ? renderType(value.type) : renderValue(value)) };
    }),

  picture: (work: Work): Promise<Result<{ picture: Picture }>> =>
    attempt<{ picture: Picture }>(async () => {
      const { blocks, diagnostics } = blockGraph((await load(work)).environment.tree);
      stopOnErrors(diagnostics);
      return { picture: pictureOf(blocks) };
    }),

  state: (work: Work): Promise<Result<Painted>> =>
    attempt<Painted>(async () => {
      const schemas = new Map([[BUILT_IN_PROVIDER, builtInProvider().schema]]);
      return { text: clippedParts(renderState(stateOf(work), schemas, coloured)) };
    }),
};
