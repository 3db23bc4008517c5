import { placeOf } from "@terrace/diagnostics";
import { loadConfiguration, loaderFromFiles, loadModule } from "../src/index.ts";

/** Native syntax in which `;` is a line break that line numbers don't count. */
const expand = (text) => text.replaceAll(";", "\n");

export function problemsIn(diagnostics, files, severity = "error") {
  const placeIn = (range) => {
    const before = files[range.file.name]?.slice(0, range.start);
    return before === undefined ? placeOf(range) : `${range.file.name}:${before.split("\n").length}`;
  };
  return diagnostics
    .filter((diagnostic) => diagnostic.severity === severity)
    .map(({ range, summary }) => (range ? `${placeIn(range)} ${summary}` : summary));
}

const asFiles = (given) => (typeof given === "string" ? { "main.tf": given } : given);

export function moduleOf(given) {
  const files = asFiles(given);
  const { module, diagnostics } = loadModule(
    Object.entries(files).map(([name, text]) => ({ name, text: expand(text) })),
  );
  return { module, errors: problemsIn(diagnostics, files), warnings: problemsIn(diagnostics, files, "warning") };
}

export async function treeOf(given, flags = {}, adapt = (loader) => loader) {
  const files = asFiles(given);
  const { tree, diagnostics } = await loadConfiguration({
    loader: adapt(loaderFromFiles(new Map(Object.entries(files).map(([name, text]) => [name, expand(text)])))),
    given: new Map(Object.entries(flags).map(([name, text]) => [name, { origin: "flag", text }])),
    workspace: "default",
  });
  return {
    tree,
    diagnostics,
    errors: problemsIn(diagnostics, files),
    warnings: problemsIn(diagnostics, files, "warning"),
  };
}
