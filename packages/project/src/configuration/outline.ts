import { BUILT_IN_PROVIDER, formatConstraints, formatModuleSource } from "@terrace/addrs";
import { type ModuleTree, modulesOf, providerRequirements } from "@terrace/config";
import { testKeyOf } from "@terrace/config/internal";
import { redactUrls } from "@terrace/download";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { requiredPlugins } from "../providers/requirements.ts";
import { currentState } from "../state/store.ts";
import { loadSuite, type Suite } from "../testing/suite.ts";
import { readConfiguration } from "./load.ts";

/** A module call, with no credentials in its source, and the calls of that module. */
export interface ModuleCall {
  readonly key: string;
  readonly source: string;
  readonly version: string;
  readonly constraint: string | undefined;
  readonly children: readonly ModuleCall[];
}

const callOf = ({ path, source, version = "", versionConstraint, children }: ModuleTree): ModuleCall => ({
  key: path.at(-1) ?? "",
  source: source ? redactUrls(formatModuleSource(source)) : "",
  version,
  constraint: versionConstraint,
  children: Array.from(children.values(), callOf),
});

/** The root module's `calls`, and `all` of the tree's in one list. */
export async function moduleCalls(session: Session): Promise<Record<"calls" | "all", readonly ModuleCall[]>> {
  const { tree } = await readConfiguration(session);
  return { calls: callOf(tree).children, all: modulesOf(tree).slice(1).map(callOf) };
}

/** What one module needs itself, and what those below it do, by names such as `module.a`, `test.b` and `run.c`. */
export interface ProviderNeeds {
  readonly providers: readonly { readonly address: string; readonly constraints: string }[];
  readonly children: ReadonlyMap<string, ProviderNeeds>;
}

function needsOf(tree: ModuleTree): ProviderNeeds {
  const alone = { ...tree, children: new Map() };
  const providers = Array.from(requiredPlugins(alone), ([address, constraints]) => ({
    address,
    constraints: formatConstraints(constraints),
  }));
  if (providerRequirements(alone).has(BUILT_IN_PROVIDER))
    providers.push({ address: BUILT_IN_PROVIDER, constraints: "" });
  return {
    providers,
    children: new Map(Array.from(tree.children, ([name, child]) => [`module.${name}`, needsOf(child)])),
  };
}

/** A test file needs what its helper modules do. */
function needsOfTests({ files, root, treeOf }: Suite): [string, ProviderNeeds][] {
  return files.map((file) => {
    const helpers = file.runs.filter((run) => treeOf(run) !== root);
    const children = new Map(helpers.map((run) => [`run.${run.name}`, needsOf(treeOf(run))]));
    return [testKeyOf(file), { providers: [], children }];
  });
}

export async function providerNeeds(
  session: Session,
  testDirectory: string | undefined,
): Promise<{ root: ProviderNeeds; inState: string[] }> {
  const configuration = await readConfiguration(session);
  const { tree } = configuration;
  if (tree.module.files.length === 0) throw failure("No configuration files", "This directory has no .tf files.");
  const tests = needsOfTests(await loadSuite(session, configuration, testDirectory));
  const { providers, children } = needsOf(tree);
  const { state } = await currentState(session);
  const inState = new Set(Array.from(state.instances.values(), ({ provider }) => provider.provider));
  return { root: { providers, children: new Map([...tests, ...children]) }, inState: [...inState].sort() };
}
