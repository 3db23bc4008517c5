import type { ProviderNeeds } from "@terrace/project/internal";
import { printable } from "@terrace/render/style";
import { testDirectoryFlags, variableFlags } from "../../arguments/common-flags.ts";
import { defineCommand } from "../../command.ts";
import { projectOf } from "../../project.ts";
import { type Branch, outline } from "../../views/outline.ts";

function branchesOf({ providers, children }: ProviderNeeds): Branch[] {
  const labels = providers.map(({ address, constraints }) => `provider[${address}] ${constraints}`.trim());
  return [
    ...labels.sort().map((label) => ({ label })),
    ...Array.from(children, ([label, child]) => ({ label, children: branchesOf(child) })),
  ];
}

export const tree = defineCommand({
  flags: { ...variableFlags, ...testDirectoryFlags },

  async run(context, flags) {
    const { view } = context;
    const { root, inState } = await projectOf(context).providers(flags["test-directory"] || undefined);
    view.say(`\nProviders required by configuration:\n${outline(branchesOf(root))}\n`);
    if (inState.length > 0) view.say("Providers required by state:\n");
    for (const address of inState) view.say(`    provider[${printable(address)}]\n`);
    return 0;
  },
});
