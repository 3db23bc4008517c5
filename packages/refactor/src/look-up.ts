import type { Range } from "@terrace/diagnostics";
import type { ReferenceExpression } from "@terrace/parser";
import { filesOf, type ModuleFiles } from "./files.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { readAddress, symbolOfReference } from "./symbols.ts";

/**
 * Every place where the module names a symbol, declared or not, by file and then in the order written. Loop variables and
 * iterators are left out. A file with syntax errors gives what could be read.
 */
export const mentionsIn = (module: ModuleFiles): Mention[] => filesOf(module).flatMap(mentionsOf);

/** A node may be a loop variable, which only its place in the file can tell. */
function mentionsLike(module: ModuleFiles, reference: string | ReferenceExpression): Mention[] {
  const all = mentionsIn(module);
  const symbol = typeof reference === "string" ? readAddress(reference).symbol : symbolOfReference(reference)?.symbol;
  const found = all.filter((mention) => mention.symbol === symbol);
  if (typeof reference === "string") return found;
  const { file, start } = reference;
  const isInModule = filesOf(module).some(({ name, text }) => name === file.name && text === file.text);
  const isAmong = found.some(({ range }) => range.start === start && range.file.name === file.name);
  return isInModule && !isAmong ? [] : found;
}

/**
 * Where the subject of a reference is declared: a block's header, or a local value's name. Undefined if it is not. Throws
 * `DiagnosticError` for text that is no address.
 */
export const definitionOf = (module: ModuleFiles, reference: string | ReferenceExpression): Range | undefined =>
  mentionsLike(module, reference).find(({ role }) => role === "declaration")?.range;

/** The references to the same subject, each as far as it names that, such as `var.region` of `var.region.name`. */
export const referencesTo = (module: ModuleFiles, reference: string | ReferenceExpression): Range[] =>
  mentionsLike(module, reference).flatMap((mention) => (mention.reference ? mention.range : []));
