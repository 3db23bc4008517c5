import { parseOnce } from "@terrace/config/internal";
import type { SourceFile } from "@terrace/diagnostics";
import { readAnyBody, splitBody } from "@terrace/parser";
import type { Files } from "./files.ts";
import { resolve } from "./paths.ts";

const sourcesByFile = new WeakMap<SourceFile, readonly string[]>();

/** The local sources that a file's calls write out. */
function localSourcesIn(file: SourceFile): readonly string[] {
  let sources = sourcesByFile.get(file);
  if (sources) return sources;
  // The copy lets go of the tree, which most files of a large repository are never needed for.
  const blocks = /"\.\.?[/\\]/.test(file.text)
    ? readAnyBody(parseOnce({ ...file }).body, { module: ["name"] }).blocks
    : [];
  sources = blocks.flatMap(({ type, body }) => {
    const written =
      type === "module" && splitBody(body, { attributes: ["source"] }).attributes.get("source")?.expression;
    const text = written && (written.kind === "literal" || written.kind === "jsonString") ? written.value : undefined;
    return typeof text === "string" && /^\.\.?[/\\]/.test(text) ? text.replaceAll("\\", "/") : [];
  });
  sourcesByFile.set(file, sources);
  return sources;
}

/** Those of the folders that call the module in `folder` themselves, by a local source that is written out. */
export function callersOf(files: Files, folder: string, among: readonly string[]): string[] {
  const calls = (caller: string, name: string): boolean => {
    const file = files.readable(resolve(caller, name));
    return file !== undefined && localSourcesIn(file).some((source) => resolve(caller, source) === folder);
  };
  return among.filter(
    (caller) => caller !== folder && files.namesIn(caller, "module").some((name) => calls(caller, name)),
  );
}
