import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { DEFAULT_HOST, type ProviderAddress, twinProvider } from "@terrace/addrs";
import type { Environment } from "../cache.ts";
import type { CliConfig, InstallationMethod } from "./cli-config.ts";
import { filesystemMirror, mirroredPackages, type ProviderSource, unsupportedSource } from "./sources.ts";

/** The sources that may supply a provider, in the order to try them. */
export type SourcesFor = (address: ProviderAddress) => readonly ProviderSource[];

/** A pattern is `[host/]namespace/type`, where `*` is any. */
function matches(pattern: string, address: ProviderAddress): boolean {
  const parts = pattern.toLowerCase().split("/");
  const wanted = parts.length === 2 ? [DEFAULT_HOST, ...parts] : parts;
  return address.split("/").every((part, at) => wanted[at] === "*" || wanted[at] === part);
}

const applies = ({ include, exclude }: InstallationMethod, address: ProviderAddress): boolean =>
  (include.length === 0 || include.some((pattern) => matches(pattern, address))) &&
  !exclude.some((pattern) => matches(pattern, address));

const registry = (): ProviderSource => unsupportedSource("its registry (direct)");

function sourceOf({ kind, location }: InstallationMethod): ProviderSource {
  if (kind === "filesystem_mirror") return filesystemMirror(location);
  return kind === "direct" ? registry() : unsupportedSource(`a ${kind}`);
}

/** The folders that act as mirrors when the CLI configuration names no methods. */
function impliedMirrors(environment: Environment): string[] {
  const { HOME, APPDATA = "", XDG_DATA_HOME, XDG_DATA_DIRS } = environment;
  const home = HOME || homedir();
  const local = join("terraform.d", "plugins");
  if (process.platform === "win32") return [local, join(APPDATA, local), join(APPDATA, "HashiCorp/Terraform/plugins")];
  const shared =
    process.platform === "darwin"
      ? [home, "/"].map((root) => join(root, "Library/Application Support/io.terraform"))
      : [
          XDG_DATA_HOME || join(home, ".local/share"),
          ...(XDG_DATA_DIRS || "/usr/local/share:/usr/share").split(delimiter),
        ].map((root) => join(root, "terraform"));
  return [local, ...[join(home, ".terraform.d"), ...shared].map((root) => join(root, "plugins"))];
}

/** Where providers come from: `-plugin-dir` if given, else `provider_installation`, else the usual folders and registries. */
export function providerSources(options: {
  readonly config: CliConfig;
  readonly pluginDirectories?: readonly string[] | undefined;
  readonly environment: Environment;
}): SourcesFor {
  const { config, pluginDirectories = [], environment } = options;
  const { methods } = config;
  if (pluginDirectories.length > 0) return () => pluginDirectories.map(filesystemMirror);
  if (methods) return (address) => methods.filter((method) => applies(method, address)).map(sourceOf);
  return (address) => {
    const holding = (name: ProviderAddress | undefined): string[] =>
      impliedMirrors(environment).filter((root) => name && mirroredPackages(root, name).size > 0);
    const roots = holding(address);
    // A provider that is kept locally is never looked for in a registry.
    return roots.length > 0 || holding(twinProvider(address)).length > 0 ? roots.map(filesystemMirror) : [registry()];
  };
}
