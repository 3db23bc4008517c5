import { readFileSync } from "node:fs";
import { type Backend, checkWorkspaceName } from "@terrace/backends";
import { didYouMean, warning } from "@terrace/diagnostics";
import { printable } from "@terrace/render/style";
import { decodeState } from "@terrace/state";
import { lockFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { failure } from "../failure.ts";
import { backendOfDirectory } from "../project/backend.ts";
import { lockOptions, readState, withLock } from "../project/state.ts";
import { checkSelectable, currentWorkspace, selectWorkspace } from "../project/workspace.ts";

const absent = (name: string, names: readonly string[]) =>
  failure(`Workspace "${name}" doesn't exist`, `Create it with "terrace workspace new".${didYouMean(name, names)}`);

async function createAndSelect(
  context: Context,
  backend: Backend,
  name: string,
  flags = { lock: true, "lock-timeout": 0 },
): Promise<void> {
  await backend.createWorkspace(name, lockOptions(context, flags, "workspace-new"));
  selectWorkspace(context, name);
  context.view.say(context.view.paint.green(`Created and switched to workspace "${name}"!`));
}

export const show = defineCommand({
  flags: variableFlags,
  async run(context) {
    context.view.say(currentWorkspace(context));
    return 0;
  },
});

export const list = defineCommand({
  flags: variableFlags,
  async run(context) {
    const current = currentWorkspace(context);
    const names = await (await backendOfDirectory(context)).workspaces();
    context.view.say(names.map((name) => `${name === current ? "*" : " "} ${printable(name)}\n`).join(""));
    return 0;
  },
});

export const create = defineCommand({
  flags: { state: flag.text("FILE", "Start from a copy of this state."), ...lockFlags, ...variableFlags },
  operands: ["NAME"],
  async run(context, flags, [name = ""]) {
    checkSelectable(name);
    const backend = await backendOfDirectory(context);
    if ((await backend.workspaces()).includes(name)) {
      throw failure(`Workspace "${name}" already exists`, `Use it with "terrace workspace select ${name}".`);
    }
    if (flags.state) {
      const state = decodeState(readFileSync(flags.state, "utf8"), flags.state);
      const store = backend.store(name);
      await withLock(context, store, flags, "workspace-new", () => store.replace(state));
    }
    await createAndSelect(context, backend, name, flags);
    return 0;
  },
});

export const select = defineCommand({
  flags: { "or-create": flag.switch("Create the workspace if it does not exist."), ...variableFlags },
  operands: ["NAME"],
  async run(context, flags, [name = ""]) {
    checkSelectable(name);
    const backend = await backendOfDirectory(context);
    const names = await backend.workspaces();
    if (names.includes(name)) {
      selectWorkspace(context, name);
      context.view.say(context.view.paint.green(`Switched to workspace "${name}".`));
    } else if (flags["or-create"]) await createAndSelect(context, backend, name);
    else throw absent(name, names);
    return 0;
  },
});

export const remove = defineCommand({
  flags: { force: flag.switch("Delete it even if its state still has objects."), ...lockFlags, ...variableFlags },
  operands: ["NAME"],
  async run(context, flags, [name = ""]) {
    checkWorkspaceName(name);
    const backend = await backendOfDirectory(context);
    const names = await backend.workspaces();
    if (!names.includes(name)) throw absent(name, names);
    if (name === currentWorkspace(context)) {
      throw failure(`Workspace "${name}" is your active workspace`, "Select another one before you delete it.");
    }
    const store = backend.store(name);
    await withLock(context, store, flags, "workspace-delete", async () => {
      const { instances } = (await readState(context, store)).state;
      const managed = [...instances]
        .filter(([, { address }]) => address.mode === "managed")
        .map(([address]) => address);
      const objects = managed.map((address) => `\n  ${address}`).join("");
      if (managed.length > 0 && !flags.force) {
        throw failure(
          "Workspace is not empty",
          `Destroy its objects first, or pass -force to lose track of them:\n${objects}`,
        );
      }
      await backend.deleteWorkspace(name);
      if (managed.length > 0) {
        await context.view.report([
          warning("The workspace was not empty", `These objects are no longer managed:\n${objects}`),
        ]);
      }
    });
    context.view.say(context.view.paint.green(`Deleted workspace "${name}"!`));
    return 0;
  },
});
