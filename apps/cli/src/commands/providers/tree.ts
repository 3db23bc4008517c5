import { BUILT_IN_PROVIDER, formatConstraints } from "@terrace/addrs";
import { type ModuleTree, providerRequirements } from "@terrace/config";
import { printable } from "@terrace/render/style";
import { variableFlags } from "../../arguments/common-flags.ts";
import { defineCommand } from "../../command.ts";
import { failure } from "../../failure.ts";
import { requiredPlugins } from "../../installation/requirements.ts";
import { loadProject } from "../../project/configuration.ts";
import { currentState } from "../../project/state.ts";
import { type Branch, outline } from "../../views/outline.ts";

function branchesOf(tree: ModuleTree): Branch[] {
  const alone = { ...tree, children: new Map() };
  const plugins = Array.from(requiredPlugins(alone), ([address, constraints]) =>
    `provider[${address}] ${formatConstraints(constraints)}`.trim(),
  );
  const builtIn = providerRequirements(alone).has(BUILT_IN_PROVIDER) ? [`provider[${BUILT_IN_PROVIDER}]`] : [];
  return [
    ...[...plugins, ...builtIn].sort().map((label) => ({ label })),
    ...Array.from(tree.children, ([name, child]) => ({ label: `module.${name}`, children: branchesOf(child) })),
  ];
}

export const tree = defineCommand({
  flags: variableFlags,

  async run(context) {
    const { view } = context;
    const project = await loadProject(context);
    if (project.tree.module.files.length === 0)
      throw failure("No configuration files", "This directory has no .tf files.");
    const { state } = await currentState(context);
    view.say(`\nProviders required by configuration:\n${outline(branchesOf(project.tree))}\n`);
    const inState = new Set(Array.from(state.instances.values(), ({ provider }) => provider.provider));
    if (inState.size > 0) view.say("Providers required by state:\n");
    for (const address of [...inState].sort()) view.say(`    provider[${printable(address)}]\n`);
    return 0;
  },
});
