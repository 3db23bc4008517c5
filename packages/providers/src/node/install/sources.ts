import { join, resolve } from "node:path";
import {
  displayProvider,
  formatVersion,
  type ProviderAddress,
  parseVersion,
  providerParts,
  type Version,
} from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { currentPlatform, namesIn, unpackedPath } from "./layout.ts";

/** A provider's package for this platform, on the local disk. */
export interface ProviderPackage {
  readonly kind: "directory" | "archive";
  readonly path: string;
  /** Hashes that the source vouches for, such as those of other platforms. They join the lock. */
  readonly hashes?: readonly string[] | undefined;
}

/** A place that providers come from. Both methods may reject with `DiagnosticError`. */
export interface ProviderSource {
  /** How messages name it. */
  readonly name: string;
  versions(address: ProviderAddress): Promise<Version[]>;
  /** Nothing if it has no such package. */
  fetch(address: ProviderAddress, version: Version): Promise<ProviderPackage | undefined>;
}

/** The packages of a provider in a mirror's folder, by version. An unpacked one wins over a zip. */
export function mirroredPackages(root: string, address: ProviderAddress): Map<string, ProviderPackage> {
  const prefix = `terraform-provider-${providerParts(address).type}_`;
  const suffix = `_${currentPlatform()}.zip`;
  const packages = new Map<string, ProviderPackage>();
  for (const name of namesIn(join(root, address))) {
    const isArchive = name.startsWith(prefix) && name.endsWith(suffix);
    const version = parseVersion(isArchive ? name.slice(prefix.length, -suffix.length) : name);
    if (!version) continue;
    const [key, unpacked] = [formatVersion(version), unpackedPath(resolve(root), address, name)];
    if (isArchive && !packages.has(key)) packages.set(key, { kind: "archive", path: resolve(root, address, name) });
    if (!isArchive && namesIn(unpacked).length > 0) packages.set(key, { kind: "directory", path: unpacked });
  }
  return packages;
}

/** A folder of packages, packed or unpacked. */
export const filesystemMirror = (root: string): ProviderSource => ({
  name: root,
  versions: async (address) => [...mirroredPackages(root, address).keys()].flatMap((text) => parseVersion(text) ?? []),
  fetch: async (address, version) => mirroredPackages(root, address).get(formatVersion(version)),
});

/** Stands for a way of installing that Terrace lacks. It refuses only when a provider would have to come from it. */
export function unsupportedSource(name: string): ProviderSource {
  async function refuse(address: ProviderAddress): Promise<never> {
    const detail = `${displayProvider(address)} would be looked for in ${name}, but Terrace installs providers only from folders. Use a filesystem_mirror or -plugin-dir, or let "terraform init" or "tofu init" download it.`;
    throw new DiagnosticError(error("Unsupported provider installation method", detail));
  }
  return { name, versions: refuse, fetch: refuse };
}
