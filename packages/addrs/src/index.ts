export { type ActionInstance, formatActionInstance, parseActionInstance } from "./action.ts";
export type { Constraints } from "./constraints.ts";
export { formatConstraints, parseConstraints, satisfies } from "./constraints.ts";
export { DEFAULT_HOST, OPENTOFU_HOST } from "./host.ts";
export type { InstanceKey } from "./instance-key.ts";
export { formatKey } from "./instance-key.ts";
export type { ModuleInstance, ModulePath, ModuleStep } from "./module.ts";
export { formatModuleInstance, formatModulePath } from "./module.ts";
export type { ModuleSource } from "./module-source.ts";
export { formatModuleSource, parseModuleSource } from "./module-source.ts";
export type { ProviderAddress, ProviderConfig } from "./provider.ts";
export {
  BUILT_IN_PROVIDER,
  displayProvider,
  formatProviderConfig,
  impliedProvider,
  parseProviderAddress,
  parseProviderConfig,
  providerParts,
  twinProvider,
} from "./provider.ts";
export type { Reference } from "./reference.ts";
export { parseReference } from "./reference.ts";
export type { Resource, ResourceInstance, ResourceMode } from "./resource.ts";
export { compareResourceInstances, formatResource, formatResourceBlock, formatResourceInstance } from "./resource.ts";
export type { Target } from "./target.ts";
export {
  formatTarget,
  parseModuleInstance,
  parseResourceInstance,
  parseTarget,
  targetContains,
  targetFromExpression,
} from "./target.ts";
export type { Version } from "./version.ts";
export { compareVersions, formatVersion, LANGUAGE_VERSION, parseVersion } from "./version.ts";
