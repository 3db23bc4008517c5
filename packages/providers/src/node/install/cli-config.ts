import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ProviderAddress, parseProviderAddress } from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, error, messageOf, placeOf, warning } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { type Block, type Body, parse, readBody, splitBody } from "@terrace/parser";
import { isMapping } from "@terrace/values";
import type { Environment } from "../cache.ts";
import { namesIn } from "./layout.ts";
import { listArgument, textArgument } from "./literals.ts";

/** Each method, and the argument that says where it looks. */
const METHODS = {
  direct: [],
  filesystem_mirror: ["path"],
  network_mirror: ["url"],
  oci_mirror: ["repository_template"],
} as const;

/** One block inside `provider_installation`. */
export interface InstallationMethod {
  readonly kind: keyof typeof METHODS;
  /** A path or a URL; empty for `direct`. */
  readonly location: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

/** What `.terraformrc` says about providers. */
export interface CliConfig {
  /** Absent if there is no `provider_installation` block. */
  readonly methods?: readonly InstallationMethod[] | undefined;
  /** The providers that `dev_overrides` names. */
  readonly overridden: readonly ProviderAddress[];
  readonly usesPluginCache: boolean;
  readonly warnings: readonly Diagnostic[];
}

function configFiles(environment: Environment): string[] {
  const named = environment.TF_CLI_CONFIG_FILE || environment.TERRAFORM_CONFIG;
  if (named) return [named];
  const isWindows = process.platform === "win32";
  const home = (isWindows ? environment.APPDATA : environment.HOME) || homedir();
  const names = isWindows ? ["terraform.rc", "tofu.rc"] : [".terraformrc", ".tofurc"];
  const directory = join(home, isWindows ? "terraform.d" : ".terraform.d");
  const extras = namesIn(directory).filter((name) => /\.tfrc(\.json)?$/.test(name));
  const main = names.map((name) => join(home, name)).filter((path) => existsSync(path));
  return [...main.slice(0, 1), ...extras.map((name) => join(directory, name))];
}

function readMethod({ type, body }: Block, problems: Diagnostic[]): InstallationMethod {
  const kind = type as InstallationMethod["kind"];
  const { attributes, diagnostics } = readBody(body, { required: METHODS[kind], attributes: ["include", "exclude"] });
  problems.push(...diagnostics);
  const [include = [], exclude = []] = ["include", "exclude"].map((name) => {
    const patterns = listArgument(attributes.get(name), problems);
    if (!patterns.every((pattern) => /^([^/]+\/){1,2}[^/]+$/.test(pattern))) {
      problems.push(error("A pattern must look like hashicorp/* or example.com/*/*", "", attributes.get(name)));
    }
    return patterns;
  });
  const location = textArgument(attributes.get(METHODS[kind][0] ?? ""), problems) ?? "";
  return { kind, location, include, exclude };
}

function readInstallation(body: Body, problems: Diagnostic[]): Pick<CliConfig, "methods" | "overridden"> {
  const blocks = Object.fromEntries(Object.keys(METHODS).map((kind) => [kind, []]));
  const content = readBody(body, { attributes: ["dev_overrides"], blocks });
  problems.push(...content.diagnostics);
  const overrides = content.attributes.get("dev_overrides");
  const paths = overrides && evaluateExpression(overrides.expression).value;
  if (paths && !isMapping(paths)) problems.push(error("dev_overrides must map providers to paths", "", overrides));
  return {
    methods: content.blocks.map((block) => readMethod(block, problems)),
    overridden: paths && isMapping(paths) ? Array.from(paths.entries.keys(), parseProviderAddress) : [],
  };
}

/** The file may hold tokens, so its text is never quoted: only a fault's title and place are. */
const withoutText = ({ summary, range }: Diagnostic): Diagnostic =>
  error("Invalid CLI configuration", `${range ? `${placeOf(range)}: ` : ""}${summary}.`);

function parseConfig(text: string, path: string) {
  if (text.trimStart().startsWith("{")) return parse(text, path.replace(/(\.json)?$/, ".json"));
  // The file is in an older dialect, where this block has quoted names. As an object it means the same.
  return parse(text.replace(/^(\s*dev_overrides)\s*\{/m, "$1 = {"), path);
}

/** Reads the user's CLI configuration from where Terraform does. Throws `DiagnosticError`. */
export function readCliConfig(environment: Environment): CliConfig {
  const [problems, warnings, blocks]: [Diagnostic[], Diagnostic[], Block[]] = [[], [], []];
  let usesPluginCache = !!environment.TF_PLUGIN_CACHE_DIR;
  for (const path of configFiles(environment)) {
    let text: string;
    try {
      text = readFileSync(path, "utf8");
    } catch (thrown) {
      warnings.push(warning("Unable to open CLI configuration file", `${messageOf(thrown)}.`));
      continue;
    }
    const parsed = parseConfig(text, path);
    const content = splitBody(parsed.body, { attributes: ["plugin_cache_dir"], blocks: { provider_installation: [] } });
    problems.push(...parsed.diagnostics, ...content.diagnostics);
    blocks.push(...content.blocks);
    usesPluginCache ||= content.attributes.has("plugin_cache_dir");
  }
  const [first, second] = blocks;
  if (second) problems.push(error("Only one provider_installation block is allowed", "", second.header));
  const installation = first ? readInstallation(first.body, problems) : { overridden: [] };
  if (problems.length > 0) throw new DiagnosticError(problems.map(withoutText));
  return { ...installation, usesPluginCache, warnings };
}
