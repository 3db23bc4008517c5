import {
  automaticVariablesFiles,
  type FileOptions,
  type GivenValue,
  isConfigurationFile,
  loadConfiguration,
  loaderFromFiles,
  type ModuleLoader,
  type ModuleLocation,
  readInputs,
  readVariablesFile,
} from "@terrace/config";
import { type Diagnostic, error, hasErrors, type SourceFile } from "@terrace/diagnostics";
import { decodeSource } from "@terrace/parser";
import { fromPlain, Value, ValueError } from "@terrace/values";
import { inspectTree } from "./inspect-tree.ts";
import type { LiveInspection } from "./inspection.ts";
import { memoryHost, normalised } from "./memory-host.ts";
import { probeOf, withProbe } from "./probe.ts";
import type { Records } from "./recorded.ts";

type Content = string | Uint8Array;

/** What `inspect` needs besides the files. */
export interface InspectOptions extends FileOptions, Records {
  /** The root module's directory among the files. By default it is their top. */
  readonly root?: string | undefined;
  /** Plain data for the root module's variables. It wins over `terraform.tfvars` and `*.auto.tfvars`. */
  readonly variables?: Readonly<Record<string, unknown>> | undefined;
  /** Where each module that is not local is, from the root module, by the names of its calls, such as "network.subnets". */
  readonly installed?: Readonly<Record<string, ModuleLocation>> | undefined;
  readonly workspace?: string | undefined;
}

/**
 * Evaluates a module tree with no provider or credentials. A mistake in the files is among the diagnostics, and makes unknown
 * only what depends on it. What only a provider could give is unknown, as is a variable without a value.
 */
export async function inspect(
  files: ReadonlyMap<string, Content> | Readonly<Record<string, Content>>,
  options: InspectOptions = {},
): Promise<LiveInspection> {
  const { variables = {}, installed = {}, workspace = "default", preferTofuFiles, state, plan } = options;
  const root = normalised(options.root ?? "");
  const entries: [string, Content][] = Symbol.iterator in files ? [...files] : Object.entries(files);
  const contents = new Map(entries.map(([path, content]) => [path.replace(/^(\.\/)+/, ""), content]));
  const sourceOf = (name: string): SourceFile => {
    const content = contents.get(name) ?? "";
    return typeof content === "string" ? { name, text: content } : decodeSource(content, name).file;
  };

  const names = [...contents.keys()].sort();
  const prefix = root && `${root}/`;
  const inRoot = names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  const variableFiles = automaticVariablesFiles(inRoot).map((name) => sourceOf(`${prefix}${name}`));
  const { given, certain, diagnostics } = givenValues(variableFiles, variables);
  const texts = new Map(names.filter(isConfigurationFile).map((name) => [name, sourceOf(name).text]));
  const loader = seenFrom(root, loaderFromFiles(texts), new Map(Object.entries(installed)));
  const host = memoryHost(contents, root);
  const loaded = await loadConfiguration({ loader, given, host, workspace, preferTofuFiles, tolerant: true });
  const { tree } = loaded;
  const { inputs, diagnostics: reading } = readInputs(tree.module, given);
  for (const name of tree.module.variables.keys())
    if (certain && !certain.has(name)) inputs.set(name, { value: Value.unknown() });
  const inspection = await inspectTree({ tree, inputs, host, workspace, state, plan });
  const all = [...diagnostics, ...loaded.diagnostics, ...reading, ...inspection.diagnostics];
  return withProbe({ ...inspection, diagnostics: all }, probeOf(inspection));
}

/** Directories are relative to the root module, as `path.module` is, while files keep the names that they were given. */
function seenFrom(root: string, loader: ModuleLoader, installed: ReadonlyMap<string, ModuleLocation>): ModuleLoader {
  return {
    readDirectory: (directory) => loader.readDirectory(`${root}/${directory}`),
    async locate(request) {
      const { path, source, parentDirectory } = request;
      const location = installed.get(path.join("."));
      if (location) return location;
      await loader.locate({ ...request, parentDirectory: `${root}/${parentDirectory}` });
      return { directory: normalised(`${parentDirectory}/${source.kind === "local" ? source.path : ""}`) || "." };
    },
  };
}

/** A broken file may have set any variable. If there is one, only those that are set after it are `certain`. */
function givenValues(
  files: readonly SourceFile[],
  variables: Readonly<Record<string, unknown>>,
): { given: Map<string, GivenValue>; certain: Set<string> | undefined; diagnostics: Diagnostic[] } {
  const given = new Map<string, GivenValue>();
  const diagnostics: Diagnostic[] = [];
  let certain: Set<string> | undefined;
  const give = (name: string, value: GivenValue): void => {
    given.set(name, value);
    certain?.add(name);
  };
  for (const read of files.map(readVariablesFile)) {
    diagnostics.push(...read.diagnostics);
    if (hasErrors(read.diagnostics)) certain = new Set();
    for (const [name, value] of read.given) give(name, value);
  }
  for (const [name, data] of Object.entries(variables)) {
    try {
      if (data !== undefined) give(name, { origin: "value", value: fromPlain(data) });
    } catch (thrown) {
      if (!(thrown instanceof ValueError)) throw thrown;
      diagnostics.push(error("Invalid value for input variable", `var.${name} cannot be read: ${thrown.message}.`));
      give(name, { origin: "value", value: Value.unknown() });
    }
  }
  return { given, certain, diagnostics };
}
