import { existsSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGE_VERSION } from "@terrace/addrs";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { TERRACE_VERSION } from "../version.ts";

// Not `currentPlatform`, as loading the provider installer would slow this command.
const GO_NAMES: Record<string, string> = {
  x64: "amd64",
  ia32: "386",
  win32: "windows",
  sunos: "solaris",
  ppc64: "ppc64le",
};

async function lockedVersions(context: Context): Promise<[string, string][]> {
  if (!existsSync(join(context.surroundings.workingDirectory, ".terraform.lock.hcl"))) return [];
  const { projectOf } = await import("../project.ts");
  try {
    return (await projectOf(context).lockedVersions()).versions;
  } catch {
    // The version is what one asks for when things are broken. Other commands report the lock file.
    return [];
  }
}

export const version = defineCommand({
  flags: { json: flag.switch("Print the versions as JSON.") },

  async run(context, flags) {
    const { view } = context;
    const platform = [process.platform, process.arch].map((name) => GO_NAMES[name] ?? name).join("_");
    const providers = await lockedVersions(context);
    if (flags.json) {
      const document = {
        terraform_version: LANGUAGE_VERSION,
        terrace_version: TERRACE_VERSION,
        platform,
        provider_selections: Object.fromEntries(providers),
        terraform_outdated: false,
      };
      view.say(JSON.stringify(document, undefined, 2));
      return 0;
    }
    // Wrappers refuse any other first line.
    view.say(`Terraform v${LANGUAGE_VERSION}`);
    view.say(`compatible: this is Terrace v${TERRACE_VERSION}, an independent engine\non ${platform}`);
    for (const [address, selected] of providers) view.say(`+ provider ${address} v${selected}`);
    return 0;
  },
});
