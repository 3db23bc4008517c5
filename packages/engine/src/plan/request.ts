import { type ActionInstance, formatResourceInstance, type ResourceInstance, type Target } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { InputValue, ModuleTree } from "@terrace/config";
import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { State } from "@terrace/state";
import { groupBy } from "../grouping.ts";
import { type Filters, isFiltered } from "../order/filters.ts";

/** What to plan. The state is not changed. */
export interface PlanRequest {
  readonly state: State;
  /** The root variables' values. One that is not named here has the value that the tree was loaded with, if any. */
  readonly inputs: ReadonlyMap<string, InputValue>;
  readonly mode?: Plan["mode"] | undefined;
  /** Whether to read each object first. True by default. */
  readonly refresh?: boolean | undefined;
  /** Plan only these, and what they need. An empty list plans everything. Not with `excludes`. */
  readonly targets?: readonly Target[] | undefined;
  /** Leave out these, and what needs them. */
  readonly excludes?: readonly Target[] | undefined;
  /** Replace these managed instances, even if they have not changed. Only in a normal plan. */
  readonly replace?: readonly ResourceInstance[] | undefined;
  /** Invoke this action and change no resource. Not with a filter, a replacement or a destroy. */
  readonly invoke?: ActionInstance | undefined;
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

/** A request whose variables may all be left to the loader. */
export type OpenRequest = Omit<PlanRequest, "inputs"> & { readonly inputs?: PlanRequest["inputs"] | undefined };

const MODES = ["normal", "destroy", "refresh-only"] satisfies Plan["mode"][];

/** The result of `readInputs` may be spread into a request, which brings its `diagnostics`. */
const OPTIONS = Object.keys({
  state: true,
  inputs: true,
  mode: true,
  refresh: true,
  targets: true,
  excludes: true,
  replace: true,
  invoke: true,
  allowDeferral: true,
  earlier: true,
  settled: true,
  stateOnly: true,
  generateConfig: true,
  diagnostics: true,
} satisfies Record<keyof PlanRequest | "diagnostics", true>);

/** Why a request cannot mean what its caller wanted. It throws for an option that does not exist. */
export function requestFaults(request: OpenRequest, tree: ModuleTree): Diagnostic[] {
  refuseUnknownOptions(request, OPTIONS, "plan");
  const { mode = "normal", targets = [], excludes = [], replace = [], invoke } = request;
  const faults: Diagnostic[] = [];
  const refuse = (detail: string): unknown => faults.push(error("Invalid plan options", detail));
  if (!MODES.includes(mode)) refuse(`There is no mode ${JSON.stringify(mode)}.${didYouMean(String(mode), MODES)}`);
  if (mode === "refresh-only" && request.refresh === false)
    refuse("A plan that is only to refresh cannot skip the refresh.");
  if (mode === "destroy" && request.stateOnly) refuse("A destroy cannot be kept to the state.");
  if (targets.length > 0 && excludes.length > 0) refuse("A plan can have targets or exclusions, but not both.");
  if (replace.length > 0 && mode !== "normal") refuse(`A ${mode} plan cannot replace anything.`);
  if (
    invoke &&
    (mode === "destroy" ||
      request.stateOnly ||
      request.generateConfig ||
      [targets, excludes, replace].some(({ length }) => length > 0))
  )
    refuse(
      "A plan that invokes an action does nothing else, so it cannot destroy, replace, target, exclude or generate anything.",
    );
  if (invoke && !Array.isArray(invoke.module)) refuse("The action to invoke must be what parseActionInstance gives.");
  const isParsed = (list: readonly { module: unknown }[]) =>
    Array.isArray(list) && list.every((one) => Array.isArray(one?.module));
  if (![targets, excludes, replace].every(isParsed))
    refuse("Addresses must be lists of what parseTarget or parseResourceInstance gives.");
  else if (replace.some((address) => address.mode !== "managed")) refuse("Only a managed resource can be replaced.");
  if (tree.isEmpty && mode !== "destroy") {
    const detail =
      "The root module has no .tf files, so a plan would destroy everything. If you mean that, ask for a destroy.";
    faults.push(error("No configuration files", detail));
  }
  return faults;
}

export function settingsOf(request: OpenRequest): Settings {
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
    allowDeferral: mode === "normal" && request.allowDeferral === true && !request.invoke,
    earlier: groupBy(request.earlier ?? [], ({ address }) => blockOf(address)),
    settled: request.settled ?? new Set(),
    filtered: isFiltered({ targets, excludes }),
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
