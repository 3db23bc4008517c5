import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type ProviderAddress, providerParts } from "@terrace/addrs";

const GO_NAMES: Readonly<Record<string, string>> = {
  win32: "windows",
  sunos: "solaris",
  x64: "amd64",
  ia32: "386",
  ppc64: "ppc64le",
};

/** This machine as provider packages name it, such as `linux_amd64`. */
export const currentPlatform = (): string =>
  `${GO_NAMES[process.platform] ?? process.platform}_${GO_NAMES[process.arch] ?? process.arch}`;

/** Where a mirror, or the data directory's `providers`, keeps an unpacked package. */
export const unpackedPath = (
  root: string,
  address: ProviderAddress,
  version: string,
  platform = currentPlatform(),
): string => join(root, address, version, platform);

/** The names in a directory, or none if there is no such directory. */
export function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory).sort();
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    throw thrown;
  }
}

/** The name of the provider's program in an unpacked package. */
export function executableIn(directory: string, address: ProviderAddress): string | undefined {
  const prefix = `terraform-provider-${providerParts(address).type}`;
  return namesIn(directory).find(
    (name) =>
      name.startsWith(prefix) &&
      /^($|[_.])/.test(name.slice(prefix.length)) &&
      statSync(join(directory, name), { throwIfNoEntry: false })?.isFile(),
  );
}
