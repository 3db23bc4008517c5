// Test files together with the modules that they run.
import { formatModuleSource, formatTarget } from "@terrace/addrs";
import { type Diagnostic, textOf, warning } from "@terrace/diagnostics";
import type { GivenValue, ModuleTree } from "../model.ts";
import { declares } from "../tree/declares.ts";
import { type LoadOptions, loadConfiguration } from "../tree/load.ts";
import type { ModuleLoader } from "../tree/loader.ts";
import type { RunBlock, TestFile } from "./model.ts";
import { neededSupplies, suppliesFor, treeUnderTest } from "./supplied-providers.ts";

/** Test files, and the module that each of their runs is about. */
export interface TestedModules {
  readonly files: readonly TestFile[];
  readonly root: ModuleTree;
  /** The root with every helper module below it. It says which providers are needed, and is never run. */
  readonly whole: ModuleTree;
  treeOf(run: RunBlock): ModuleTree;
}

/** A file's place among the modules: `test.tests.a` for `tests/a.tftest.hcl`. */
export const testKeyOf = ({ source }: TestFile): string =>
  `test.${source.name.replace(/\.\w+\.\w+$/, "").replaceAll("/", ".")}`;

const keyOf = (file: TestFile, run: RunBlock): string => `${testKeyOf(file)}.${run.name}`;

/** A value for the root module is no error for a helper that lacks its variable. */
const lenient = (given: GivenValue): GivenValue =>
  given.origin === "flag" ? { ...given, origin: "environment" } : given;

/**
 * Loads the modules that the runs name. Runs that name one module share its tree, unless `separately`: `init` records each
 * run's under a key of its own, which is where Terraform looks. Rejects if the loader cannot find one.
 */
export async function loadHelpers(
  files: readonly TestFile[],
  root: ModuleTree,
  options: LoadOptions,
  separately = false,
): Promise<{ modules: TestedModules; diagnostics: Diagnostic[] }> {
  const { loader } = options;
  const given = new Map([...options.given].map(([name, value]) => [name, lenient(value)]));
  const helpers = new Map<string, ModuleTree>();
  const trees = new Map<RunBlock, ModuleTree>();
  const diagnostics: Diagnostic[] = [];
  for (const file of files) {
    for (const run of file.runs) {
      if (!run.module) continue;
      const { source, constraints, range } = run.module;
      const key = keyOf(file, run);
      const identity = separately
        ? key
        : `${formatModuleSource(source)} ${JSON.stringify(constraints)} ${textOf(range)}`;
      let tree = helpers.get(identity);
      if (!tree) {
        const request = {
          path: [key],
          source,
          constraints,
          parentDirectory: root.directory,
          range,
          callRange: run.range,
        };
        const { directory: rootDirectory } = await loader.locate(request);
        const locate: ModuleLoader["locate"] = (call) => loader.locate({ ...call, path: [key, ...call.path] });
        const loaded = await loadConfiguration({ ...options, loader: { ...loader, locate }, given, rootDirectory });
        diagnostics.push(...loaded.diagnostics);
        tree = loaded.tree;
        helpers.set(identity, tree);
      }
      trees.set(run, tree);
    }
  }
  const whole = { ...root, children: new Map([...root.children, ...helpers]) };
  return { modules: { files, root, whole, treeOf: (run) => trees.get(run) ?? root }, diagnostics };
}

/** Mock files are shared between modules, so what they override need not exist. */
export function idleOverrides({ root, treeOf }: TestedModules, file: TestFile): Diagnostic[] {
  const trees = [root, ...file.runs.map(treeOf)];
  const ofMocks = [...file.providers.values()].flatMap(({ mock }) => [...(mock?.overrides.values() ?? [])]);
  const ofFile = [...file.overrides.values(), ...ofMocks.filter(({ range }) => range.file === file.source)];
  return [
    ...ofFile.filter(({ target }) => !trees.some((tree) => declares(tree, target))),
    ...file.runs.flatMap((run) => [...run.overrides.values()].filter(({ target }) => !declares(treeOf(run), target))),
  ].map(({ target, range }) =>
    warning(
      "Invalid override target",
      `The configuration has no ${formatTarget(target)}, so this has no effect.`,
      range,
    ),
  );
}

/** What is wrong with the test files' structure, and the helper modules as they would run. Assertions are not looked at. */
export function checkTests(modules: TestedModules): { diagnostics: Diagnostic[]; helpers: ModuleTree[] } {
  const diagnostics: Diagnostic[] = [];
  const helpers = new Map<ModuleTree, ModuleTree>();
  for (const file of modules.files) {
    diagnostics.push(...idleOverrides(modules, file));
    for (const run of file.runs) {
      const tree = modules.treeOf(run);
      const { supplies, diagnostics: mismatches } = suppliesFor(file, run, tree, modules.whole);
      diagnostics.push(...run.faults, ...mismatches);
      if (run.module) helpers.set(tree, treeUnderTest(tree, neededSupplies(tree, supplies, []), false));
    }
  }
  return { diagnostics, helpers: [...helpers.values()] };
}
