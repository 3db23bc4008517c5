import { inputFlags, variableFlags } from "../arguments/common-flags.ts";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { copyRootModule, installModules } from "../installation/install-modules.ts";
import { installPlugins } from "../installation/install-providers.ts";
import { requiredPlugins } from "../installation/requirements.ts";
import { openBackend } from "../project/backend.ts";
import { readBackendRecord } from "../project/backend-record.ts";
import { loadProject } from "../project/configuration.ts";
import { backendFlags, initialiseBackend } from "../project/initialise-backend.ts";
import { readState } from "../project/state.ts";

const initFlags = {
  upgrade: flag.switch("Choose the newest allowed versions, whatever is locked or installed."),
  "plugin-dir": flag.list("DIR", "Look for providers only in this folder. May be repeated."),
  lockfile: flag.text("MODE", "With readonly, check the lock file but never change it."),
  get: flag.switch("Install no modules, and use those installed before.", true),
  "from-module": flag.text("SOURCE", "First copy this module into the directory, which must be empty."),
  backend: flag.switch("Leave the backend as it was set up before.", true),
  ...backendFlags,
  json: flag.switch("Print a stream of JSON events."),
  ...inputFlags,
  ...variableFlags,
};

/** The codes are those that tools look for in the JSON stream. */
const MESSAGES = {
  output_init_empty_message: "Terrace initialized in an empty directory! Add .tf files here, and run init again.",
  initializing_modules_message: "Initializing modules...",
  upgrading_modules_message: "Upgrading modules...",
  initializing_backend_message: "Initializing the backend...",
  initializing_provider_plugin_from_config_message: "Initializing provider plugins...",
  lock_info:
    "\nThe chosen providers are recorded in .terraform.lock.hcl. Commit it, so that later runs choose the same.",
  dependencies_lock_changes_info: "\n.terraform.lock.hcl has changed. Review it, and commit it if the change is meant.",
  output_init_success_message: "\nTerrace has been successfully initialized!",
  output_init_success_cli_message:
    'Run "terrace plan" next, and init again after changing modules, providers or the backend.',
};

function announce({ view }: Context, code: keyof typeof MESSAGES, paint = (text: string) => text): void {
  view.say(paint(MESSAGES[code]), { message_code: code, type: "init_output" });
}

function checkFlags(flags: FlagValues<typeof initFlags>): void {
  if (flags.lockfile && flags.lockfile !== "readonly") throw usageError('The only mode for -lockfile is "readonly".');
  if (flags.lockfile && flags.upgrade) throw usageError("Use -upgrade or -lockfile=readonly, not both.");
}

export const init = defineCommand({
  description: "Installs modules and providers, and sets up the backend. It is safe to run again.",
  flags: initFlags,
  streamsJson: true,

  async run(context, flags) {
    checkFlags(flags);
    const { upgrade } = flags;
    const { bold, green } = context.view.paint;
    const template = flags["from-module"];
    if (template) await copyRootModule(context, template);
    const onFirstCall = () =>
      announce(context, upgrade ? "upgrading_modules_message" : "initializing_modules_message", bold);
    const project = await (flags.get
      ? installModules(context, { upgrade, onFirstCall, isCopy: !!template })
      : loadProject(context));
    if (project.tree.module.files.length === 0) {
      announce(context, "output_init_empty_message");
      return 0;
    }

    if (flags.backend) announce(context, "initializing_backend_message", bold);
    const backend = await (flags.backend
      ? initialiseBackend(context, project, flags)
      : openBackend(readBackendRecord(context)));
    const { state } = await readState(context, backend.store(project.workspace));

    announce(context, "initializing_provider_plugin_from_config_message", bold);
    const lockFile = await installPlugins(context, requiredPlugins(project.tree, state), {
      upgrade,
      pluginDirectories: flags["plugin-dir"],
      keepLockFile: flags.lockfile === "readonly",
    });
    if (lockFile) announce(context, lockFile === "created" ? "lock_info" : "dependencies_lock_changes_info");
    announce(context, "output_init_success_message", (text) => bold(green(text)));
    announce(context, "output_init_success_cli_message");
    return 0;
  },
});
