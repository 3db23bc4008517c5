import { type Diagnostic, type SourceFile, warning } from "@terrace/diagnostics";
import { parseFile, readAnyBody } from "@terrace/parser";
import { compareStrings } from "@terrace/values";

const EXTENSION = /\.(tf|tofu)(\.json)?$/;

const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether a file of this name is part of its directory's module. Hidden files are not. */
export const isConfigurationFile = (name: string): boolean => EXTENSION.test(name) && !baseName(name).startsWith(".");

/** Whether a file of this name holds `list` blocks, which only a query reads. */
export const isQueryFile = (name: string): boolean =>
  /\.tfquery\.(hcl|json)$/.test(name) && !baseName(name).startsWith(".");

export const isOverrideFile = (name: string): boolean => /(^|_)override$/.test(baseName(name).replace(EXTENSION, ""));

/** How a module's files are chosen. */
export interface FileOptions {
  /** Of `x.tf` and `x.tofu`, read `x.tofu`, as OpenTofu does. By default `x.tf` is read, as in Terraform. */
  readonly preferTofuFiles?: boolean | undefined;
}

/** Whether a file is written for OpenTofu alone. */
export const isTofuFile = (name: string): boolean => /\.tofu(\.json)?$/.test(name);

/** The name of the `.tofu` file for a `.tf` file, and the other way round. */
export const twinOf = (name: string): string => name.replace(EXTENSION, isTofuFile(name) ? ".tf$2" : ".tofu$2");

/** The files that make up a module, in the order of their names, with a warning for each twin that would be missed. */
export function selectFiles(
  given: readonly SourceFile[],
  { preferTofuFiles = false }: FileOptions,
): { files: SourceFile[]; warnings: Diagnostic[] } {
  const all = given.filter(({ name }) => isConfigurationFile(name)).sort((a, b) => compareStrings(a.name, b.name));
  const names = new Set(all.map(({ name }) => name));
  const isHidden = ({ name }: SourceFile) => isTofuFile(name) !== preferTofuFiles && names.has(twinOf(name));
  return {
    files: all.filter((file) => !isHidden(file)),
    warnings: preferTofuFiles ? [] : all.filter(isHidden).filter(holdsMoreThanSettings).map(ignoredTwin),
  };
}

/** A twin usually only states OpenTofu's versions in place of Terraform's, and nothing is lost without it. */
function holdsMoreThanSettings(file: SourceFile): boolean {
  const { body, diagnostics } = parseFile(file);
  const { attributes, blocks } = readAnyBody(body, { terraform: [] });
  return diagnostics.length + attributes.size > 0 || blocks.some(({ type }) => type !== "terraform");
}

const ignoredTwin = ({ name }: SourceFile): Diagnostic =>
  warning(
    "File ignored",
    `${name} is not read, because ${twinOf(name)} is. To read the .tofu file of each such pair, as OpenTofu does, set TERRACE_PREFER_TOFU_FILES=1.`,
  );

/**
 * Those of the paths, relative to the root module, that are read unasked as files of variables. Each overrides those
 * before it.
 */
export function automaticVariablesFiles(paths: readonly string[]): string[] {
  const sorted = paths.toSorted();
  const patterns = [/^terraform\.tfvars(\.json)?$/, /^[^/]*\.auto\.tfvars(\.json)?$/];
  return patterns.flatMap((pattern) => sorted.filter((path) => pattern.test(path)));
}
