import type { ResourceInstance } from "@terrace/addrs";
import type { ModuleTree, Removed } from "@terrace/config";

/** A `removed` block, with the module that it is written in. */
export interface Removal {
  readonly statement: Removed;
  readonly tree: ModuleTree;
}

/**
 * The `removed` block that decides an instance's fate. If any that covers it has `destroy = false`, the object is kept.
 * Otherwise the first that names its resource, which may have provisioners, wins over one that names a module.
 */
export function removalOf(root: ModuleTree, address: ResourceInstance): Removal | undefined {
  const covering: Removal[] = [];
  let tree: ModuleTree | undefined = root;
  for (let depth = 0; tree; tree = tree.children.get(address.module[depth++]?.name ?? "")) {
    const inside = address.module.slice(depth);
    for (const statement of tree.module.removed) {
      const { from } = statement;
      if (!from.module.every((step, index) => step.name === inside[index]?.name)) continue;
      const names =
        from.kind === "module" ||
        (from.module.length === inside.length && from.type === address.type && from.name === address.name);
      if (names) covering.push({ statement, tree });
    }
  }
  return (
    covering.find(({ statement }) => !statement.destroy) ??
    covering.find(({ statement }) => statement.from.kind === "resource") ??
    covering[0]
  );
}
