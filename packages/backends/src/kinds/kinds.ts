import { DiagnosticError, error, type Range } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type AttributeSchema, type BlockSchema, defineBlock, type NestedBlock } from "@terrace/schema";
import { type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { Type, type Value } from "@terrace/values";
import type { Backend } from "../backend.ts";
import type { Cipher } from "../cipher.ts";
import type { Remote } from "../storage.ts";
import { azurermSettings } from "./azurerm/setting-types.ts";
import { consulSettings } from "./consul/setting-types.ts";
import { gcsSettings } from "./gcs/setting-types.ts";
import { kubernetesSettings } from "./kubernetes/setting-types.ts";
import { type LocalSettings, localBackend, OPEN_OPTIONS } from "./local/backend.ts";
import { httpSettings, localSettings, pgSettings, s3Settings } from "./setting-types.ts";
import { conformSettings, Settings, type SettingTypes } from "./settings.ts";

/** Files named on the command line, which take the place of the local backend's own. */
export type StatePaths = Pick<LocalSettings, "state" | "stateOut" | "backup" | "datedBackup">;

/** The files on this machine that a backend may use, and the environment from which it takes missing settings. */
export interface OpenOptions extends StatePaths, SurroundingsOptions {
  /** Holds the journals of states that are on a server. `.terraform/journals` unless given. */
  readonly journalDirectory?: string | undefined;
  /** Encrypts the state, its backups and its journal. */
  readonly cipher?: Cipher | undefined;
}

/** What a `backend "type"` block may hold, and how its settings become a backend. */
export interface BackendKind {
  /** For evaluating the block. An object's type is left open, so that `conform` can refuse a stray name in it. */
  readonly schema: BlockSchema;
  /** Gives every setting, each of its type, from an object with some of them. Throws `DiagnosticError`. */
  conform(settings: Value): Value;
  /**
   * `settings` must be wholly known; one that is null counts as left out. Rejects with `DiagnosticError` for a setting
   * or an option that is misspelt, missing or invalid. No state is read yet.
   */
  open(settings: Value, options?: OpenOptions): Promise<Backend>;
}

type Open = (settings: Settings, options: OpenOptions) => Promise<Backend>;

const openLocal: Open = async (settings, options) =>
  localBackend({ ...options, path: settings.text("path"), workspaceDirectory: settings.text("workspace_dir") });

const withServer =
  (connect: (settings: Settings) => Promise<Remote>): Open =>
  async (settings, { state, stateOut, backup, cipher, journalDirectory = ".terraform/journals" }) => {
    const flag = (state && "-state") || (stateOut && "-state-out") || (backup && backup !== "-" && "-backup");
    if (flag) throw new DiagnosticError(error("Invalid command line", `${flag} is for the local backend only.`));
    const { attemptingRemotely, remoteBackend } = await import("../remote-backend.ts");
    const { workingDirectory } = settings.surroundings;
    const attempt = attemptingRemotely(workingDirectory);
    const remote = await attempt("Invalid backend configuration", "open the backend", () => connect(settings));
    return remoteBackend(remote, workingDirectory, journalDirectory, cipher);
  };

/** A backend's code and libraries load only when it is opened. */
const KINDS: Readonly<Record<string, readonly [() => SettingTypes, Open]>> = {
  local: [localSettings, openLocal],
  s3: [s3Settings, withServer(async (settings) => (await import("./s3/remote.ts")).s3Remote(settings))],
  pg: [pgSettings, withServer(async (settings) => (await import("./pg/remote.ts")).pgRemote(settings))],
  http: [httpSettings, withServer(async (settings) => (await import("./http/remote.ts")).httpRemote(settings))],
  azurerm: [
    azurermSettings,
    withServer(async (settings) => (await import("./azurerm/remote.ts")).azurermRemote(settings)),
  ],
  gcs: [gcsSettings, withServer(async (settings) => (await import("./gcs/remote.ts")).gcsRemote(settings))],
  consul: [consulSettings, withServer(async (settings) => (await import("./consul/remote.ts")).consulRemote(settings))],
  kubernetes: [
    kubernetesSettings,
    withServer(async (settings) => (await import("./kubernetes/remote.ts")).kubernetesRemote(settings)),
  ],
};

function schemaOf(types: SettingTypes): BlockSchema {
  const attributes: Record<string, AttributeSchema> = {};
  const blocks: Record<string, Pick<NestedBlock, "nesting" | "block">> = {};
  for (const [name, type] of Object.entries(types)) {
    if (!("group" in type)) attributes[name] = { type, optional: true };
    else if (type.isBlock) blocks[name] = { nesting: "single", block: schemaOf(type.group) };
    else attributes[name] = { type: Type.dynamic, optional: true };
  }
  return defineBlock(attributes, blocks);
}

/** Finds a type of backend. Throws a `DiagnosticError` at `range` if Terrace does not have it. */
export function backendKind(type: string, range?: Range): BackendKind {
  const kind = Object.hasOwn(KINDS, type) ? KINDS[type] : undefined;
  if (!kind) {
    const detail = `Terrace has no "${type}" backend. It has: ${Object.keys(KINDS).join(", ")}.`;
    throw new DiagnosticError(error("Unsupported backend type", detail, range));
  }
  const [types, open] = [kind[0](), kind[1]];
  return {
    schema: schemaOf(types),
    conform: (settings) => conformSettings(types, settings),
    async open(settings, options = {}) {
      refuseUnknownOptions(options, OPEN_OPTIONS, "open");
      return open(new Settings(conformSettings(types, settings), surroundingsOf(options)), options);
    },
  };
}
