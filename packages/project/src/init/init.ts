import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import type { InitOptions } from "../options.ts";
import { requiredPlugins } from "../providers/requirements.ts";
import type { InitResult, Outcome } from "../results.ts";
import { openBackend } from "../state/backend.ts";
import { readBackendRecord } from "../state/backend-record.ts";
import { currentWorkspace } from "../state/selection.ts";
import { readState } from "../state/store.ts";
import { loadSuite } from "../testing/suite.ts";
import { initialiseBackend } from "./initialise-backend.ts";
import { copyRootModule, installModules } from "./install-modules.ts";
import { installPlugins } from "./install-providers.ts";
import { pluginsForQueries } from "./query-providers.ts";

/** Modules come first, as they say which providers are needed, and then the backend, as its state may name more. */
export async function init(session: Session, options: InitOptions): Promise<Omit<InitResult, keyof Outcome>> {
  const {
    modules = true,
    backend: setsBackend = true,
    upgrade = false,
    readonlyLockFile = false,
    fromModule,
    testDirectory,
  } = options;
  if (upgrade && readonlyLockFile)
    throw failure("Invalid argument", 'The options "upgrade" and "readonlyLockFile" of init do not go together.');
  function begin(step: "modules" | "backend" | "providers"): void {
    session.stopIfInterrupted();
    session.emit({ type: "init_step", step });
  }

  if (fromModule) await copyRootModule(session, fromModule);
  const { configuration, whole } = await (modules
    ? installModules(session, { upgrade, onFirstCall: () => begin("modules"), isCopy: !!fromModule, testDirectory })
    : loadSuite(session, await readConfiguration(session), testDirectory));
  const forQueries = await pluginsForQueries(session, configuration.tree, readonlyLockFile);
  if (configuration.tree.module.files.length === 0 && whole.children.size === 0 && forQueries.size === 0)
    return { empty: true, lockFile: "unchanged" };

  if (setsBackend) begin("backend");
  const backend = await (setsBackend
    ? initialiseBackend(session, configuration, options)
    : openBackend(session, readBackendRecord(session)));
  const { state } = await readState(session, backend.store(currentWorkspace(session)));

  begin("providers");
  const lockFile = await installPlugins(session, new Map([...forQueries, ...requiredPlugins(whole, state)]), {
    upgrade,
    pluginDirectories: options.pluginDirectories ?? [],
    keepLockFile: readonlyLockFile,
  });
  return { empty: false, lockFile };
}
