import { isConfigurationFile } from "@terrace/config";
import { parseOnce } from "@terrace/config/internal";
import { DiagnosticError, error, type Range, type SourceFile } from "@terrace/diagnostics";

/**
 * One module: texts by file name, or anything with its `files`, such as a `Module` or a `ModuleEditor`. Files of variables
 * may be among them. The same `SourceFile` is parsed only once.
 */
export type ModuleFiles = Readonly<Record<string, string>> | { readonly files: readonly SourceFile[] };

export const refusal = (detail: string, range?: Range): DiagnosticError =>
  new DiagnosticError(error("Cannot edit the module", detail, range));

export const folderOf = (name: string): string => name.replace(/[^/\\]*$/, "");
export const isJson = ({ name }: Pick<SourceFile, "name">): boolean => name.endsWith(".json");
export const isVariablesFile = (name: string): boolean => /\.tfvars(\.json)?$/.test(name);

/** In the order of their names, which is that in which overrides apply. */
export function filesOf(module: ModuleFiles): SourceFile[] {
  const files: SourceFile[] = Array.isArray(module.files)
    ? [...module.files]
    : Object.entries(module).map(([name, text]) => ({ name, text }));
  const stranger = files.find(({ text }) => typeof text !== "string");
  if (stranger) throw refusal(`The content of ${stranger.name} must be a string.`);
  const [first, ...others] = files.filter(({ name }) => isConfigurationFile(name));
  const outsider = first && others.find(({ name }) => folderOf(name) !== folderOf(first.name));
  if (outsider) throw refusal(`A module is one folder, but ${first.name} and ${outsider.name} are in two.`);
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** What could not be read may hold a declaration or a reference, so no edit is safe. */
export function refuseSyntaxErrors(files: readonly SourceFile[]): void {
  const read = files.filter(({ name }) => isConfigurationFile(name) || isVariablesFile(name));
  const errors = read.flatMap((file) => parseOnce(file).diagnostics);
  if (errors.length > 0) throw new DiagnosticError(errors);
}

/** Adds top-level text at the end of a file, after a blank line. */
export function appended(text: string, block: string, ending: string): string {
  if (text.trim() === "") return block + ending;
  return (/\n[ \t]*\r?\n$/.test(text) ? "" : text.endsWith("\n") ? ending : ending + ending) + block + ending;
}
