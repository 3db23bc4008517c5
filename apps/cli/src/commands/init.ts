import type { InitOptions, ProjectEvent } from "@terrace/project";
import { inputFlags, lockFlags, lockingOf, testDirectoryFlags, variableFlags } from "../arguments/common-flags.ts";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { drawDownloads } from "../views/downloads.ts";

const initFlags = {
  upgrade: flag.switch("Choose the newest allowed versions, whatever is locked or installed."),
  "plugin-dir": flag.list("DIR", "Look for providers only in this folder. May be repeated."),
  lockfile: flag.text("MODE", "With readonly, check the lock file but never change it."),
  get: flag.switch("Install no modules, and use those installed before.", true),
  "from-module": flag.text("SOURCE", "First copy this module into the directory, which must be empty."),
  backend: flag.switch("Leave the backend as it was set up before.", true),
  cloud: flag.switch("The same as -backend=false.", true),
  "backend-config": flag.list("FILE|KEY=VALUE", "Add to the backend block's settings. May be repeated."),
  reconfigure: flag.switch("Use the configured backend as it is, and leave the earlier one's state behind."),
  "migrate-state": flag.switch("Copy the state from the earlier backend to the configured one."),
  "force-copy": flag.switch("Copy a state without asking. Implies -migrate-state, unless there is -reconfigure."),
  ...testDirectoryFlags,
  ...lockFlags,
  json: flag.switch("Print a stream of JSON events."),
  ...inputFlags,
  ...variableFlags,
};

/** The codes are those that tools look for in the JSON stream, and scripts look for the words of success. */
const MESSAGES = {
  output_init_empty_message: "Terraform initialized in an empty directory! Add .tf files here, and run init again.",
  initializing_modules_message: "Initializing modules...",
  upgrading_modules_message: "Upgrading modules...",
  initializing_backend_message: "Initializing the backend...",
  initializing_provider_plugin_from_config_message: "Initializing provider plugins...",
  lock_info:
    "\nThe chosen providers are recorded in .terraform.lock.hcl. Commit it, so that later runs choose the same.",
  dependencies_lock_changes_info: "\n.terraform.lock.hcl has changed. Review it, and commit it if the change is meant.",
  output_init_success_message: "\nTerraform has been successfully initialized!",
  output_init_success_cli_message:
    'This is Terrace. Run "terrace plan" next, and init again after changing modules, providers or the backend.',
};

function announce({ view }: Context, code: keyof typeof MESSAGES, paint = (text: string) => text): void {
  view.say(paint(MESSAGES[code]), { message_code: code, type: "init_output" });
}

function optionsOf(flags: FlagValues<typeof initFlags>): InitOptions {
  if (flags.lockfile && flags.lockfile !== "readonly") throw usageError('The only mode for -lockfile is "readonly".');
  if (flags.lockfile && flags.upgrade) throw usageError("Use -upgrade or -lockfile=readonly, not both.");
  const copy = flags["force-copy"] ? "force-copy" : flags["migrate-state"] ? "migrate" : undefined;
  const reconfigure = flags["force-copy"] ? "reconfigure-force-copy" : "reconfigure";
  const backend = flags.backend && flags.cloud;
  if (flags["migrate-state"] && flags.reconfigure && backend)
    throw usageError("Use -migrate-state or -reconfigure, not both.");
  return {
    modules: flags.get,
    fromModule: flags["from-module"] || undefined,
    backend,
    backendChange: flags.reconfigure ? reconfigure : copy,
    upgrade: flags.upgrade,
    readonlyLockFile: flags.lockfile === "readonly",
    pluginDirectories: flags["plugin-dir"],
    testDirectory: flags["test-directory"] || undefined,
    ...lockingOf(flags),
  };
}

export const init = defineCommand({
  description: "Installs modules and providers, and sets up the backend. It is safe to run again.",
  flags: initFlags,
  streamsJson: true,

  async run(context, flags) {
    const { bold, green } = context.view.paint;
    const steps = {
      modules: flags.upgrade ? "upgrading_modules_message" : "initializing_modules_message",
      backend: "initializing_backend_message",
      providers: "initializing_provider_plugin_from_config_message",
    } as const;
    const downloads = drawDownloads(context.view);
    const onEvent = (event: ProjectEvent): void =>
      event.type === "init_step" ? announce(context, steps[event.step], bold) : downloads(event);
    const { empty, lockFile } = await projectOf(context, {}, { onEvent }).init(optionsOf(flags));
    if (empty) {
      announce(context, "output_init_empty_message");
      return 0;
    }
    if (lockFile !== "unchanged")
      announce(context, lockFile === "created" ? "lock_info" : "dependencies_lock_changes_info");
    announce(context, "output_init_success_message", (text) => bold(green(text)));
    announce(context, "output_init_success_cli_message");
    return 0;
  },
});
