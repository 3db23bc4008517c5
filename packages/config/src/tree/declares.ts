import { formatResource, type Target } from "@terrace/addrs";
import type { ModuleTree } from "../model.ts";

/** Whether a tree has the block that a target names, whatever its instances. */
export function declares(root: ModuleTree, target: Target): boolean {
  const tree = target.module.reduce<ModuleTree | undefined>((at, { name }) => at?.children.get(name), root);
  return tree !== undefined && (target.kind === "module" || tree.module.resources.has(formatResource(target)));
}
