import { delimiter, join, resolve } from "node:path";
import { DEFAULT_HOST, displayProvider, OPENTOFU_HOST, type ProviderAddress, twinProvider } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type Network, openNetwork } from "@terrace/download";
import { homeOf, type Surroundings, type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import type { CliConfig, InstallationMethod } from "../cli-config.ts";
import { filesystemMirror, mirroredPackages } from "./filesystem-mirror.ts";
import { networkMirror } from "./network-mirror.ts";
import { originRegistry } from "./registry.ts";
import type { ProviderSource, SourcesFor } from "./source.ts";

/** A pattern is `[host/]namespace/type`, where `*` is any. With no host it means either public registry. */
function matches(pattern: string, address: ProviderAddress): boolean {
  const parts = pattern.toLowerCase().split("/");
  const patterns = parts.length === 2 ? [DEFAULT_HOST, OPENTOFU_HOST].map((host) => [host, ...parts]) : [parts];
  return patterns.some((wanted) => address.split("/").every((part, at) => wanted[at] === "*" || wanted[at] === part));
}

/** A provider that is kept from its registry must not come from there under its other name. */
function applies({ kind, include, exclude }: InstallationMethod, address: ProviderAddress, wanted: ProviderAddress) {
  const names = kind === "direct" ? [address, wanted] : [address];
  const isNamed = (pattern: string) => names.some((name) => matches(pattern, name));
  return (include.length === 0 || include.some(isNamed)) && !exclude.some(isNamed);
}

/** It refuses only when a provider would have to come from it. */
function ociMirror(): ProviderSource {
  async function refuse(address: ProviderAddress): Promise<never> {
    const detail = `${displayProvider(address)} would be looked for in an oci_mirror, which Terrace does not support.`;
    throw new DiagnosticError(error("Unsupported provider installation method", detail));
  }
  return { name: "an oci_mirror", versions: refuse, fetch: ({ address }) => refuse(address) };
}

function sourceOf({ kind, location }: InstallationMethod, network: Network, workingDirectory: string): ProviderSource {
  if (kind === "filesystem_mirror") return filesystemMirror(location, { workingDirectory });
  if (kind === "network_mirror") return networkMirror(location, network);
  return kind === "direct" ? originRegistry(network) : ociMirror();
}

/** The folders that act as mirrors when the CLI configuration names no methods. */
function impliedMirrors(surroundings: Surroundings): string[] {
  const { APPDATA = "", XDG_DATA_HOME, XDG_DATA_DIRS } = surroundings.environment;
  const home = homeOf(surroundings);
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

/** What decides where providers come from. */
export interface SourceOptions extends SurroundingsOptions {
  readonly config: CliConfig;
  /** As `-plugin-dir` gives them. If there are any, nothing else is searched. */
  readonly pluginDirectories?: readonly string[] | undefined;
  /** Follows the environment and the user's CLI configuration unless given. */
  readonly network?: Network | undefined;
}

/**
 * Where providers come from: `pluginDirectories`, else `provider_installation`, else the usual folders and registries.
 * Nothing is read or contacted yet. Throws `DiagnosticError` for an unknown option.
 */
export function providerSources(options: SourceOptions): SourcesFor {
  refuseUnknownOptions(
    options,
    ["config", "pluginDirectories", "network", "workingDirectory", "environment"],
    "providerSources",
  );
  const surroundings = surroundingsOf(options);
  const { workingDirectory } = surroundings;
  const { config, pluginDirectories = [], network = openNetwork(surroundings) } = options;
  const { methods } = config;
  const mirrorAt = (root: string) => filesystemMirror(root, { workingDirectory });
  if (pluginDirectories.length > 0) return () => pluginDirectories.map(mirrorAt);
  if (methods) {
    return (address, wanted = address) =>
      methods
        .filter((method) => applies(method, address, wanted))
        .map((method) => sourceOf(method, network, workingDirectory));
  }
  return (address) => {
    const holding = (name: ProviderAddress | undefined): string[] =>
      impliedMirrors(surroundings).filter(
        (root) => name && mirroredPackages(resolve(workingDirectory, root), name).size > 0,
      );
    const roots = holding(address);
    // A provider that is kept locally is never looked for in a registry.
    return roots.length > 0 || holding(twinProvider(address)).length > 0
      ? roots.map(mirrorAt)
      : [originRegistry(network)];
  };
}
