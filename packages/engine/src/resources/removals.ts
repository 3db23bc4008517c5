import type { ResourceInstance } from "@terrace/addrs";
import type { ModuleTree, Removed } from "@terrace/config";

/** A `removed` block, with the module that it is written in. */
export interface Removal {
  readonly statement: Removed;
  readonly tree: ModuleTree;
}

/** The `removed` block that covers an instance. One that names its resource wins over one that names a module. */
export function removalOf(root: ModuleTree, address: ResourceInstance): Removal | undefined {
  let found: Removal | undefined;
  let tree: ModuleTree | undefined = root;
  for (let depth = 0; tree; tree = tree.children.get(address.module[depth++]?.name ?? "")) {
    const inside = address.module.slice(depth);
    for (const statement of tree.module.removed) {
      const { from } = statement;
      if (!from.module.every((step, index) => step.name === inside[index]?.name)) continue;
      if (from.kind === "module") found = { statement, tree };
      else if (from.module.length === inside.length && from.type === address.type && from.name === address.name)
        return { statement, tree };
    }
  }
  return found;
}
