import { LANGUAGE_VERSION } from "@terrace/addrs";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { TERRACE_VERSION } from "../version.ts";

const GO_NAMES: Record<string, string> = { x64: "amd64", ia32: "386", win32: "windows", sunos: "solaris" };

export const version = defineCommand({
  flags: { json: flag.switch("Print the versions as JSON.") },

  async run({ view }, flags) {
    const platform = [process.platform, process.arch].map((name) => GO_NAMES[name] ?? name).join("_");
    const providers: [string, string][] = [];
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
    view.say(`Terrace v${TERRACE_VERSION}, for the language of Terraform v${LANGUAGE_VERSION}\non ${platform}`);
    for (const [address, selected] of providers) view.say(`+ provider ${address} v${selected}`);
    return 0;
  },
});
