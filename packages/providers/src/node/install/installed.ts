import { join, resolve } from "node:path";
import { displayProvider, type ProviderAddress, twinProvider } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { relativeMessage } from "@terrace/system";
import type { Cache } from "../cache.ts";
import type { Executable } from "../plugin/processes.ts";
import { executableIn, unpackedPath } from "./layout.ts";
import { LOCK_FILE, type Lock, type Locks } from "./lock-file.ts";
import { hashPackage } from "./package-hash.ts";

/** A package in the data directory, under the address that it is locked by. */
export interface InstalledPackage {
  readonly address: ProviderAddress;
  readonly lock: Lock;
  readonly directory: string;
  readonly executable: string;
}

/**
 * The locks that can serve a provider: its own, then that of the same name on the other public registry, which is how
 * a folder from `tofu init` works. Beside a lock of its own, the other counts only for the same version.
 */
export function locksFor(locks: Locks, address: ProviderAddress): [ProviderAddress, Lock][] {
  const found = [address, twinProvider(address) ?? ""].flatMap((name): [ProviderAddress, Lock][] => {
    const lock = locks.get(name);
    return lock ? [[name, lock]] : [];
  });
  return found.filter(([, { version }]) => version === found[0]?.[1].version);
}

/** Where providers are installed. */
export interface Folders {
  readonly workingDirectory: string;
  readonly dataDirectory: string;
}

export const providersDirectory = ({ workingDirectory, dataDirectory }: Folders): string =>
  resolve(workingDirectory, dataDirectory, "providers");

export const installedPath = (folders: Folders, address: ProviderAddress, version: string): string =>
  unpackedPath(providersDirectory(folders), address, version);

export const allowsHash = ({ hashes }: Pick<Lock, "hashes">, ...actual: string[]): boolean =>
  hashes.length === 0 || actual.some((hash) => hashes.includes(hash));

const notInstalled = (address: ProviderAddress, fault: string): DiagnosticError =>
  new DiagnosticError(
    error(
      "Required plugins are not installed",
      `The provider ${displayProvider(address)} ${fault}. Run "terrace init".`,
    ),
  );

/** The locked packages of a provider that are in the data directory. Their hashes are not checked yet. */
const installedPackages = (folders: Folders, locks: Locks, wanted: ProviderAddress): InstalledPackage[] =>
  locksFor(locks, wanted).flatMap(([address, lock]) => {
    const directory = installedPath(folders, address, lock.version);
    const executable = executableIn(directory, address);
    return executable ? { address, lock, directory, executable } : [];
  });

/** Throws `DiagnosticError` if there is none. */
export function findInstalled(folders: Folders, locks: Locks, address: ProviderAddress): InstalledPackage {
  const [installed] = installedPackages(folders, locks, address);
  if (installed) return installed;
  const version = locksFor(locks, address)[0]?.[1].version;
  throw notInstalled(address, version ? `${version} is not in ${folders.dataDirectory}` : `is not in ${LOCK_FILE}`);
}

/** Throws `DiagnosticError` unless the package matches its lock. */
export function verifiedExecutable(
  { address, lock, directory, executable }: InstalledPackage,
  { workingDirectory, dataDirectory }: Folders,
  cache: Cache,
): Executable {
  let hash: string;
  try {
    hash = hashPackage(directory, cache);
  } catch (thrown) {
    throw notInstalled(address, `cannot be read: ${relativeMessage(thrown, workingDirectory)}`);
  }
  if (!allowsHash(lock, hash)) {
    const shown = unpackedPath(join(dataDirectory, "providers"), address, lock.version);
    throw notInstalled(address, `${lock.version} in ${shown} matches none of the checksums in ${LOCK_FILE}`);
  }
  return { path: join(directory, executable), cacheKey: `${hash} ${executable}` };
}
