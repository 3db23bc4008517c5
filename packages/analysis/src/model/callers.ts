import { parseOnce } from "@terrace/config/internal";
import type { SourceFile } from "@terrace/diagnostics";
import { readAnyBody, splitBody } from "@terrace/parser";
import type { Files } from "./files.ts";
import { resolve } from "./paths.ts";

/** Undefined stands for a source that has to be evaluated. */
type Sources = readonly (string | undefined)[];

const sourcesByFile = new WeakMap<SourceFile, Sources>();

/** The sources of a file's calls that are local, or may be. */
function localSourcesIn(file: SourceFile): Sources {
  let sources = sourcesByFile.get(file);
  if (sources) return sources;
  // The copy lets go of the tree, which most files of a large repository are never needed for.
  const blocks = /\bmodule\b(?!\.)/.test(file.text)
    ? readAnyBody(parseOnce({ ...file }).body, { module: ["name"] }).blocks
    : [];
  sources = blocks.flatMap(({ type, body }) => {
    const written =
      type === "module" && splitBody(body, { attributes: ["source"] }).attributes.get("source")?.expression;
    if (!written) return [];
    const text = written.kind === "literal" || written.kind === "jsonString" ? String(written.value) : "${}";
    if (text.includes("${")) return [undefined];
    return /^\.\.?[/\\]/.test(text) ? [text.replaceAll("\\", "/")] : [];
  });
  sourcesByFile.set(file, sources);
  return sources;
}

/** Those of the folders that call the module in `folder` themselves. With `orMay`, also those whose source is not written out. */
export function callersOf(files: Files, folder: string, among: readonly string[], orMay = false): string[] {
  const calls = (caller: string, name: string): boolean => {
    const file = files.readable(resolve(caller, name));
    const leadsThere = (source: string | undefined): boolean =>
      source === undefined ? orMay : resolve(caller, source) === folder;
    return file !== undefined && localSourcesIn(file).some(leadsThere);
  };
  return among.filter(
    (caller) => caller !== folder && files.namesIn(caller, "module").some((name) => calls(caller, name)),
  );
}
