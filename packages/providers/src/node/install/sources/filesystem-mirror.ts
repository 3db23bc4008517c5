import { join, resolve } from "node:path";
import { formatVersion, type ProviderAddress, parseVersion, providerParts } from "@terrace/addrs";
import { type DirectoryOption, workingDirectoryOf } from "../directory-option.ts";
import { currentPlatform, namesIn, unpackedPath } from "../layout.ts";
import type { ProviderPackage, ProviderSource } from "./source.ts";

/** The packages of a provider in a mirror's folder, by version. An unpacked one wins over a zip. */
export function mirroredPackages(
  root: string,
  address: ProviderAddress,
  platform = currentPlatform(),
): Map<string, ProviderPackage> {
  const prefix = `terraform-provider-${providerParts(address).type}_`;
  const suffix = `_${platform}.zip`;
  const packages = new Map<string, ProviderPackage>();
  for (const name of namesIn(join(root, address))) {
    const isArchive = name.startsWith(prefix) && name.endsWith(suffix);
    const version = parseVersion(isArchive ? name.slice(prefix.length, -suffix.length) : name);
    if (!version) continue;
    const [key, unpacked] = [formatVersion(version), unpackedPath(root, address, name, platform)];
    if (isArchive && !packages.has(key)) packages.set(key, { kind: "archive", path: join(root, address, name) });
    if (!isArchive && namesIn(unpacked).length > 0) packages.set(key, { kind: "directory", path: unpacked });
  }
  return packages;
}

/** A folder of packages, packed or unpacked. One that does not exist offers nothing. */
export function filesystemMirror(root: string, options: DirectoryOption = {}): ProviderSource {
  const folder = resolve(workingDirectoryOf(options, "filesystemMirror"), root);
  return {
    name: root,
    versions: async (address, platform) =>
      [...mirroredPackages(folder, address, platform).keys()].flatMap((text) => parseVersion(text) ?? []),
    fetch: async ({ address, version, platform }) =>
      mirroredPackages(folder, address, platform).get(formatVersion(version)),
  };
}
