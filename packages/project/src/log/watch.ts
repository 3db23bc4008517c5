import { displayProvider } from "@terrace/addrs";
import type { Backend, StateStore } from "@terrace/backends";
import type { Provider, ProviderPool } from "@terrace/providers";
import type { Level } from "./levels.ts";
import type { Log } from "./log.ts";

/** For each method that is logged: its level and words, from its arguments. */
type Wording<Target> = {
  readonly [Name in keyof Target]?: NonNullable<Target[Name]> extends (...given: infer Given) => Promise<unknown>
    ? (...given: Given) => readonly [Level, string]
    : never;
};

/** The target, with some of its methods timed and others replaced. */
function watched<Target extends object>(
  log: Log,
  name: string,
  target: Target,
  wording: Wording<Target>,
  own: Partial<Target> = {},
): Target {
  return new Proxy(target, {
    get(_, key) {
      const member = own[key as keyof Target] ?? target[key as keyof Target];
      if (typeof member !== "function") return member;
      const words = wording[key as keyof Target] as ((...given: unknown[]) => [Level, string]) | undefined;
      if (!words) return member.bind(target);
      return (...given: unknown[]) => {
        const [level, what] = words(...given);
        return log.timed(level, `${name}: ${what}`, () => member.apply(target, given));
      };
    },
  });
}

const STORE: Wording<StateStore> = {
  lock: () => ["info", "acquire the state lock"],
  unlock: () => ["debug", "release the state"],
  forceUnlock: () => ["info", "force the lock open"],
  read: () => ["info", "read the state"],
  record: () => ["trace", "write the journal"],
  checkpoint: () => ["debug", "write a checkpoint"],
  save: () => ["info", "save the state"],
  replace: () => ["info", "replace the state"],
};

const BACKEND: Wording<Backend> = {
  workspaces: () => ["info", "list the workspaces"],
  createWorkspace: (name) => ["info", `create the workspace "${name}"`],
  deleteWorkspace: (name) => ["info", `delete the workspace "${name}"`],
};

/** The names are the plugin protocol's, which providers' own lines have too. */
const PROVIDER: Wording<Provider> = {
  validateProviderConfig: () => ["trace", "ValidateProviderConfig"],
  validateResource: (_mode, type) => ["trace", `ValidateResourceConfig ${type}`],
  configure: () => ["info", "ConfigureProvider"],
  upgradeState: (type) => ["trace", `UpgradeResourceState ${type}`],
  upgradeIdentity: (type) => ["trace", `UpgradeResourceIdentity ${type}`],
  read: (type) => ["debug", `ReadResource ${type}`],
  plan: (type) => ["debug", `PlanResourceChange ${type}`],
  apply: (type) => ["debug", `ApplyResourceChange ${type}`],
  import: (type) => ["debug", `ImportResourceState ${type}`],
  moveState: (type) => ["debug", `MoveResourceState ${type}`],
  generateConfig: (type) => ["debug", `GenerateResourceConfig ${type}`],
  readData: (type, _config, _meta, address) => ["debug", `ReadDataSource ${address ?? type}`],
  openEphemeral: (type) => ["debug", `OpenEphemeralResource ${type}`],
  renewEphemeral: (type) => ["debug", `RenewEphemeralResource ${type}`],
  closeEphemeral: (type) => ["debug", `CloseEphemeralResource ${type}`],
  validateAction: (type) => ["trace", `ValidateActionConfig ${type}`],
  planAction: (type) => ["debug", `PlanAction ${type}`],
  invokeAction: (type) => ["debug", `InvokeAction ${type}`],
  validateList: (type) => ["trace", `ValidateListResourceConfig ${type}`],
  list: (type) => ["debug", `ListResource ${type}`],
  callFunction: (name) => ["debug", `CallFunction ${name}`],
};

const POOL: Wording<ProviderPool> = {
  schema: (address) => ["debug", `load the schema of ${displayProvider(address)}`],
  shared: (address) => ["trace", `reach ${displayProvider(address)}`],
  open: (address) => ["debug", `start ${displayProvider(address)}`],
  stop: () => ["info", "interrupt"],
  close: () => ["debug", "shut down"],
};

export const watchedBackend = (log: Log, type: string, backend: Backend): Backend =>
  watched(log, `backend "${type}"`, backend, BACKEND, {
    store: (workspace) => watched(log, `backend "${type}", workspace "${workspace}"`, backend.store(workspace), STORE),
  });

export function watchedPool(log: Log, pool: ProviderPool): ProviderPool {
  const watching =
    (way: "shared" | "open"): ProviderPool["open"] =>
    async (address, purpose) =>
      watched(log, `provider ${displayProvider(address)}`, await pool[way](address, purpose), PROVIDER);
  return watched(log, "providers", pool, POOL, { shared: watching("shared"), open: watching("open") });
}
