import type { Remote, Storage } from "../../storage.ts";
import { DEFAULT_WORKSPACE } from "../../workspace.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { Agent } from "./agent.ts";
import { SessionLock } from "./lock.ts";
import { ChunkedValue } from "./value.ts";

/** States as keys of Consul: the default workspace at `path`, and another at `path-env:NAME`. */
export function consulRemote(settings: Settings): Remote {
  const path = settings.required("path");
  // A transaction would take such a key as it is and an address would not, so the state would never be found again.
  if (
    path
      .replace(/\/$/, "")
      .split("/")
      .some((segment) => /^\.{0,2}$/.test(segment))
  )
    throw invalidSettings('The setting "path" may not begin with a slash, nor have an empty part, "." or ".." in it.');
  const agent = new Agent(settings);
  const prefix = `${path}-env:`;

  function storage(workspace: string): Storage {
    const key = workspace === DEFAULT_WORKSPACE ? path : prefix + workspace;
    const value = new ChunkedValue(agent, key, settings.flag("gzip") ?? false);
    const bytes = {
      path: key,
      get: () => value.get(),
      put: (content: Buffer) => value.put(content),
      delete: () => value.delete(),
    };
    if (settings.flag("lock") === false)
      return { ...bytes, locking: "none", tryLock: async () => undefined, unlock: async () => {} };
    const lock = new SessionLock(agent, key);
    return {
      ...bytes,
      locking: "held",
      tryLock: (info) => lock.take(info),
      holds: () => lock.holds(),
      lockId: (info) => lock.session ?? info.ID,
      unlock: (info) => lock.release(info.ID),
    };
  }

  return {
    server: agent.identity,
    storage,
    list: async () =>
      (await agent.keys(prefix)).map((key) => key.slice(prefix.length)).filter((name) => /^[^/]+$/.test(name)),
  };
}
