import { formatModuleSource } from "@terrace/addrs";
import { type ModuleTree, modulesOf } from "@terrace/config";
import { redactUrls } from "@terrace/download";
import { stringifyJson } from "@terrace/values";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { loadProject } from "../project/configuration.ts";
import { type Branch, outline } from "../views/outline.ts";

const entryOf = ({ path, source, version = "" }: ModuleTree) => ({
  key: path.at(-1) ?? "",
  source: source ? redactUrls(formatModuleSource(source)) : "",
  version,
});

const branchesOf = ({ children }: ModuleTree): Branch[] =>
  [...children]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, child]) => {
      const { key, source, version } = entryOf(child);
      const words = [`"${key}"[${source}]`, version, child.versionConstraint && `(${child.versionConstraint})`];
      return { label: words.filter(Boolean).join(" "), children: branchesOf(child) };
    });

export const modules = defineCommand({
  flags: { json: flag.switch("Print JSON."), ...variableFlags },

  async run(context, flags) {
    const { view } = context;
    const { tree } = await loadProject(context);
    if (flags.json) view.say(stringifyJson({ format_version: "1.0", modules: modulesOf(tree).slice(1).map(entryOf) }));
    else if (tree.children.size === 0) view.say("No modules found in configuration.");
    else view.say(`\nModules declared by configuration:\n${outline(branchesOf(tree))}\n`);
    return 0;
  },
});
