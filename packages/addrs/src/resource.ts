import { compareKeys, compareText, formatKey, type InstanceKey } from "./instance-key.ts";
import {
  compareModuleInstances,
  formatModuleInstance,
  formatModulePath,
  type ModuleInstance,
  type ModulePath,
  within,
} from "./module.ts";

/** Whether a block is a `resource`, a `data` source or `ephemeral`. */
export type ResourceMode = "managed" | "data" | "ephemeral";

/** A resource block, as its own module names it. */
export interface Resource {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
}

/** One instance of a resource in one instance of a module. */
export interface ResourceInstance extends Resource {
  readonly module: ModuleInstance;
  readonly key: InstanceKey;
}

/** `type.name`, `data.type.name` or `ephemeral.type.name`. */
export const formatResource = ({ mode, type, name }: Resource): string =>
  mode === "managed" ? `${type}.${name}` : `${mode}.${type}.${name}`;

/** The full address, such as `module.a[0].type.name["key"]`. */
export function formatResourceInstance(instance: ResourceInstance): string {
  // Tables keep these as keys. A join gives one string, where `+` gives a tree of them at three times the size.
  return [within(formatModuleInstance(instance.module), formatResource(instance)), formatKey(instance.key)].join("");
}

/** A block's address without any keys, as in a state's dependencies: `module.a.type.name`. */
export const formatResourceBlock = (path: ModulePath, resource: Resource): string =>
  within(formatModulePath(path), formatResource(resource));

/** The order of plans and listings: by module, then data sources first, then by type, name and key. */
export const compareResourceInstances = (a: ResourceInstance, b: ResourceInstance): number =>
  compareModuleInstances(a.module, b.module) ||
  compareText(a.mode, b.mode) ||
  compareText(a.type, b.type) ||
  compareText(a.name, b.name) ||
  compareKeys(a.key, b.key);

/** The address of the block that an instance comes from, as a state's dependencies name it. */
export const blockOf = (address: ResourceInstance): string =>
  formatResourceBlock(
    address.module.map((step) => step.name),
    address,
  );
