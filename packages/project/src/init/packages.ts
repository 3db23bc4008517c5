import { displayProvider, parseProviderAddress, twinProvider } from "@terrace/addrs";
import { openNetwork } from "@terrace/download";
import {
  addToMirror,
  currentPlatform,
  filesystemMirror,
  LOCK_FILE,
  lockProviders,
  networkMirror,
  originRegistry,
  type PlatformOptions,
  type ProviderSource,
  type Requirements,
  readLockFile,
  sameLocks,
  writeLockFile,
} from "@terrace/providers/node";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import { requiredPlugins } from "../providers/requirements.ts";
import { loadSuite } from "../testing/suite.ts";
import { watchDownloads } from "./downloads.ts";
import { signedBy } from "./install-providers.ts";

/** Fetches and checks each provider's package for each platform, and gives the locks with their hashes added. */
async function fetchPackages(session: Session, source: ProviderSource, options: Omit<PlatformOptions, "sources">) {
  const { locks, diagnostics } = await lockProviders({
    ...options,
    ...session.surroundings,
    platforms: options.platforms.length > 0 ? [...new Set(options.platforms)] : [currentPlatform()],
    sources: () => [source],
    watchTransfer: watchDownloads(session),
    onPackage(fetched) {
      const { address, version, platform, found } = fetched;
      options.onPackage?.(fetched);
      const message = `- Retrieved ${displayProvider(address)} ${version} for ${platform} (${signedBy(found.signer)})`;
      session.emit({ type: "log", message });
    },
  });
  stopOnErrors(diagnostics);
  return locks;
}

function onlyNamed(required: Requirements, names: readonly string[]): Requirements {
  if (names.length === 0) return required;
  return new Map(
    names.map((name) => {
      const address = parseProviderAddress(name);
      const entry = [...required].find(([other]) => other === address || other === twinProvider(address));
      if (entry) return entry;
      throw failure("Invalid provider argument", `The configuration does not need ${displayProvider(address)}.`);
    }),
  );
}

/** Adds the hashes of some platforms to the lock file, from a mirror's `folder` or `url`, or else from the registries. */
export async function lock(
  session: Session,
  {
    testDirectory,
    names,
    platforms,
    folder,
    url,
  }: Record<"names" | "platforms", readonly string[]> & Record<"folder" | "url" | "testDirectory", string | undefined>,
): Promise<{ file: string; hasChanged: boolean }> {
  const { workingDirectory } = session.surroundings;
  const network = openNetwork(session.surroundings);
  const remote = url ? networkMirror(url, network) : originRegistry(network);
  const { whole } = await loadSuite(session, await readConfiguration(session), testDirectory);
  const requirements = onlyNamed(requiredPlugins(whole), names);
  const locks = readLockFile(LOCK_FILE, { workingDirectory });
  const source = folder ? filesystemMirror(folder, { workingDirectory }) : remote;
  const after = await fetchPackages(session, source, { requirements, locks, platforms });
  const hasChanged = !sameLocks(locks, after);
  if (hasChanged) writeLockFile(LOCK_FILE, after, { workingDirectory });
  return { file: LOCK_FILE, hasChanged };
}

/** Downloads the providers into a folder that can serve as a mirror. */
export async function mirror(
  session: Session,
  { directory, platforms, keepsToLocks }: { directory: string; platforms: readonly string[]; keepsToLocks: boolean },
): Promise<object> {
  const { workingDirectory } = session.surroundings;
  const requirements = requiredPlugins((await readConfiguration(session)).tree);
  const locks = keepsToLocks ? readLockFile(LOCK_FILE, { workingDirectory }) : new Map();
  await fetchPackages(session, originRegistry(openNetwork(session.surroundings)), {
    requirements,
    locks,
    platforms,
    onPackage: (fetched) => addToMirror(directory, fetched, locks, { workingDirectory }),
  });
  return {};
}
