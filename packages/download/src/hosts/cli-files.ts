import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Diagnostic, DiagnosticError, error, messageOf, placeOf, warning } from "@terrace/diagnostics";
import { type Body, parse } from "@terrace/parser";
import type { Environment } from "../environment.ts";

const isWindows = (): boolean => process.platform === "win32";
const homeOf = (environment: Environment): string =>
  (isWindows() ? environment.APPDATA : environment.HOME) || homedir();

/** Where Terraform keeps the user's settings and plugins: `~/.terraform.d`. */
export const userDirectory = (environment: Environment): string =>
  join(homeOf(environment), isWindows() ? "terraform.d" : ".terraform.d");

export function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory).sort();
  } catch {
    return [];
  }
}

function configFiles(environment: Environment): string[] {
  const named = environment.TF_CLI_CONFIG_FILE || environment.TERRAFORM_CONFIG;
  if (named) return [named];
  const names = isWindows() ? ["terraform.rc", "tofu.rc"] : [".terraformrc", ".tofurc"];
  const directory = userDirectory(environment);
  const extras = namesIn(directory).filter((name) => /\.tfrc(\.json)?$/.test(name));
  const main = names.map((name) => join(homeOf(environment), name)).filter((path) => existsSync(path));
  return [...main.slice(0, 1), ...extras.map((name) => join(directory, name))];
}

function parseConfig(text: string, path: string) {
  if (text.trimStart().startsWith("{")) return parse(text, path.replace(/(\.json)?$/, ".json"));
  // The file is in an older dialect, where these blocks have quoted names. As objects they mean the same.
  return parse(text.replace(/^(\s*(?:dev_overrides|services))\s*\{/gm, "$1 = {"), path);
}

/** Throws the faults of a CLI configuration, if any. It may hold tokens, so only a fault's title and place are shown. */
export function refuseCliFaults(problems: readonly Diagnostic[]): void {
  const withoutText = ({ summary, range }: Diagnostic): Diagnostic =>
    error("Invalid CLI configuration", `${range ? `${placeOf(range)}: ` : ""}${summary}.`);
  if (problems.length > 0) throw new DiagnosticError(problems.map(withoutText));
}

/** Parses the files of the user's CLI configuration, found where Terraform looks. Throws `DiagnosticError`. */
export function readCliFiles(environment: Environment): { bodies: Body[]; warnings: Diagnostic[] } {
  const warnings: Diagnostic[] = [];
  const files = configFiles(environment).flatMap((path) => {
    try {
      return parseConfig(readFileSync(path, "utf8"), path);
    } catch (thrown) {
      warnings.push(warning("Unable to open CLI configuration file", `${messageOf(thrown)}.`));
      return [];
    }
  });
  refuseCliFaults(files.flatMap(({ diagnostics }) => diagnostics));
  return { bodies: files.map(({ body }) => body), warnings };
}
