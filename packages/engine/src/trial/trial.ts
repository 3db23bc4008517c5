import {
  formatProviderConfig,
  formatResourceInstance,
  type ProviderConfig,
  type ResourceInstance,
} from "@terrace/addrs";
import type { Condition, ModuleTree } from "@terrace/config";
import type { ExpectedFailure } from "@terrace/config/internal";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Scope } from "@terrace/evaluator";
import type { Plan } from "@terrace/plan";
import type { Provider } from "@terrace/providers";
import { MockProvider } from "@terrace/providers/internal";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import { Value } from "@terrace/values";
import { type ApplyRequest, apply } from "../apply/apply.ts";
import type { Environment } from "../environment.ts";
import { type PlanResult, plan } from "../plan/plan.ts";
import type { PlanRequest } from "../plan/request.ts";
import { Program } from "../program/program.ts";
import { storedValue } from "../resources/objects.ts";
import { type Harness, type Judgement, withHarness } from "../run/harness.ts";
import { Report } from "../run/report.ts";
import type { Run } from "../run/run.ts";
import { validate, validateProgram } from "../validate/validate.ts";
import { type Asserted, judgeAssertion } from "./assertions.ts";
import { type Sifted, sift } from "./expectations.ts";
import { finalScope, type ObjectAt, outputsOf } from "./final-scope.ts";
import { replaceModule, type StandIn, standInFor } from "./overrides.ts";

/** What a test file changes about one run. */
export interface TrialSetup {
  /** The values of the supplied provider blocks, by `formatProviderConfig`. */
  readonly settings: ReadonlyMap<string, Value>;
  /** Of two that fit equally well, the first wins. */
  readonly overrides: readonly StandIn[];
  /** Those that hold only for the resources of one mocked configuration. They come after the others. */
  overridesOf(config: ProviderConfig): readonly StandIn[];
  /** Instances that no override applies to. */
  readonly exempt?: ReadonlySet<string> | undefined;
  readonly observer?: TrialObserver | undefined;
  /** By default, those that all trials share. */
  readonly validations?: Validations | undefined;
}

/** The warnings of the programs that have been found valid. */
export type Validations = WeakMap<Program, readonly Diagnostic[]>;

/** Told what a run reaches. Validation tells it nothing. */
export interface TrialObserver {
  judged(judgement: Judgement): void;
  branched: NonNullable<Scope["onBranch"]>;
  reached(tree: ModuleTree, address: ResourceInstance): void;
}

/** A tree's programs, by the providers of the state. A tree belongs to one set of schemas, so they need no key. */
const programs = new WeakMap<ModuleTree, Map<string, Program>>();
const sharedValidations: Validations = new WeakMap();

function programOf(tree: ModuleTree, schemas: Schemas, state: State): Program {
  const providers = new Set(Array.from(state.instances.values(), ({ provider }) => formatProviderConfig(provider)));
  const key = [...providers].sort().join("\n");
  const known = programs.get(tree) ?? new Map<string, Program>();
  const program = known.get(key) ?? new Program(tree, schemas, state);
  programs.set(tree, known.set(key, program));
  return program;
}

/** Validation sees no variable, setting or override, so its result holds for every run of a program. */
async function validateOnce(
  environment: Environment,
  program: Program,
  validations = sharedValidations,
): Promise<readonly Diagnostic[]> {
  const known = validations.get(program);
  if (known) return known;
  const report = new Report();
  await validateProgram(withHarness(environment, {}), program, report);
  if (!report.failed) validations.set(program, report.diagnostics);
  return report.diagnostics;
}

/** Validates a module as a test would run it. */
export const validateUnderTest = (environment: Environment): Promise<Diagnostic[]> =>
  validate(withHarness(environment, {}));

/** One `run` block: an ordinary plan and apply in a harness, and then questions about what they left. */
export class Trial {
  /** The instances for which a mock or an override has answered. */
  readonly faked = new Set<string>();
  readonly #environment: Environment;
  readonly #setup: TrialSetup;
  readonly #seed = String(Math.random());
  #complaints: Judgement[] = [];
  #run: Run | undefined;
  #objectAt: ObjectAt = () => undefined;

