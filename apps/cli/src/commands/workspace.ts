import { printable } from "@terrace/render/style";
import { lockFlags, lockingOf, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";

function succeed({ view }: Context, message: string): number {
  view.say(view.paint.green(message));
  return 0;
}

const created = (name: string): string => `Created and switched to workspace "${name}"!`;

export const show = defineCommand({
  flags: variableFlags,
  async run(context) {
    context.view.say((await projectOf(context).workspaces.current()).name);
    return 0;
  },
});

export const list = defineCommand({
  flags: variableFlags,
  async run(context) {
    const { names, current } = await projectOf(context).workspaces.list();
    context.view.say(names.map((name) => `${name === current ? "*" : " "} ${printable(name)}\n`).join(""));
    return 0;
  },
});

export const create = defineCommand({
  flags: { state: flag.text("FILE", "Start from a copy of this state."), ...lockFlags, ...variableFlags },
  operands: ["NAME"],
  async run(context, flags, [name = ""]) {
    const project = projectOf(context);
    const state = flags.state ? (await project.readStateFile(flags.state)).state : undefined;
    await project.workspaces.create(name, { state, ...lockingOf(flags) });
    return succeed(context, created(name));
  },
});

export const select = defineCommand({
  flags: { "or-create": flag.switch("Create the workspace if it does not exist."), ...variableFlags },
  operands: ["NAME"],
  async run(context, flags, [name = ""]) {
    const result = await projectOf(context).workspaces.select(name, { create: flags["or-create"] });
    return succeed(context, result.created ? created(name) : `Switched to workspace "${name}".`);
  },
});

export const remove = defineCommand({
  flags: { force: flag.switch("Delete it even if its state still has objects."), ...lockFlags, ...variableFlags },
  operands: ["NAME"],
  async run(context, flags, [name = ""]) {
    await projectOf(context).workspaces.delete(name, { force: flags.force, ...lockingOf(flags) });
    return succeed(context, `Deleted workspace "${name}"!`);
  },
});
