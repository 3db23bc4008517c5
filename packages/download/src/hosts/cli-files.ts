import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, DiagnosticError, error, placeOf, type Range, warning } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { evaluateExpression } from "@terrace/evaluator";
import { type Body, parse, readAttributes, splitBody } from "@terrace/parser";
import { type Environment, homeOf, pathIn, relativeMessage, type Surroundings, surroundingsOf } from "@terrace/system";
import { Value } from "@terrace/values";

const isWindows = (): boolean => process.platform === "win32";
const settingsHome = (surroundings: Surroundings): string => {
  const { APPDATA } = surroundings.environment;
  return isWindows() && APPDATA ? pathIn(surroundings.workingDirectory, APPDATA) : homeOf(surroundings);
};

/** The parsed files of the user's CLI configuration, and a warning for each that could not be opened. */
export interface CliFiles {
  readonly bodies: Body[];
  readonly warnings: Diagnostic[];
}

/** Where Terraform keeps the user's settings and plugins: `~/.terraform.d`. */
export const userDirectory = (surroundings: Surroundings): string =>
  join(settingsHome(surroundings), isWindows() ? "terraform.d" : ".terraform.d");

export function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory).sort();
  } catch {
    return [];
  }
}

function configFiles(surroundings: Surroundings): string[] {
  const { environment } = surroundings;
  const named = environment.TF_CLI_CONFIG_FILE || environment.TERRAFORM_CONFIG;
  if (named) return [named];
  const names = isWindows() ? ["terraform.rc", "tofu.rc"] : [".terraformrc", ".tofurc"];
  const directory = userDirectory(surroundings);
  const extras = namesIn(directory).filter((name) => /\.tfrc(\.json)?$/.test(name));
  const main = names.map((name) => join(settingsHome(surroundings), name)).filter((path) => existsSync(path));
  return [...main.slice(0, 1), ...extras.map((name) => join(directory, name))];
}

function parseConfig(text: string, path: string) {
  if (text.trimStart().startsWith("{")) return parse(text, path.replace(/(\.json)?$/, ".json"));
  return parse(text, path, { quotedNames: true });
}

/** A setting that may be written `name = { … }` or `name { … }`, which mean the same in this dialect. Unknown after an error. */
export function objectSetting(
  body: Body,
  name: string,
  problems: Diagnostic[],
): { value: Value; range: Range } | undefined {
  const { attributes, blocks, diagnostics } = splitBody(body, { attributes: [name], blocks: { [name]: [] } });
  problems.push(...diagnostics);
  const [attribute, block] = [attributes.get(name), blocks[0]];
  for (const { header } of blocks.slice(attribute ? 0 : 1))
    problems.push(error(`"${name}" is given twice`, "", header));
  if (attribute) return { value: evaluateExpression(attribute.expression).value, range: attribute };
  if (!block) return undefined;
  const content = readAttributes(block.body);
  problems.push(...content.diagnostics);
  const entries = Array.from(
    content.attributes,
    ([key, entry]) => [key, evaluateExpression(entry.expression).value] as const,
  );
  return { value: Value.object(entries), range: block.header };
}

/**
 * Throws the faults of a CLI configuration as a `DiagnosticError`, if there are any. It may hold tokens, so only a fault's
 * title and place are shown.
 */
export function refuseCliFaults(problems: readonly Diagnostic[]): void {
  const withoutText = ({ summary, range }: Diagnostic): Diagnostic =>
    error("Invalid CLI configuration", `${range ? `${placeOf(range)}: ` : ""}${summary}.`);
  if (problems.length > 0) throw new DiagnosticError(problems.map(withoutText));
}

/**
 * Parses the files of the user's CLI configuration, found where Terraform looks. Throws `DiagnosticError` for a syntax
 * error. To read them only once, hand the result to `openNetwork` and `readCliConfig` as `cliFiles`.
 */
export function readCliFiles(
  environment: Environment,
  options: { readonly workingDirectory?: string | undefined } = {},
): CliFiles {
  refuseUnknownOptions(options, ["workingDirectory"], "readCliFiles");
  const { workingDirectory } = surroundingsOf(options);
  const warnings: Diagnostic[] = [];
  const files = configFiles({ workingDirectory, environment }).flatMap((path) => {
    try {
      return parseConfig(readFileSync(pathIn(workingDirectory, path), "utf8"), path);
    } catch (thrown) {
      warnings.push(warning("Unable to open CLI configuration file", `${relativeMessage(thrown, workingDirectory)}.`));
      return [];
    }
  });
  refuseCliFaults(files.flatMap(({ diagnostics }) => diagnostics));
  return { bodies: files.map(({ body }) => body), warnings };
}
