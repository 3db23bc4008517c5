import type { LoadOptions, ModuleTree } from "@terrace/config";
import { loadHelpers, readTestFile, selectTestFiles, type TestedModules } from "@terrace/config/internal";
import { type Diagnostic, isDiagnosticError, type SourceFile } from "@terrace/diagnostics";
import type { Files } from "./files.ts";
import { resolve } from "./paths.ts";

/** The test files in a root module's folder and in its `tests`, with their helper modules. */
export async function loadTests(
  files: Files,
  folder: string,
  tree: ModuleTree,
  options: LoadOptions,
): Promise<{ modules: TestedModules; diagnostics: Diagnostic[] }> {
  const sources = (directory: string, names: readonly string[]): SourceFile[] =>
    names
      .map((entry) => resolve(directory, entry))
      .flatMap((name) => files.readable(resolve(folder, name), name) ?? []);
  const mocksIn = (directory: string): SourceFile[] | undefined =>
    files.entries(resolve(folder, directory)) && sources(directory, files.namesIn(resolve(folder, directory), "mock"));
  const read = [".", "tests"]
    .flatMap((directory) =>
      sources(directory, selectTestFiles(files.namesIn(resolve(folder, directory), "test"), options)),
    )
    .map((source) => readTestFile(source, mocksIn));
  const [tests, diagnostics] = [read.map(({ file }) => file), read.flatMap((one) => one.diagnostics)];
  try {
    const helpers = await loadHelpers(tests, tree, options);
    return { modules: helpers.modules, diagnostics: [...diagnostics, ...helpers.diagnostics] };
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    const modules = { files: tests, root: tree, whole: tree, treeOf: () => tree };
    return { modules, diagnostics: [...diagnostics, ...thrown.diagnostics] };
  }
}
