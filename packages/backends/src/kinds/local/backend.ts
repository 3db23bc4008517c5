import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { codeOf, pathIn, relativeMessage, type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import type { Backend } from "../../backend.ts";
import type { Cipher } from "../../cipher.ts";
import { attempting } from "../../failure.ts";
import { companionOf } from "../../files.ts";
import { JournalFile } from "../../journal/file.ts";
import { JournalledStore } from "../../store.ts";
import { checkDeletable, checkWorkspaceName, DEFAULT_WORKSPACE } from "../../workspace.ts";
import { FileStorage } from "./storage.ts";

const STATE_FILE = "terraform.tfstate";

/** Where the local backend keeps its files. */
export interface LocalSettings extends SurroundingsOptions {
  /** The default workspace's state. */
  readonly path?: string | undefined;
  /** Holds a directory for each other workspace. */
  readonly workspaceDirectory?: string | undefined;
  /** The state to use whatever the workspace, as `-state` gives it. */
  readonly state?: string | undefined;
  /** Where to write, if not where the state was read. */
  readonly stateOut?: string | undefined;
  /** Where to keep the previous state. `-` keeps none. */
  readonly backup?: string | undefined;
  /** Puts the time in the backup's default name, so that a later run does not replace it. */
  readonly datedBackup?: boolean | undefined;
  /** Encrypts the state, its backups and its journal. */
  readonly cipher?: Cipher | undefined;
}

export const OPEN_OPTIONS = [
  "state",
  "stateOut",
  "backup",
  "datedBackup",
  "cipher",
  "journalDirectory",
  "workingDirectory",
  "environment",
];

function backupOf(workingDirectory: string, path: string, dated: boolean | undefined): string {
  if (!dated) return `${path}.backup`;
  let second = Math.floor(Date.now() / 1000);
  while (existsSync(pathIn(workingDirectory, `${path}.${second}.backup`))) second++;
  return `${path}.${second}.backup`;
}

/** States as files, laid out as Terraform's local backend has them. Throws `DiagnosticError` for an unknown option. */
export function localBackend(settings: LocalSettings = {}): Backend {
  refuseUnknownOptions(settings, ["path", "workspaceDirectory", ...OPEN_OPTIONS], "localBackend");
  const { workingDirectory } = surroundingsOf(settings);
  const root = settings.workspaceDirectory || `${STATE_FILE}.d`;
  const directoryOf = (name: string): string => {
    checkWorkspaceName(name);
    return join(root, name);
  };
  const failure = (verb: string, thrown: unknown): DiagnosticError =>
    new DiagnosticError(error(`Failed to ${verb}`, `In ${root}: ${relativeMessage(thrown, workingDirectory)}.`));

  return {
    hasWorkspaces: true,

    store(workspace) {
      const own =
        workspace === DEFAULT_WORKSPACE ? settings.path || STATE_FILE : join(directoryOf(workspace), STATE_FILE);
      const read = settings.state || own;
      const write = settings.stateOut || read;
      const backup =
        settings.backup === "-"
          ? undefined
          : settings.backup || backupOf(workingDirectory, write, settings.datedBackup);
      return new JournalledStore({
        location: resolve(workingDirectory, write),
        storage: new FileStorage(workingDirectory, write, backup),
        origin: read === write ? undefined : new FileStorage(workingDirectory, read),
        journal: new JournalFile(workingDirectory, companionOf(write, "journal"), settings.cipher),
        cipher: settings.cipher,
        attempt: attempting((thrown) => relativeMessage(thrown, workingDirectory)),
      });
    },

    async workspaces() {
      try {
        const entries = readdirSync(pathIn(workingDirectory, root), { withFileTypes: true }).filter((entry) =>
          entry.isDirectory(),
        );
        const names = entries.map((entry) => entry.name).filter((name) => name !== DEFAULT_WORKSPACE);
        return [DEFAULT_WORKSPACE, ...names.sort()];
      } catch (thrown) {
        if (codeOf(thrown) === "ENOENT") return [DEFAULT_WORKSPACE];
        throw failure("list the workspaces", thrown);
      }
    },

    async createWorkspace(name) {
      const directory = directoryOf(name);
      try {
        if (name !== DEFAULT_WORKSPACE) mkdirSync(pathIn(workingDirectory, directory), { recursive: true });
      } catch (thrown) {
        throw failure("create the workspace", thrown);
      }
    },

    async deleteWorkspace(name) {
      const directory = directoryOf(name);
      checkDeletable(name);
      try {
        rmSync(pathIn(workingDirectory, directory), { recursive: true, force: true });
      } catch (thrown) {
        throw failure("delete the workspace", thrown);
      }
    },
  };
}
