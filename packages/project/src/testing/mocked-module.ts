import { BUILT_IN_PROVIDER, parseTarget } from "@terrace/addrs";
import { type ModuleTree, modulesOf, providerAddressOf } from "@terrace/config";
import { declares, providerUsers, readTestFile } from "@terrace/config/internal";
import { DiagnosticError } from "@terrace/diagnostics";
import { type StandIn, Trial } from "@terrace/engine/internal";
import type { ProviderPool } from "@terrace/providers";
import { type MockValues, mockPool } from "@terrace/providers/internal";
import { State } from "@terrace/state";
import { isMapping, toPlain, Value } from "@terrace/values";
import { failure } from "../call/failure.ts";
import { CALL, checkOptions, Kinds, type OptionTable } from "../call/option-checks.ts";
import type { Session } from "../call/session.ts";
import { inputsOf, readConfiguration } from "../configuration/load.ts";
import { withLocalModules } from "../configuration/modules.ts";
import { valuesOf } from "../configuration/plain-values.ts";
import { perform } from "../methods.ts";
import { setupOf } from "../open.ts";
import { environmentFor } from "../operations/environment.ts";
import { projectPlanOf } from "../operations/project-plan.ts";
import type { CallOptions, ProjectOptions } from "../options.ts";
import { withProviders } from "../providers/pool.ts";
import type { Outputs, ProjectPlan } from "../results.ts";
import { stageOf } from "./stage.ts";

type ByName = Readonly<Record<string, Readonly<Record<string, unknown>>>>;

/** A module, and what its mocks answer. What is given is known in a plan, and the rest of that object is then made up. */
export interface MockedModuleOptions extends Pick<ProjectOptions, "directory" | "variables" | "variableFiles"> {
  readonly environment?: ProjectOptions["environment"] | undefined;
  /** Computed attributes by type, such as `aws_vpc` or `data.aws_region`. */
  readonly defaults?: ByName | undefined;
  /** Computed attributes of a resource, or outputs of a module, by address. */
  readonly overrides?: ByName | undefined;
}

/** What one plan or apply takes. The variables win over the module's. */
export interface MockedCallOptions extends Pick<CallOptions, "signal"> {
  readonly variables?: ProjectOptions["variables"];
}

/** A module whose providers are all mocks, with a state in memory that starts empty. A failure is a `DiagnosticError`. */
export interface MockedModule {
  plan(options?: MockedCallOptions): Promise<ProjectPlan>;
  /** Plans and applies to the state, and gives the outputs. No provisioner runs. */
  apply(options?: MockedCallOptions): Promise<Outputs>;
}

const MOCKED_CALL: OptionTable<MockedCallOptions> = { variables: Kinds.record, signal: CALL.signal };

function valuesByName(given: ByName, option: string): Map<string, MockValues> {
  const all = valuesOf(given, "Invalid argument", (name) => `"${name}" in the option "${option}"`);
  return new Map(
    Array.from(all, ([name, values]) => {
      if (!isMapping(values))
        throw failure("Invalid argument", `"${name}" in the option "${option}" must be an object.`);
      return [name, { values, duringPlan: true, place: `the option "${option}"` }];
    }),
  );
}

/** The tree with a mock in the place of each provider configuration, as a test file that mocks them all would have it. */
function whollyMocked(root: ModuleTree) {
  const configurations = new Map<string, object>();
  for (const { module } of modulesOf(root)) {
    const required = [...module.requiredProviders.values()].flatMap(({ name, aliases }) =>
      aliases.map((alias) => ({ name, alias })),
    );
    const used = providerUsers(module).map(({ provider }) => provider);
    for (const { name, alias } of [...required, ...used, ...module.providers.values()]) {
      if (providerAddressOf(module, name) === BUILT_IN_PROVIDER) continue;
      configurations.set(name, { [name]: {} });
      if (alias) configurations.set(`${name}.${alias}`, { [name]: { alias } });
    }
  }
  const text = JSON.stringify({
    ...(configurations.size > 0 && { mock_provider: [...configurations.values()] }),
    run: { all: {} },
  });
  const { file, diagnostics } = readTestFile({ name: "mocks.tftest.json", text }, () => undefined);
  const [run] = file.runs;
  if (!run) throw new DiagnosticError(diagnostics);
  return stageOf({ whole: root, treeOf: () => root }, file, run);
}

export async function openMockedModule(
  options: MockedModuleOptions & Pick<ProjectOptions, "environment">,
): Promise<MockedModule> {
  const { defaults = {}, overrides = {}, ...project } = options;
  checkOptions("mockModule", { defaults, overrides }, { defaults: Kinds.record, overrides: Kinds.record });
  const setup = await setupOf("mockModule", project);
  const byType = new Map(
    [...valuesByName(defaults, "defaults")].map(([type, values]) => [
      type.startsWith("data.") ? type : `managed.${type}`,
      values,
    ]),
  );
  const standIns: StandIn[] = [...valuesByName(overrides, "overrides")].map(([address, values]) => ({
    ...values,
    target: parseTarget(address),
  }));
  let state = new State();

  function trialIn(session: Session, tree: ModuleTree, workspace: string, pool: ProviderPool): Trial {
    const stage = whollyMocked(tree);
    const providers = mockPool(pool, ({ provider }) => (provider === BUILT_IN_PROVIDER ? undefined : byType));
    const environment = {
      ...environmentFor(session, { tree: stage.tree, workspace }, providers),
      runCommand: async () => {},
      runRemote: async () => {},
    };
    const settings = new Map(Array.from(stage.supplies.keys(), (name) => [name, Value.object({})]));
    return new Trial(environment, { settings, overrides: standIns, overridesOf: () => [] });
  }

  async function call(name: "plan" | "apply", given: MockedCallOptions = {}) {
    checkOptions(name, given, MOCKED_CALL);
    const own = valuesOf(given.variables ?? {}, "Invalid value for input variable", (variable) => `var.${variable}`);
    return perform({ ...setup, variables: new Map([...(setup.variables ?? []), ...own]) }, given, async (session) => {
      const configuration = await readConfiguration(session, withLocalModules(session));
      const { tree, workspace } = configuration;
      if (tree.isEmpty) throw failure("No configuration files", `There is no module in ${options.directory}.`);
      const idle = Object.keys(overrides).find((address) => !declares(tree, parseTarget(address)));
      if (idle) throw failure("Invalid override target", `The configuration has no ${idle}.`);
      const inputs = inputsOf(session, configuration);
      return withProviders(session, configuration, async ({ pool }) => {
        const trial = trialIn(session, tree, workspace, pool);
        const { plan, diagnostics } = await trial.plan({ state, inputs });
        session.report(diagnostics);
        if (!plan) throw new DiagnosticError(diagnostics);
        if (name === "apply") {
          const applied = await trial.apply({ plan, inputs }, []);
          state = applied.state;
          session.report(applied.diagnostics);
        }
        const save = (): never => {
          throw failure("Cannot save a mocked plan", "Its values are made up, so it must never be applied for real.");
        };
        return { plan: projectPlanOf(plan, workspace, save, tree), outputs: trial.outputs };
      });
    });
  }
  return {
    plan: async (given) => (await call("plan", given)).plan,
    apply: async (given) => toPlain((await call("apply", given)).outputs) as Outputs,
  };
}
