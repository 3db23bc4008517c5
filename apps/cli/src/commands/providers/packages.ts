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
import { variableFlags } from "../../arguments/common-flags.ts";
import { flag, usageError } from "../../arguments/flags.ts";
import { type Context, defineCommand } from "../../command.ts";
import { failure, stopOnErrors } from "../../failure.ts";
import { signedBy } from "../../installation/install-providers.ts";
import { downloadProgress } from "../../installation/progress.ts";
import { requiredPlugins } from "../../installation/requirements.ts";
import { loadProject } from "../../project/configuration.ts";

const commonFlags = {
  platform: flag.list("OS_ARCH", "A platform such as darwin_arm64. May be repeated. The default is this machine's."),
  ...variableFlags,
};

/** Fetches and checks each provider's package for each platform, and gives the locks with their hashes added. */
async function fetchPackages({ view }: Context, source: ProviderSource, options: Omit<PlatformOptions, "sources">) {
  const wrong = options.platforms.find((platform) => !/^[a-z0-9]+_[a-z0-9]+$/.test(platform));
  if (wrong !== undefined) throw usageError(`A platform looks like linux_amd64, not ${JSON.stringify(wrong)}.`);
  const { say, watchTransfer } = downloadProgress(view);
  const { locks, diagnostics } = await lockProviders({
    ...options,
    platforms: options.platforms.length > 0 ? [...new Set(options.platforms)] : [currentPlatform()],
    sources: () => [source],
    watchTransfer,
    onPackage(fetched) {
      const { address, version, platform, found } = fetched;
      options.onPackage?.(fetched);
      say(`- Retrieved ${displayProvider(address)} ${version} for ${platform} (${signedBy(found.signer)})`);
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

export const lock = defineCommand({
  description: "It asks each provider's own registry, whatever provider_installation says, and installs nothing.",
  flags: {
    "fs-mirror": flag.text("DIR", "Take the packages from this filesystem mirror."),
    "net-mirror": flag.text("URL", "Take the packages from this network mirror."),
    ...commonFlags,
  },
  operands: ["[PROVIDER...]"],

  async run(context, flags, names) {
    const [folder, url] = [flags["fs-mirror"], flags["net-mirror"]];
    if (folder && url) throw usageError("Use -fs-mirror or -net-mirror, not both.");
    const remote = url ? networkMirror(url, openNetwork()) : originRegistry(openNetwork());
    const requirements = onlyNamed(requiredPlugins((await loadProject(context)).tree), names);
    const locks = readLockFile(LOCK_FILE);
    const source = folder ? filesystemMirror(folder) : remote;
    const after = await fetchPackages(context, source, { requirements, locks, platforms: flags.platform });
    const hasChanged = !sameLocks(locks, after);
    if (hasChanged) writeLockFile(LOCK_FILE, after);
    context.view.say(
      `\nSuccess! ${LOCK_FILE} ${hasChanged ? "has changed. Review it, and commit it" : "needed no change"}.`,
    );
    return 0;
  },
});

export const mirror = defineCommand({
  description: "The folder works as a filesystem mirror, and as a network mirror when a web server serves it.",
  flags: {
    "lock-file": flag.switch("Take the newest allowed versions, whatever is locked.", true),
    ...commonFlags,
  },
  operands: ["DIR"],

  async run(context, flags, [directory = ""]) {
    const requirements = requiredPlugins((await loadProject(context)).tree);
    const locks = flags["lock-file"] ? readLockFile(LOCK_FILE) : new Map();
    await fetchPackages(context, originRegistry(openNetwork()), {
      requirements,
      locks,
      platforms: flags.platform,
      onPackage: (fetched) => addToMirror(directory, fetched, locks),
    });
    return 0;
  },
});
