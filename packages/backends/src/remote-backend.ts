import { rmSync } from "node:fs";
import { join } from "node:path";
import { DiagnosticError, error } from "@terrace/diagnostics";
import type { Backend } from "./backend.ts";
import { attempt } from "./failure.ts";
import { fingerprint } from "./journal/format.ts";
import type { Remote, RemoteState } from "./storage.ts";
import { RemoteStore } from "./store.ts";
import { checkDeletable, checkWorkspaceName, DEFAULT_WORKSPACE } from "./workspace.ts";

/** Makes a backend of a server that can get, put, lock and list. Journals are kept in `journalDirectory`. */
export function remoteBackend(remote: Remote, journalDirectory: string): Backend {
  function stateOf(workspace: string): RemoteState {
    checkWorkspaceName(workspace);
    if (workspace === DEFAULT_WORKSPACE || remote.list) return remote.state(workspace);
    throw new DiagnosticError(
      error("Workspaces not supported", `This backend keeps a single state, so it has no workspace "${workspace}".`),
    );
  }
  const journalOf = ({ path }: RemoteState): string =>
    join(journalDirectory, `${fingerprint(Buffer.from(`${remote.server}\n${path}`)).slice(0, 16)}.journal`);
  function store(workspace: string): RemoteStore {
    const state = stateOf(workspace);
    return new RemoteStore(state, journalOf(state));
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
      const state = stateOf(name);
      await attempt("Failed to delete the workspace", `delete ${state.path}`, async () => {
        await state.delete();
        rmSync(journalOf(state), { force: true });
      });
    },
  };
}
