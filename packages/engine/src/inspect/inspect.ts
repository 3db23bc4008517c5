import {
  automaticVariablesFiles,
  type FileOptions,
  type GivenValue,
  isConfigurationFile,
  loadConfiguration,
  loaderFromFiles,
  type ModuleLocation,
  readInputs,
  readVariablesFile,
} from "@terrace/config";
import { type Diagnostic, error, hasErrors, type SourceFile } from "@terrace/diagnostics";
import { decodeSource } from "@terrace/parser";
import { fromPlain, ValueError } from "@terrace/values";
import { inspectTree } from "./inspect-tree.ts";
import { type Inspection, nothingInspected } from "./inspection.ts";
import { memoryHost } from "./memory-host.ts";

type Content = string | Uint8Array;

/** What `inspect` needs besides the files. */
export interface InspectOptions extends FileOptions {
  /** Plain data for the root module's variables. It wins over `terraform.tfvars` and `*.auto.tfvars`. */
  readonly variables?: Readonly<Record<string, unknown>> | undefined;
  /** Where among the files each module that is not local is, by the names of its calls, such as "network.subnets". */
  readonly installed?: Readonly<Record<string, ModuleLocation>> | undefined;
  readonly workspace?: string | undefined;
}

/**
 * Evaluates a module tree with no provider, credentials or state. Paths are relative to the root module. A mistake in the
 * files is among the diagnostics. What only a provider could give is unknown, as is a variable without a value.
 */
export async function inspect(
  files: ReadonlyMap<string, Content> | Readonly<Record<string, Content>>,
  { variables = {}, installed = {}, workspace = "default", preferTofuFiles }: InspectOptions = {},
): Promise<Inspection> {
  const entries: [string, Content][] = Symbol.iterator in files ? [...files] : Object.entries(files);
  const contents = new Map(entries.map(([path, content]) => [path.replace(/^(\.\/)+/, ""), content]));
  const diagnostics: Diagnostic[] = [];
  const sourceOf = (name: string): SourceFile => {
    const content = contents.get(name) ?? "";
    return typeof content === "string" ? { name, text: content } : decodeSource(content, name).file;
  };

  const names = [...contents.keys()].sort();
  const given = givenValues(automaticVariablesFiles(names).map(sourceOf), variables, diagnostics);
  const texts = new Map(names.filter(isConfigurationFile).map((name) => [name, sourceOf(name).text]));
  const loader = loaderFromFiles(texts, new Map(Object.entries(installed)));
  const host = memoryHost(contents);
  const { tree, diagnostics: loading } = await loadConfiguration({ loader, given, host, workspace, preferTofuFiles });
  diagnostics.push(...loading);
  if (hasErrors(diagnostics)) return nothingInspected(diagnostics);
  const { inputs, diagnostics: reading } = readInputs(tree.module, given);
  diagnostics.push(...reading);
  if (hasErrors(diagnostics)) return nothingInspected(diagnostics);
  const inspection = await inspectTree({ tree, inputs, host, workspace });
  return { ...inspection, diagnostics: [...diagnostics, ...inspection.diagnostics] };
}

function givenValues(
  files: readonly SourceFile[],
  variables: Readonly<Record<string, unknown>>,
  diagnostics: Diagnostic[],
): Map<string, GivenValue> {
  const given = new Map<string, GivenValue>();
  for (const read of files.map(readVariablesFile)) {
    diagnostics.push(...read.diagnostics);
    for (const [name, value] of read.given) given.set(name, value);
  }
  for (const [name, data] of Object.entries(variables)) {
    try {
      if (data !== undefined) given.set(name, { origin: "value", value: fromPlain(data) });
    } catch (thrown) {
      if (!(thrown instanceof ValueError)) throw thrown;
      diagnostics.push(error("Invalid value for input variable", `var.${name} cannot be read: ${thrown.message}.`));
    }
  }
  return given;
}
