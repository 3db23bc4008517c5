import {
  formatResourceInstance,
  formatTarget,
  parseProviderAddress,
  parseResourceInstance,
  parseTarget,
} from "@terrace/addrs";
import { DEFAULT_WORKSPACE, type StateStore } from "@terrace/backends";
import { didYouMean, warning } from "@terrace/diagnostics";
import { instancesIn, relocate, type State } from "@terrace/state";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type {
  CallOptions,
  EditOptions,
  LockingOptions,
  ProviderChange,
  ReplaceProviderOptions,
  TaintOptions,
} from "../options.ts";
import { backendOfDirectory, openBackend } from "./backend.ts";
import { currentWorkspace } from "./selection.ts";
import { currentStore, noState, readState, statePaths, withLock } from "./store.ts";

/** Gives `edit` the locked state, which must exist. A local one's backup has the time in its name. */
async function editState<T>(
  session: Session,
  locking: LockingOptions,
  operation: string,
  edit: (state: State, store: StateStore) => Promise<T>,
): Promise<T> {
  const { state: file, backup } = statePaths(session);
  const store = await currentStore(session, { state: file, backup, datedBackup: true });
  return withLock(session, store, locking, operation, async () => {
    const { state, exists } = await readState(session, store);
    if (!exists) throw noState();
    return edit(state, store);
  });
}

async function requireYes(session: Session, approve: () => boolean | Promise<boolean>): Promise<void> {
  if ((await session.consult("approve", approve)) !== true)
    throw failure("Nothing was changed", "It was not approved.");
}

/** With the command's `-state-out`, the move is into that other file. */
export async function move(
  session: Session,
  options: EditOptions,
  source: string,
  destination: string,
): Promise<{ from: string; to: string }> {
  const [from, to] = [parseTarget(source), parseTarget(destination)];
  const { stateOut: otherFile, backupOut: backup } = session.frontend.stateFiles ?? {};
  await editState(session, options, "state-mv", async (state, store) => {
    const paths = { state: otherFile, backup, datedBackup: true };
    const other = otherFile && (await openBackend(session, undefined, paths)).store(DEFAULT_WORKSPACE);
    if (!other || other.location === store.location) relocate(state, from, to);
    else {
      // The destination is written first: a failure then leaves the objects in both states, and not in neither.
      await withLock(session, other, options, "state-mv", async () => {
        const into = (await readState(session, other)).state;
        relocate(state, from, to, into);
        if (!options.dryRun) await other.save(into);
      });
    }
    if (!options.dryRun) await store.save(state);
  });
  return { from: formatTarget(from), to: formatTarget(to) };
}

export function remove(
  session: Session,
  options: EditOptions,
  addresses: readonly string[],
): Promise<{ removed: string[] }> {
  const targets = addresses.map((text) => parseTarget(text));
  return editState(session, options, "state-rm", async (state, store) => {
    const groups = targets.map((target) => instancesIn(state, target));
    const names = new Set(groups.flat().map(({ address }) => formatResourceInstance(address)));
    const absent = targets.filter((_, index) => groups[index]?.length === 0).map(formatTarget);
    const detail = `The state has nothing at ${absent.join(", ")}. "terrace state list" shows what it has.`;
    if (names.size === 0 && !options.dryRun) throw failure("Invalid target address", detail);
    if (absent.length > 0) session.report([warning("Nothing to remove", detail)]);
    for (const name of names) state.remove(name);
    if (!options.dryRun) await store.save(state);
    return { removed: [...names] };
  });
}

export function replaceProvider(
  session: Session,
  options: ReplaceProviderOptions,
  fromText: string,
  toText: string,
): Promise<ProviderChange> {
  const [from, to] = [parseProviderAddress(fromText), parseProviderAddress(toText)];
  const { approve } = options;
  return editState(session, options, "state-replace-provider", async (state, store) => {
    const instances = [...state.instances.values()].filter(({ provider }) => provider.provider === from);
    const resources = new Set(instances.map(({ address }) => formatResourceInstance({ ...address, key: undefined })));
    const change = { from, to, resources: [...resources] };
    if (instances.length === 0) return change;
    if (approve) await requireYes(session, () => approve(change));
    for (const instance of instances) state.put({ ...instance, provider: { ...instance.provider, provider: to } });
    await store.save(state);
    return change;
  });
}

export const settingTaint =
  (tainted: boolean) =>
  async (session: Session, options: TaintOptions, text: string): Promise<{ address: string; found: boolean }> => {
    const parsed = parseResourceInstance(text);
    if (parsed.mode !== "managed") throw failure("Invalid resource address", "Only a managed resource can be tainted.");
    const address = formatResourceInstance(parsed);
    const store = (await backendOfDirectory(session, statePaths(session))).store(currentWorkspace(session));
    return withLock(session, store, options, tainted ? "taint" : "untaint", async () => {
      const { state } = await readState(session, store);
      const instance = state.instances.get(address);
      if (!instance?.current) {
        const detail = `The state has no current object at ${address}.${didYouMean(address, state.instances.keys())}`;
        if (!options.allowMissing) throw failure("No such resource instance", detail);
        session.report([warning("No such resource instance", detail)]);
        return { address, found: false };
      }
      if (!tainted && !instance.current.tainted)
        throw failure("Resource instance is not tainted", `${address} is not marked for replacement.`);
      state.put({ ...instance, current: { ...instance.current, tainted } });
      await store.save(state);
      return { address, found: true };
    });
  };

export async function forceUnlock(
  session: Session,
  { approve }: CallOptions & { readonly approve?: (() => boolean | Promise<boolean>) | undefined },
  id: string,
): Promise<object> {
  const store = await currentStore(session);
  if (approve) await requireYes(session, approve);
  await store.forceUnlock(id);
  return {};
}
