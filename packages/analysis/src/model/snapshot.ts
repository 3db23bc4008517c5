import { BUILT_IN_PROVIDER } from "@terrace/addrs";
import {
  automaticVariablesFiles,
  type GivenValue,
  type LoadOptions,
  loadConfiguration,
  type ModuleLoader,
  type ModuleTree,
  modulesOf,
  readVariablesFile,
} from "@terrace/config";
import { type Diagnostic, DiagnosticError, error, messageOf, type Range, type SourceFile } from "@terrace/diagnostics";
import { providersOf } from "@terrace/engine/internal";
import type { Schemas } from "@terrace/schema";
import type { Installation } from "../options.ts";
import type { Place } from "../results.ts";
import type { Files } from "./files.ts";
import { folderOf, nameOf, relative, resolve } from "./paths.ts";
import { onlyBuiltIn, type Providers, schemasAtHand } from "./providers.ts";
import { loadTests } from "./tests.ts";

/** A root module, and what it is loaded with. */
export interface Root {
  readonly files: Files;
  readonly folder: string;
  readonly installation: Installation;
  /** Relative to the folder. */
  readonly variableFile: string | undefined;
  /** The folders of the modules that loading has looked for. An edit of any other module changes nothing here. */
  readonly reached: Set<string>;
}

/** Local modules are found without `init`, as they are what is being edited. */
function loaderOf({ files, folder, installation, reached }: Root): ModuleLoader {
  return {
    async readDirectory(directory) {
      const diagnostics: Diagnostic[] = [];
      reached.add(resolve(folder, directory));
      const sources = files.namesIn(resolve(folder, directory), "module").flatMap((entry) => {
        const name = resolve(directory, entry);
        try {
          return files.source(resolve(folder, name), name) ?? [];
        } catch (thrown) {
          diagnostics.push(error("Failed to read file", `${name} cannot be read: ${messageOf(thrown)}.`));
          return [];
        }
      });
      return { files: sources, diagnostics };
    },
    async locate(request) {
      const { source, parentDirectory, range, callRange } = request;
      if (source.kind !== "local") {
        if (installation.locate) return installation.locate(request);
        throw new DiagnosticError(error("Module not installed", "Only local modules are at hand here.", callRange));
      }
      const directory = resolve(parentDirectory, source.path);
      reached.add(resolve(folder, directory));
      if (files.entries(resolve(folder, directory))) return { directory };
      throw new DiagnosticError(error("Unreadable module directory", `There is no directory ${directory}.`, range));
    },
  };
}

/**
 * A root module as it is at one moment. Inside, files are named as `validate` names them, from the root's folder, since
 * messages and `path.module` show those names. `pathOf` and `source` translate.
 */
export class Snapshot {
  readonly root: Root;
  readonly tree: ModuleTree;
  readonly options: LoadOptions;
  /** Those at which `validate` stops. The tree has gone past them, so its `errors` may be more. */
  readonly diagnostics: readonly Diagnostic[];
  readonly tests: Awaited<ReturnType<typeof loadTests>>;
  readonly providers: Providers;
  #schemas: Promise<Schemas> | undefined;

  private constructor(
    root: Root,
    options: LoadOptions,
    loaded: Awaited<ReturnType<typeof loadConfiguration>>,
    tests: Snapshot["tests"],
  ) {
    this.root = root;
    this.options = options;
    this.tree = loaded.tree;
    this.diagnostics = loaded.diagnostics;
    this.tests = tests;
    this.providers = root.installation.providers ?? onlyBuiltIn();
  }

  static async load(root: Root): Promise<Snapshot> {
    const { host = root.files.hostFor(root.folder), workspace = "default", preferTofuFiles } = root.installation;
    const given = new Map<string, GivenValue>(root.installation.given);
    for (const file of variableFilesOf(root))
      for (const [name, value] of readVariablesFile(file).given) given.set(name, value);
    const options = { loader: loaderOf(root), given, host, workspace, preferTofuFiles };
    const tolerant = await loadConfiguration({ ...options, tolerant: true });
    const { diagnostics } = tolerant.tree.errors?.length ? await loadConfiguration(options) : tolerant;
    const loaded = { tree: tolerant.tree, diagnostics };
    return new Snapshot(root, options, loaded, await loadTests(root.files, root.folder, loaded.tree, options));
  }

  /** Unless `waits`, a provider that has yet to give its schema goes without. */
  schemas(waits = true): Promise<Schemas> {
    const load = () =>
      schemasAtHand(this.providers, providersOf(this.tests.modules.whole).add(BUILT_IN_PROVIDER), waits);
    if (!waits) return load();
    this.#schemas ??= load();
    return this.#schemas;
  }

  pathOf(name: string): string {
    return resolve(this.root.folder, name);
  }

  placeOf({ file, start, end }: Range): Place {
    return { path: this.pathOf(file.name), start, end };
  }

  /** Each place at which the tree has the module in a folder. */
  treesIn(folder: string): ModuleTree[] {
    return modulesOf(this.tree).filter(({ directory }) => this.pathOf(directory) === folder);
  }

  /** The file at a path. For one of the tree's, it is the very object that the tree's ranges point to. */
  source(path: string): SourceFile | undefined {
    const { files, folder } = this.root;
    const [tree] = this.treesIn(folderOf(path));
    const name = tree ? resolve(tree.directory, nameOf(path)) : relative(folder, path);
    return tree?.module.files.find((file) => file.name === name) ?? files.readable(path, name);
  }
}

/** The variable files that count, each overriding those before it. */
export function variableFilesOf({ files, folder, variableFile }: Root): SourceFile[] {
  const names = [
    ...automaticVariablesFiles(files.namesIn(folder, "variables")),
    ...(variableFile ? [variableFile] : []),
  ];
  return names.flatMap((name) => files.readable(resolve(folder, name), name) ?? []);
}
