import { formatResourceInstance, type ResourceInstance, type Target } from "@terrace/addrs";
import type { InputValue } from "@terrace/config";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { State } from "@terrace/state";
import { groupBy } from "../grouping.ts";
import type { Filters } from "../order/selection.ts";
import { blockOf } from "../program/nodes.ts";

/** What to plan. The state is not changed. */
export interface PlanRequest {
  readonly state: State;
  readonly inputs: ReadonlyMap<string, InputValue>;
  readonly mode?: Plan["mode"] | undefined;
  /** Whether to read each object first. True by default. */
  readonly refresh?: boolean | undefined;
  readonly targets?: readonly Target[] | undefined;
  readonly excludes?: readonly Target[] | undefined;
  readonly replace?: readonly ResourceInstance[] | undefined;
  /** Put off what has unknown keys or an unknown provider configuration, instead of failing. */
  readonly allowDeferral?: boolean | undefined;
  /** From `nextRound`: what earlier rounds changed, for the `replace_triggered_by` of instances that had to wait. */
  readonly earlier?: readonly ResourceChange[] | undefined;
  /** From `nextRound`: the instances that earlier rounds planned, which those changes have had their effect on. */
  readonly settled?: ReadonlySet<string> | undefined;
  /** Plan as usual, but keep only the refreshed objects and the outputs that are known, as the `refresh` command does. */
  readonly stateOnly?: boolean | undefined;
  /** Write a configuration for each import whose resource is not declared. */
  readonly generateConfig?: boolean | undefined;
}

/** A request with its defaults filled in. */
export interface Settings extends Filters {
  readonly mode: Plan["mode"];
  readonly refresh: boolean;
  readonly replace: ReadonlySet<string>;
  readonly allowDeferral: boolean;
  readonly generateConfig: boolean;
  readonly stateOnly: boolean;
  /** By block address. */
  readonly earlier: ReadonlyMap<string, readonly ResourceChange[]>;
  readonly settled: ReadonlySet<string>;
  /** `-target` or `-exclude` is in use. */
  readonly filtered: boolean;
}

export function settingsOf(request: PlanRequest): Settings {
  const {
    mode = "normal",
    refresh = true,
    targets = [],
    excludes = [],
    replace = [],
    generateConfig = false,
  } = request;
  return {
    mode,
    refresh,
    targets,
    excludes,
    generateConfig,
    stateOnly: mode === "normal" && request.stateOnly === true,
    replace: new Set(replace.map(formatResourceInstance)),
    allowDeferral: mode === "normal" && request.allowDeferral === true,
    earlier: groupBy(request.earlier ?? [], ({ address }) => blockOf(address)),
    settled: request.settled ?? new Set(),
    filtered: targets.length + excludes.length > 0,
  };
}

/** The request for the round after a plan with deferrals has been applied. No instance is replaced twice for one reason. */
export function nextRound(request: PlanRequest, applied: Plan, state: State): PlanRequest {
  const settled = new Set([
    ...(request.settled ?? []),
    ...applied.changes.map(({ address }) => formatResourceInstance(address)),
  ]);
  const earlier = [...(request.earlier ?? []), ...applied.changes.filter(({ action }) => action !== "no-op")];
  const replace = request.replace?.filter((address) => !settled.has(formatResourceInstance(address)));
  return { ...request, state, replace, earlier, settled };
}
