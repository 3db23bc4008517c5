import type { ModuleTree } from "../model.ts";

/** Every module of a tree, parents first. */
export function modulesOf(tree: ModuleTree): ModuleTree[] {
  const modules = [tree];
  for (const { children } of modules) for (const child of children.values()) modules.push(child);
  return modules;
}
