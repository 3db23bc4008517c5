import type { SourceFile } from "@terrace/diagnostics";
import { type ParsedFile, parseFile } from "@terrace/parser";

const known = new WeakMap<SourceFile, { readonly text: string; readonly parsed: ParsedFile }>();

/** As `parseFile`, but the same object gives the same tree, so an editor pays only for the file that changed. */
export function parseOnce(file: SourceFile): ParsedFile {
  const found = known.get(file);
  if (found?.text === file.text) return found.parsed;
  const parsed = parseFile(file);
  known.set(file, { text: file.text, parsed });
  return parsed;
}
