import { type Backend, checkWorkspaceName } from "@terrace/backends";
import { didYouMean, warning } from "@terrace/diagnostics";
import type { State } from "@terrace/state";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { CallOptions, ForceOptions, LockingOptions } from "../options.ts";
import { backendOfDirectory } from "./backend.ts";
import { copyOf } from "./push.ts";
import { checkSelectable, currentWorkspace, selectWorkspace } from "./selection.ts";
import { lockOptions, readState, withLock } from "./store.ts";

const absent = (name: string, names: readonly string[]) =>
  failure(`Workspace "${name}" doesn't exist`, `Create it with "terrace workspace new".${didYouMean(name, names)}`);

async function createAndSelect(
  session: Session,
  backend: Backend,
  name: string,
  locking: LockingOptions,
): Promise<void> {
  await backend.createWorkspace(name, lockOptions(session, locking, "workspace-new"));
  selectWorkspace(session, name);
}

export const current = async (session: Session): Promise<{ name: string }> => ({ name: currentWorkspace(session) });

export async function list(session: Session): Promise<{ names: string[]; current: string }> {
  const current = currentWorkspace(session);
  return { names: await (await backendOfDirectory(session)).workspaces(), current };
}

export async function create(
  session: Session,
  options: LockingOptions & { readonly state?: State | string | undefined },
  name: string,
): Promise<object> {
  checkSelectable(session, name);
  const backend = await backendOfDirectory(session);
  if ((await backend.workspaces()).includes(name)) {
    throw failure(`Workspace "${name}" already exists`, `Use it with "terrace workspace select ${name}".`);
  }
  if (options.state !== undefined) {
    const [state, store] = [await copyOf(session, options.state), backend.store(name)];
    await withLock(session, store, options, "workspace-new", () => store.replace(state));
  }
  await createAndSelect(session, backend, name, options);
  return {};
}

export async function select(
  session: Session,
  options: CallOptions & { readonly create?: boolean | undefined },
  name: string,
): Promise<{ created: boolean }> {
  checkSelectable(session, name);
  const backend = await backendOfDirectory(session);
  const names = await backend.workspaces();
  const exists = names.includes(name);
  if (exists) selectWorkspace(session, name);
  else if (options.create) await createAndSelect(session, backend, name, {});
  else throw absent(name, names);
  return { created: !exists };
}

export async function remove(session: Session, options: ForceOptions, name: string): Promise<object> {
  checkWorkspaceName(name);
  const backend = await backendOfDirectory(session);
  const names = await backend.workspaces();
  if (!names.includes(name)) throw absent(name, names);
  if (name === currentWorkspace(session)) {
    throw failure(`Workspace "${name}" is your active workspace`, "Select another one before you delete it.");
  }
  const store = backend.store(name);
  await withLock(session, store, options, "workspace-delete", async () => {
    const { instances } = (await readState(session, store)).state;
    const managed = [...instances].filter(([, { address }]) => address.mode === "managed").map(([address]) => address);
    const objects = managed.map((address) => `\n  ${address}`).join("");
    if (managed.length > 0 && !options.force) {
      throw failure(
        "Workspace is not empty",
        `Destroy its objects first, or pass -force to lose track of them:\n${objects}`,
      );
    }
    await backend.deleteWorkspace(name);
    if (managed.length > 0)
      session.report([warning("The workspace was not empty", `These objects are no longer managed:\n${objects}`)]);
  });
  return {};
}
