import { type ModulePath, type Resource, type ResourceInstance, type Target, targetContains } from "@terrace/addrs";
import type { ResourceNode } from "../program/nodes.ts";

/** What `-target` or `-exclude` asked for. At most one of the two has entries. */
export interface Filters {
  readonly targets: readonly Target[];
  readonly excludes: readonly Target[];
}

export const isFiltered = ({ targets, excludes }: Filters): boolean => targets.length + excludes.length > 0;

/** Whether a target names a resource of the module at `path`, or a module around it, whatever its keys. */
export function touchesBlock(target: Target, path: ModulePath, { mode, type, name }: Resource): boolean {
  if (!target.module.every((step, index) => step.name === path[index])) return false;
  if (target.kind === "module") return true;
  return target.module.length === path.length && target.mode === mode && target.type === type && target.name === name;
}

export const touches = (target: Target, { tree, block }: ResourceNode): boolean =>
  touchesBlock(target, tree.path, block);

/** Whether a target takes in every instance that the block can have. */
export function covers(target: Target, node: ResourceNode): boolean {
  const keyed =
    target.module.some(({ key }) => key !== undefined) || (target.kind === "resource" && target.key !== undefined);
  return !keyed && touches(target, node);
}

export const namedBy = (targets: readonly Target[], address: ResourceInstance): boolean =>
  targets.some((target) => targetContains(target, address));