  constructor(environment: Environment, setup: TrialSetup) {
    const harness: Harness = {
      programOf: (schemas, state) => programOf(environment.tree, schemas, state),
      validate: async (program, report) => void report.add(await validateOnce(environment, program, setup.validations)),
      began: (run) => {
        this.#run = run;
      },
      settingsOf: (config) => setup.settings.get(formatProviderConfig(config)),
      providerFor: (address, config, configured) => this.#providerFor(address, config, configured),
      replacesModule: (frame) => replaceModule(setup.overrides, frame),
      branched: (node, truth) => setup.observer?.branched(node, truth),
      judged: (judgement) => {
        if (judgement.complaint) this.#complaints.push(judgement);
        setup.observer?.judged(judgement);
      },
    };
    this.#environment = withHarness(environment, harness);
    this.#setup = setup;
  }

  /** Without `expected`, the plan is to be applied: nothing may fail yet, and its checks do not count. */
  async plan(request: PlanRequest, expected?: readonly ExpectedFailure[]): Promise<PlanResult & Sifted> {
    const result = await plan(this.#environment, request);
    const planned = new Map(
      result.plan?.changes.flatMap(({ address, deposed, after }) =>
        deposed === undefined ? [[formatResourceInstance(address), after] as const] : [],
      ),
    );
    this.#objectAt = (node, name) =>
      planned.get(name) ?? storedValue(node.schema, result.plan?.priorState.instances.get(name)?.current);
    if (expected && result.plan)
      return { ...result, ...sift(result.diagnostics, this.#complaints, result.plan.checks, expected) };
    const ofChecks = new Set(this.#complaints.map(({ complaint }) => complaint));
    const diagnostics = result.diagnostics.filter((one) => one.severity === "error" || !ofChecks.has(one));
    return { ...result, diagnostics, missing: [] };
  }

  async apply(request: ApplyRequest, expected: readonly ExpectedFailure[]): Promise<{ state: State } & Sifted> {
    // A refresh is stored as it was planned, without a second walk.
    if (request.plan.mode !== "refresh-only") this.#complaints = [];
    const { state, diagnostics } = await apply(this.#environment, request);
    this.#objectAt = (node, name) => storedValue(node.schema, state.instances.get(name)?.current);
    return { state, ...sift(diagnostics, this.#complaints, state.checks, expected) };
  }

  /** The instances that a plan would make or import for real. */
  realAdditions({ changes }: Plan): string[] {
    return changes
      .filter(({ action, importing }) => importing || action.includes("create"))
      .map(({ address }) => formatResourceInstance(address))
      .filter((name) => !this.faked.has(name));
  }

  /** The root module's outputs after the last operation, as one object. */
  get outputs(): Value {
    return this.#run ? outputsOf(this.#run) : Value.unknown();
  }

  /** Judges assertions after an operation. `outer` resolves `run.*`, and the variables that the module lacks. */
  async judge(asserts: readonly Condition[], outer: Scope): Promise<Asserted[]> {
    const run = this.#run;
    if (!run) throw new Error("Nothing has been planned.");
    const scope = finalScope(run, this.#objectAt, outer);
    const results: Asserted[] = [];
    for (const assertion of asserts) results.push(await run.functions.settle(() => judgeAssertion(assertion, scope)));
    return results;
  }

  async #providerFor(
    address: ResourceInstance,
    config: ProviderConfig,
    configured: () => Promise<Provider>,
  ): Promise<Provider> {
    const { overrides, overridesOf, exempt, observer } = this.#setup;
    const { providers, tree } = this.#environment;
    const name = formatResourceInstance(address);
    observer?.reached(tree, address);
    const override = exempt?.has(name) ? undefined : standInFor([...overrides, ...overridesOf(config)], address);
    const provider = override
      ? new MockProvider(await providers.shared(config.provider), await providers.schema(config.provider))
      : await configured();
    if (!(provider instanceof MockProvider)) return provider;
    this.faked.add(name);
    return provider.forObject(`${name} ${this.#seed}`, override);
  }
}
