import { join } from "node:path";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { redactUrls } from "@terrace/download";
import { codeOf, relativeMessage } from "@terrace/system";
import type { Backend } from "./backend.ts";
import type { Cipher } from "./cipher.ts";
import { type Attempt, attempting } from "./failure.ts";
import { JournalFile } from "./journal/file.ts";
import { fingerprint } from "./journal/format.ts";
import type { Remote, Storage } from "./storage.ts";
import { JournalledStore } from "./store.ts";
import { checkDeletable, checkWorkspaceName, DEFAULT_WORKSPACE } from "./workspace.ts";

/** A server's failure may quote an address with a key in it. One at each of a host's addresses has only a code. */
export const attemptingRemotely = (workingDirectory: string): Attempt =>
  attempting((thrown) => redactUrls(relativeMessage(thrown, workingDirectory) || String(codeOf(thrown))));

/** Makes a backend of a server that can get, put, lock and list. Journals are kept in `journalDirectory`. */
export function remoteBackend(
  remote: Remote,
  workingDirectory: string,
  journalDirectory: string,
  cipher?: Cipher,
): Backend {
  const attempt = attemptingRemotely(workingDirectory);
  function storageOf(workspace: string): Storage {
    checkWorkspaceName(workspace);
    if (workspace === DEFAULT_WORKSPACE || remote.list) return remote.storage(workspace);
    throw new DiagnosticError(
      error("Workspaces not supported", `This backend keeps a single state, so it has no workspace "${workspace}".`),
    );
  }
  const locationOf = ({ path }: Storage): string =>
    `${fingerprint(Buffer.from(`${remote.server}\n${path}`)).slice(0, 16)}.journal`;
  const journalOf = (storage: Storage) =>
    new JournalFile(workingDirectory, join(journalDirectory, locationOf(storage)), cipher);
  function store(workspace: string): JournalledStore {
    const storage = storageOf(workspace);
    return new JournalledStore({
      location: locationOf(storage),
      storage,
      journal: journalOf(storage),
      attempt,
      cipher,
    });
  }

  return {
    hasWorkspaces: remote.list !== undefined,
    store,

    async workspaces() {
      const names = await attempt("Failed to list the workspaces", "list them", () => remote.list?.() ?? []);
      return [DEFAULT_WORKSPACE, ...names.filter((name) => name !== DEFAULT_WORKSPACE).sort()];
    },

    // A workspace exists by having a state.
    async createWorkspace(name, lock) {
      const created = store(name);
      try {
        if (lock) await created.lock(lock);
        const { state, exists } = await created.read();
        if (!exists) await created.save(state);
      } finally {
        await created.unlock();
      }
    },

    async deleteWorkspace(name) {
      checkDeletable(name);
      const storage = storageOf(name);
      await attempt("Failed to delete the workspace", `delete ${storage.path}`, async () => {
        await storage.delete();
        journalOf(storage).drop();
      });
    },
  };
}
