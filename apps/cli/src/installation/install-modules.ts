import { moduleInstaller } from "@terrace/module-installer";
import { printable } from "@terrace/render/style";
import type { Context } from "../command.ts";
import { loadProject, type Project } from "../project/configuration.ts";
import { readDirectory } from "./modules.ts";

/** Loads the configuration, installing each module as its source becomes known. */
export async function installModules(
  context: Context,
  options: { readonly upgrade: boolean; onFirstCall?(): void },
): Promise<Project> {
  const installer = moduleInstaller({
    dataDirectory: context.dataDirectory,
    upgrade: options.upgrade,
    onInstalled: (path, { directory }) => context.view.say(printable(`- ${path.join(".")} in ${directory}`)),
  });
  let calls = 0;
  try {
    return await loadProject(context, {
      readDirectory,
      locate(request) {
        if (calls++ === 0) options.onFirstCall?.();
        return installer.locate(request);
      },
    });
  } finally {
    installer.save();
  }
}
