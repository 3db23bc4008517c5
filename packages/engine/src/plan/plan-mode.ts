import { warning } from "@terrace/diagnostics";
import type { Plan } from "@terrace/plan";
import type { State } from "@terrace/state";
import type { Selection } from "../order/selection.ts";
import type { Program } from "../program/program.ts";
import type { Mode } from "../run/mode.ts";
import type { Planner } from "./planner.ts";
import type { Settings } from "./request.ts";

/** What a kind of plan makes of all that its walk found. */
export interface Outcome
  extends Pick<Plan, "mode" | "changes" | "outputs" | "drift" | "checks" | "invocations" | "invoke"> {
  readonly hasWork: boolean;
}

/** A mode that makes a plan. */
export interface PlanMode extends Omit<Mode, "inputs" | "context"> {
  /** After a walk that succeeded, deals with the objects that no block of the walk had. */
  finish(): Promise<unknown>;
  /** Also asked after a failure, for as much of a plan as there is. */
  outcome(): Outcome;
}

/** What a plan starts from. */
export interface Start {
  readonly program: Program;
  readonly settings: Settings;
  /** The state after its moves, which the plan may change. */
  readonly prior: State;
  /** Makes a normal plan for the same request, and reports nothing of it. */
  normalPlan(): Promise<Plan>;
}

/** One kind of plan: what it covers, and how it treats that. */
export type PlanKind = (start: Start) => Promise<{ selection: Selection; modeOf(planner: Planner): PlanMode }>;

export const undecidedCheck: Mode["undecidedCheck"] = (condition) =>
  warning(
    "Check block assertion known after apply",
    "It reads a value that is not known yet, so it is checked during apply.",
    condition,
  );
