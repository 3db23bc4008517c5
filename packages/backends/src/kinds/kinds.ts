import { DiagnosticError, error, type Range } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type BlockSchema, defineBlock } from "@terrace/schema";
import { type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { Type, type Value } from "@terrace/values";
import type { Backend } from "../backend.ts";
import type { Cipher } from "../cipher.ts";
import type { Remote } from "../storage.ts";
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
};

/** Finds a type of backend. Throws a `DiagnosticError` at `range` if Terrace does not have it. */
export function backendKind(type: string, range?: Range): BackendKind {
  const kind = Object.hasOwn(KINDS, type) ? KINDS[type] : undefined;
  if (!kind) {
    const detail = `Terrace has no "${type}" backend. It has: ${Object.keys(KINDS).join(", ")}.`;
    throw new DiagnosticError(error("Unsupported backend type", detail, range));
  }
  const [types, open] = [kind[0](), kind[1]];
  const attributes = Object.entries(types).map(([name, type]) => [
    name,
    { type: "group" in type ? Type.dynamic : type, optional: true },
  ]);
  return {
    schema: defineBlock(Object.fromEntries(attributes)),
    conform: (settings) => conformSettings(types, settings),
    async open(settings, options = {}) {
      refuseUnknownOptions(options, OPEN_OPTIONS, "open");
      return open(new Settings(conformSettings(types, settings), surroundingsOf(options)), options);
    },
  };
}
