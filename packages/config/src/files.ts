import type { SourceFile } from "@terrace/diagnostics";
import { compareStrings } from "@terrace/values";

const EXTENSION = /\.(tf|tofu)(\.json)?$/;

const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether a file of this name is part of its directory's module. Hidden files are not. */
export const isConfigurationFile = (name: string): boolean => EXTENSION.test(name) && !baseName(name).startsWith(".");

export const isOverrideFile = (name: string): boolean => /(^|_)override$/.test(baseName(name).replace(EXTENSION, ""));

/** The files that make up a module, in the order of their names. As in OpenTofu, `a.tofu` hides `a.tf`. */
export function selectFiles(files: readonly SourceFile[]): SourceFile[] {
  const names = new Set(files.map(({ name }) => name));
  const isHidden = (name: string) => /\.tf(\.json)?$/.test(name) && names.has(name.replace(EXTENSION, ".tofu$2"));
  return files
    .filter(({ name }) => isConfigurationFile(name) && !isHidden(name))
    .sort((a, b) => compareStrings(a.name, b.name));
}

/** The root module's files of variables that are read unasked, each overriding those before it. */
export function automaticVariablesFiles(paths: readonly string[]): string[] {
  const sorted = paths.toSorted();
  const patterns = [/^terraform\.tfvars(\.json)?$/, /^[^/]*\.auto\.tfvars(\.json)?$/];
  return patterns.flatMap((pattern) => sorted.filter((path) => pattern.test(path)));
}
