import type { ModuleCall } from "@terrace/project/internal";
import { stringifyJson } from "@terrace/values";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { type Branch, outline } from "../views/outline.ts";

const branchesOf = (calls: readonly ModuleCall[]): Branch[] =>
  calls
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ key, source, version, constraint, children }) => {
      const words = [`"${key}"[${source}]`, version, constraint && `(${constraint})`];
      return { label: words.filter(Boolean).join(" "), children: branchesOf(children) };
    });

export const modules = defineCommand({
  flags: { json: flag.switch("Print JSON."), ...variableFlags },

  async run(context, flags) {
    const { view } = context;
    const { calls, all } = await projectOf(context).modules();
    const entries = all.map(({ key, source, version }) => ({ key, source, version }));
    if (flags.json) view.say(stringifyJson({ format_version: "1.0", modules: entries }));
    else if (calls.length === 0) view.say("No modules found in configuration.");
    else view.say(`\nModules declared by configuration:\n${outline(branchesOf(calls))}\n`);
    return 0;
  },
});
