import { formatResourceInstance, type ResourceInstance, type Target } from "@terrace/addrs";
import type { InputValue } from "@terrace/config";
import type { Plan } from "@terrace/plan";
import type { State } from "@terrace/state";
import type { Filters } from "../selection.ts";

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
    replace: new Set(replace.map(formatResourceInstance)),
    allowDeferral: mode === "normal" && request.allowDeferral === true,
    filtered: targets.length + excludes.length > 0,
  };
}
