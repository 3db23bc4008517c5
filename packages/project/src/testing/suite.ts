import { formatModuleSource, formatTarget } from "@terrace/addrs";
import { type GivenValue, loadConfiguration, type ModuleLoader, type ModuleTree, modulesOf } from "@terrace/config";
import type { RunBlock, TestFile } from "@terrace/config/internal";
import { type Diagnostic, textOf, warning } from "@terrace/diagnostics";
import type { Host } from "@terrace/functions";
import type { Session } from "../call/session.ts";
import { declares } from "../configuration/declares.ts";
import { fileOptions } from "../configuration/file-options.ts";
import { nodeHost } from "../configuration/host.ts";
import type { Configuration } from "../configuration/load.ts";
import { withLocalModules } from "../configuration/modules.ts";
import { readTestFiles, type TestFiles } from "./files.ts";

/** A configuration with its test files, and the modules that their runs name. */
export interface Suite extends TestFiles {
  readonly configuration: Configuration;
  /** The root with every helper module below it. It says which providers are needed, and is never run. */
  readonly whole: ModuleTree;
  treeOf(run: RunBlock): ModuleTree;
}

/** How `init` finds modules. It records each run's under a key of its own, which is where Terraform looks. */
export interface Installing {
  readonly loader: ModuleLoader;
  readonly host: Host;
}

const keyOf = ({ source }: TestFile, run: RunBlock): string =>
  `test.${source.name.replace(/\.\w+\.\w+$/, "").replaceAll("/", ".")}.${run.name}`;

/** A value for the root module is no error for a helper that lacks its variable. */
const lenient = (given: GivenValue): GivenValue =>
  given.origin === "flag" ? { ...given, origin: "environment" } : given;

/** Mock files are shared between modules, so what they override need not exist. */
export function idleOverrides({ configuration, treeOf }: Suite, file: TestFile): Diagnostic[] {
  const trees = [configuration.tree, ...file.runs.map(treeOf)];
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

function hideSecretVariables(session: Session, { files, whole }: Suite): void {
  const declared = [
    ...modulesOf(whole).flatMap(({ module }) => [...module.variables.values()]),
    ...files.flatMap(({ declarations }) => [...declarations.values()]),
  ];
  const secret = new Set(declared.filter(({ sensitive, ephemeral }) => sensitive || ephemeral).map(({ name }) => name));
  session.secrets.addValues((source) => {
    const file = files.find((one) => one.source === source);
    const settings = file ? [file, ...file.runs].flatMap(({ variables }) => [...variables.values()]) : [];
    return settings.filter(({ name }) => secret.has(name)).map(({ expression }) => expression);
  });
}

/** Loads the test files and their helper modules. Runs that name one module share its tree. Throws the errors. */
export async function loadSuite(
  session: Session,
  configuration: Configuration,
  directory: string | undefined,
  installing?: Installing,
): Promise<Suite> {
  const found = readTestFiles(session, configuration.tree.directory, directory);
  const { tree: root, variables, workspace } = configuration;
  const { loader, host } = installing ?? { loader: withLocalModules(session), host: nodeHost(session) };
  const given = new Map([...variables.values].map(([name, value]) => [name, lenient(value)]));
  const helpers = new Map<string, ModuleTree>();
  const trees = new Map<RunBlock, ModuleTree>();
  const problems: Diagnostic[] = [];
  for (const file of found.files) {
    for (const run of file.runs) {
      if (!run.module) continue;
      const { source, constraints, range } = run.module;
      const key = keyOf(file, run);
      const identity = installing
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
        const location = await loader.locate(request);
        const locate: ModuleLoader["locate"] = (call) => loader.locate({ ...call, path: [key, ...call.path] });
        const options = { loader: { ...loader, locate }, given, host, workspace, ...fileOptions(session) };
        const loaded = await loadConfiguration({ ...options, rootDirectory: location.directory });
        problems.push(...loaded.diagnostics);
        tree = loaded.tree;
        helpers.set(identity, tree);
      }
      trees.set(run, tree);
    }
  }
  const whole = { ...root, children: new Map([...root.children, ...helpers]) };
  const suite = { ...found, configuration, whole, treeOf: (run: RunBlock) => trees.get(run) ?? root };
  hideSecretVariables(session, suite);
  session.report(problems);
  return suite;
}
