import { formatProviderConfig, formatResourceInstance, type ProviderConfig } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import {
  type GivenValues,
  neededSupplies,
  type Override,
  type RunBlock,
  type Supplies,
  type Supply,
  suppliesFor,
  type TestFile,
  type TestProvider,
  treeUnderTest,
  usedProviders,
} from "@terrace/config/internal";
import { type Diagnostic, error, hasErrors, placeOf } from "@terrace/diagnostics";
import type { Environment } from "@terrace/engine";
import { type StandIn, Trial, type TrialObserver, type Validations } from "@terrace/engine/internal";
import { evaluateBody, evaluateExpression, type Scope } from "@terrace/evaluator";
import type { Plan } from "@terrace/plan";
import type { ProviderPool } from "@terrace/providers";
import { type MockValues, mockPool } from "@terrace/providers/internal";
import type { State } from "@terrace/state";
import { isMapping, isWhollyKnown, Value } from "@terrace/values";
import type { Suite } from "./suite.ts";
import type { Faking } from "./test-state.ts";

/** A run's module, with its file's providers in place. */
export interface Stage {
  readonly tree: ModuleTree;
  readonly supplies: Supplies;
  /** The real providers from the file whose settings are needed. */
  readonly configured: readonly Supply[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Runs that supply the same providers to a module share one copy of it, and with that its program and its validation. */
const copies = new WeakMap<ModuleTree, Map<string, { tree: ModuleTree; used: ReadonlySet<string> }>>();

const signatureOf = ({ config, from }: Supply): string =>
  `${formatProviderConfig(config)} ${from.mock ? "mock" : `${from.range.file.name}:${from.range.start}`}`;

export function stageOf(
  suite: Pick<Suite, "whole" | "treeOf">,
  file: TestFile,
  run: RunBlock,
  state?: State,
  forCleanup = false,
): Stage {
  const original = suite.treeOf(run);
  const { supplies, diagnostics } = suppliesFor(file, run, original, suite.whole);
  const stored = Array.from(state?.instances.values() ?? [], ({ provider }) => ({ ...provider, key: undefined }));
  const needed = neededSupplies(
    original,
    supplies,
    stored.map(({ provider }) => provider),
  );
  const key = [forCleanup, ...needed.map(signatureOf)].join("\n");
  const known = copies.get(original) ?? new Map<string, { tree: ModuleTree; used: ReadonlySet<string> }>();
  let copy = known.get(key);
  if (!copy) {
    const tree = treeUnderTest(original, needed, forCleanup);
    copy = { tree, used: usedProviders(tree) };
    copies.set(original, known.set(key, copy));
  }
  const used = new Set([...copy.used, ...stored.map(formatProviderConfig)]);
  const configured = needed.filter(({ config, from }) => !from.mock && used.has(formatProviderConfig(config)));
  return { tree: copy.tree, supplies, configured, diagnostics };
}

/** The values of the file's provider blocks that a run needs, or undefined if one is broken. */
export async function settingsOf(
  { configured, supplies }: Stage,
  pool: ProviderPool,
  scope: Scope,
  problems: Diagnostic[],
): Promise<Map<string, Value> | undefined> {
  const settings = new Map<string, Value>();
  for (const [name, { from }] of supplies) if (from.mock) settings.set(name, Value.object({}));
  for (const { config, from } of configured) {
    const { value, diagnostics } = evaluateBody(from.body, (await pool.schema(config.provider)).provider, scope);
    problems.push(...diagnostics);
    if (hasErrors(diagnostics)) return undefined;
    if (!isWhollyKnown(value)) {
      problems.push(error("Reference to unknown value", "A setting of this provider is not known.", from.range));
      return undefined;
    }
    settings.set(formatProviderConfig(config), value);
  }
  return settings;
}

/** A resource's values are checked only once an attribute needs them. */
function evaluateValues(given: GivenValues | Override, context: Scope["context"], problems: Diagnostic[]): MockValues {
  const rest = { duringPlan: given.duringPlan, place: placeOf(given.range) };
  if (!given.values) return { ...rest, values: undefined };
  const resolve: Scope["resolve"] = (node) =>
    error(
      "Variables not allowed",
      "The values of a mock or an override may call functions, but refer to nothing.",
      node,
    );
  const { value, diagnostics } = evaluateExpression(given.values, { context, resolve });
  problems.push(...diagnostics);
  const isForModule = "target" in given && given.target.kind === "module";
  if (isForModule && !hasErrors(diagnostics) && value.kind !== "null" && !isMapping(value))
    problems.push(error("Invalid replacement value", "It must be an object, with values by name.", given.values));
  return { ...rest, values: value };
}

/** The mock that stands in for a provider configuration in a run, if any. */
export const mockFor = ({ supplies }: Stage, config: ProviderConfig): TestProvider["mock"] =>
  supplies.get(formatProviderConfig({ ...config, key: undefined }))?.from.mock;

/** An override does not hold in a cleanup, so it takes over only what the plan changes. A mock takes over all. */
export function fakingOf(stage: Stage, trial: Trial, plan: Plan): Faking {
  const changes = plan.changes.filter(({ action }) => action !== "no-op");
  const changed = new Set(changes.map(({ address }) => formatResourceInstance(address)));
  return {
    additions: trial.realAdditions(plan),
    isFaked({ address, provider }) {
      const name = formatResourceInstance(address);
      return mockFor(stage, provider) !== undefined || (changed.has(name) && trial.faked.has(name));
    },
  };
}

/** What a trial is made from, besides the file and the run. */
export interface Casting {
  readonly environment: Environment;
  readonly stage: Stage;
  readonly settings: ReadonlyMap<string, Value>;
  readonly exempt?: ReadonlySet<string>;
  readonly observer?: TrialObserver | undefined;
  readonly validations?: Validations | undefined;
}

/** Puts a run's mocks and overrides in place. The trial must not be used if that adds errors to `problems`. */
export function trialOf(file: TestFile, run: RunBlock, casting: Casting, problems: Diagnostic[]): Trial {
  const { environment, stage, ...rest } = casting;
  const evaluate = (given: GivenValues) => evaluateValues(given, { host: environment.host, impure: true }, problems);
  const standIns = (overrides: ReadonlyMap<string, Override>): StandIn[] =>
    Array.from(overrides.values(), (override) => ({ ...evaluate(override), target: override.target }));
  const mocks = new Map(
    [...new Set(Array.from(stage.supplies.values(), ({ from }) => from.mock ?? []).flat())].map((mock) => {
      const defaults = new Map([...mock.defaults].map(([type, given]) => [type, evaluate(given)]));
      return [mock, { defaults, overrides: standIns(mock.overrides) }];
    }),
  );
  function mockOf(config: ProviderConfig) {
    const mock = mockFor(stage, config);
    return mock && mocks.get(mock);
  }
  const providers = mockPool(environment.providers, (config) => mockOf(config)?.defaults);
  return new Trial(
    { ...environment, tree: stage.tree, providers },
    {
      ...rest,
      overrides: [...standIns(run.overrides), ...standIns(file.overrides)],
      overridesOf: (config) => mockOf(config)?.overrides ?? [],
    },
  );
}
