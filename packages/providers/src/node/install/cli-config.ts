import { type ProviderAddress, parseProviderAddress } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type CliFiles, type Environment, readCliFiles, refuseCliFaults } from "@terrace/download";
import { objectSetting } from "@terrace/download/internal";
import { evaluateExpression } from "@terrace/evaluator";
import { type Attribute, type Block, type Body, readBody, splitBody } from "@terrace/parser";
import { isMapping, Value } from "@terrace/values";
import type { DirectoryOption } from "./directory-option.ts";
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

/** The folder where all of a user's projects share their downloads. */
export interface PluginCache {
  readonly directory: string;
  /** Uses an entry although the lock file has no checksum to hold it against. */
  readonly mayBreakLockFile?: boolean | undefined;
}

/** What `.terraformrc` says about providers. */
export interface CliConfig {
  /** Absent if there is no `provider_installation` block. */
  readonly methods?: readonly InstallationMethod[] | undefined;
  /** From `dev_overrides`: the folder whose program runs in place of an installed package. */
  readonly overrides: ReadonlyMap<ProviderAddress, string>;
  readonly pluginCache?: PluginCache | undefined;
  readonly warnings: readonly Diagnostic[];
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

function readOverrides(body: Body, problems: Diagnostic[]): Map<ProviderAddress, string> {
  const { value: paths = Value.object({}), range } = objectSetting(body, "dev_overrides", problems) ?? {};
  const overrides = new Map<ProviderAddress, string>();
  for (const [name, path] of isMapping(paths) ? paths.entries : []) {
    if (path.kind === "string") overrides.set(parseProviderAddress(name), path.value);
  }
  if (!isMapping(paths) || overrides.size < paths.entries.size) {
    problems.push(error("dev_overrides must map each provider to one path", "", range));
  }
  return overrides;
}

const OVERRIDES = { attributes: ["dev_overrides"], blocks: { dev_overrides: [] } };

function readInstallation(body: Body, problems: Diagnostic[]): Pick<CliConfig, "methods" | "overrides"> {
  const blocks = Object.fromEntries(Object.keys(METHODS).map((kind) => [kind, []]));
  const content = readBody(splitBody(body, OVERRIDES).rest, { blocks });
  problems.push(...content.diagnostics);
  return {
    methods: content.blocks.map((block) => readMethod(block, problems)),
    overrides: readOverrides(body, problems),
  };
}

const [CACHE, MAY_BREAK] = ["plugin_cache_dir", "plugin_cache_may_break_dependency_lock_file"];

function readPluginCache(settings: ReadonlyMap<string, Attribute>, environment: Environment, problems: Diagnostic[]) {
  const variable = (name: string): string => environment[name] ?? "";
  const [cache, mayBreak] = [settings.get(CACHE), settings.get(MAY_BREAK)];
  const path = textArgument(cache, problems)?.replace(/\$(?:(\w+)|\{(\w+)\})/g, (_, bare, braced) =>
    variable(bare ?? braced),
  );
  const directory = variable("TF_PLUGIN_CACHE_DIR") || path;
  const allowed = mayBreak && evaluateExpression(mayBreak.expression).value;
  const mayBreakLockFile =
    !["", "0"].includes(variable(`TF_${MAY_BREAK.toUpperCase()}`)) || (allowed?.kind === "bool" && allowed.value);
  return directory ? { directory, mayBreakLockFile } : undefined;
}

/** Where the CLI configuration comes from. */
export interface CliConfigOptions extends DirectoryOption {
  /** Gives its files, for a caller that has read them or needs them too. */
  readonly cliFiles?: (() => CliFiles) | undefined;
}

/**
 * Reads the user's CLI configuration from where Terraform does. Paths in it are given as written, for the function that
 * uses them to resolve. Throws `DiagnosticError` for a fault in it, or an unknown option.
 */
export function readCliConfig(environment: Environment, options: CliConfigOptions = {}): CliConfig {
  refuseUnknownOptions(options, ["workingDirectory", "cliFiles"], "readCliConfig");
  const { workingDirectory, cliFiles = () => readCliFiles(environment, { workingDirectory }) } = options;
  const { bodies, warnings } = cliFiles();
  const shape = { attributes: [CACHE, MAY_BREAK], blocks: { provider_installation: [] } };
  const contents = bodies.map((body) => splitBody(body, shape));
  const problems = contents.flatMap(({ diagnostics }) => diagnostics);
  for (const body of bodies) {
    const assigned = body.kind === "native" && body.attributes.find(({ name }) => name === "provider_installation");
    if (assigned) problems.push(error('provider_installation is a block, so it takes no "="', "", assigned));
  }
  const [first, second] = contents.flatMap(({ blocks }) => blocks);
  if (second) problems.push(error("Only one provider_installation block is allowed", "", second.header));
  const installation = first ? readInstallation(first.body, problems) : { overrides: new Map() };
  const settings = new Map(contents.toReversed().flatMap(({ attributes }) => [...attributes]));
  const pluginCache = readPluginCache(settings, environment, problems);
  refuseCliFaults(problems);
  return { ...installation, pluginCache, warnings };
}
