import { testDirectoryFlags, variableFlags } from "../../arguments/common-flags.ts";
import { flag, usageError } from "../../arguments/flags.ts";
import { type Context, defineCommand } from "../../command.ts";
import { projectOf } from "../../project.ts";
import { drawDownloads } from "../../views/downloads.ts";

const commonFlags = {
  platform: flag.list("OS_ARCH", "A platform such as darwin_arm64. May be repeated. The default is this machine's."),
  ...variableFlags,
};

function checked(platforms: readonly string[]): readonly string[] {
  const wrong = platforms.find((platform) => !/^[a-z0-9]+_[a-z0-9]+$/.test(platform));
  if (wrong !== undefined) throw usageError(`A platform looks like linux_amd64, not ${JSON.stringify(wrong)}.`);
  return platforms;
}

const downloading = (context: Context) => projectOf(context, {}, { onEvent: drawDownloads(context.view) });

export const lock = defineCommand({
  description: "It asks each provider's own registry, whatever provider_installation says, and installs nothing.",
  flags: {
    "fs-mirror": flag.text("DIR", "Take the packages from this filesystem mirror."),
    "net-mirror": flag.text("URL", "Take the packages from this network mirror."),
    ...testDirectoryFlags,
    ...commonFlags,
  },
  operands: ["[PROVIDER...]"],

  async run(context, flags, names) {
    const [folder, url] = [flags["fs-mirror"], flags["net-mirror"]];
    if (folder && url) throw usageError("Use -fs-mirror or -net-mirror, not both.");
    const platforms = checked(flags.platform);
    const { file, hasChanged } = await downloading(context).lockProviders({
      names,
      platforms,
      folder,
      url,
      testDirectory: flags["test-directory"] || undefined,
    });
    context.view.say(
      `\nSuccess! ${file} ${hasChanged ? "has changed. Review it, and commit it" : "needed no change"}.`,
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
    const platforms = checked(flags.platform);
    await downloading(context).mirrorProviders({ directory, platforms, keepsToLocks: flags["lock-file"] });
    return 0;
  },
});
