import { compareKeys, compareText, formatKey, type InstanceKey } from "./instance-key.ts";

/** The names of the calls that lead to a module. The root module's is empty. */
export type ModulePath = readonly string[];

/** One instance of one module call. */
export interface ModuleStep {
  readonly name: string;
  readonly key: InstanceKey;
}

/** The calls, with their keys, that lead to one instance of a module. The root module's is empty. */
export type ModuleInstance = readonly ModuleStep[];

/** `module.a.module.b`, or nothing for the root. */
export const formatModulePath = (path: ModulePath): string => path.map((name) => `module.${name}`).join(".");

/** `module.a[0].module.b`, or nothing for the root. */
export function formatModuleInstance(module: ModuleInstance): string {
  let text = "";
  for (const { name, key } of module) text += `${text ? "." : ""}module.${name}${formatKey(key)}`;
  return text;
}

/** Puts a formatted module in front of an address inside it. */
export const within = (module: string, address: string): string => (module ? `${module}.${address}` : address);

/** Shallower modules come first, then by name and key from the outside in. */
export function compareModuleInstances(a: ModuleInstance, b: ModuleInstance): number {
  if (a === b || a.length !== b.length) return a.length - b.length;
  for (let depth = 0; depth < a.length; depth++) {
    const [left, right] = [a[depth] as ModuleStep, b[depth] as ModuleStep];
    const order = compareText(left.name, right.name) || compareKeys(left.key, right.key);
    if (order !== 0) return order;
  }
  return 0;
}
