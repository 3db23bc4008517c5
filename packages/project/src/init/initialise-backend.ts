import { type Backend, backendKind, DEFAULT_WORKSPACE } from "@terrace/backends";
import { warning } from "@terrace/diagnostics";
import { overlayBodies } from "@terrace/parser";
import type { State } from "@terrace/state";
import { isMapping, Value } from "@terrace/values";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { Configuration } from "../configuration/load.ts";
import { valuesOf } from "../configuration/plain-values.ts";
import type { InitOptions } from "../options.ts";
import { evaluateSettings, openBackend, sameBackend, settingsText, storableSettings } from "../state/backend.ts";
import { type BackendRecord, hashOfBlock, readBackendRecord, writeBackendRecord } from "../state/backend-record.ts";
import { currentWorkspace, selectWorkspace } from "../state/selection.ts";
import { readSettingsFile, readSettingsFlag } from "./added-settings.ts";
import { migrateStates, retireStates } from "./migrate-state.ts";

/** Records the configured backend for later calls, first copying the state if it moves, and opens it. */
export async function initialiseBackend(
  session: Session,
  configuration: Configuration,
  options: InitOptions,
): Promise<Backend> {
  const reconfigure = options.backendChange?.startsWith("reconfigure");
  const previous = reconfigure ? undefined : readBackendRecord(session);
  const next = configuredRecord(session, configuration, options, previous);
  const backend = await openBackend(session, next);
  let migration: { from: Backend; copied: Map<string, State> } | undefined;
  if (!sameBackend(previous, next)) {
    if (previous && !options.backendChange) {
      throw failure(
        "Backend configuration changed",
        'Run "terrace init -migrate-state" to copy the state to the new place, or "terrace init -reconfigure" to leave it behind.',
      );
    }
    const from = await openBackend(session, previous);
    migration = { from, copied: await migrateStates(session, options, { from, to: backend }) };
  }
  const workspace = migration && !backend.hasWorkspaces ? DEFAULT_WORKSPACE : currentWorkspace(session);
  // A backend that cannot be reached is not recorded, so that the next init may correct its settings.
  if (next && next !== previous) await backend.store(workspace).read();
  const leftBehind = reconfigure && otherBackendBefore(session, next);
  writeBackendRecord(session, next);
  if (leftBehind)
    session.emit({ type: "log", message: `The state in the earlier ${leftBehind} was not copied, and stays there.` });
  if (migration && next) session.emit({ type: "log", message: `Successfully configured the backend "${next.type}"!` });
  if (workspace !== currentWorkspace(session)) selectWorkspace(session, workspace);
  if (migration && !previous) await retireStates(session, options, migration.from, migration.copied);
  return backend;
}

/** Names the recorded backend, if it is not `next`. It is never opened, as it may be gone. */
function otherBackendBefore(session: Session, next: BackendRecord | undefined): string | undefined {
  try {
    const recorded = readBackendRecord(session);
    return recorded && !sameBackend(recorded, next) ? `"${recorded.type}" backend` : undefined;
  } catch {
    // A record that cannot be read is one reason to reconfigure.
    return "backend";
  }
}

function configuredRecord(
  session: Session,
  configuration: Configuration,
  { backendConfig = {}, backendConfigFiles = [] }: InitOptions,
  previous: BackendRecord | undefined,
): BackendRecord | undefined {
  const flags = (session.frontend.flags ?? []).filter(({ name }) => name === "backend-config");
  const values = valuesOf(backendConfig, "Invalid backend configuration", (name) => `the setting "${name}"`);
  const hasAdditions = flags.length + backendConfigFiles.length + values.size > 0;
  const block = configuration.tree.module.backend;
  if (!block) {
    const detail = "-backend-config adds to a backend block, and there is none. The state is kept in this folder.";
    if (hasAdditions) session.report([warning("Missing backend configuration", detail)]);
    return undefined;
  }
  const kind = backendKind(block.type, block.range);
  const hash = hashOfBlock(block.type, evaluateSettings(session, configuration, kind, block.body));
  // Settings given to an earlier init still hold.
  if (!hasAdditions && previous?.type === block.type && previous.hash === hash) return previous;
  const body = [
    ...backendConfigFiles.map((path, at) => readSettingsFile(session, path, at)),
    // An empty one only drops the settings of an earlier init.
    ...flags.flatMap(({ text }, at) => (text ? readSettingsFlag(session, kind, text, at) : [])),
  ].reduce((base, addition) => overlayBodies(base, addition), block.body);
  const written = evaluateSettings(session, configuration, kind, body);
  const settings = Value.object(new Map([...(isMapping(written) ? written.entries : []), ...values]));
  return { type: block.type, hash, settings: settingsText(storableSettings(kind, settings)) };
}
