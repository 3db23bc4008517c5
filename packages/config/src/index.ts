export { impliedLocalName } from "./blocks/meta-arguments.ts";
export { checkRootOutputs } from "./blocks/output.ts";
export { providerAddressOf } from "./blocks/required-providers.ts";
export type { FileOptions } from "./files.ts";
export { automaticVariablesFiles, isConfigurationFile } from "./files.ts";
export type { InputValue } from "./inputs.ts";
export { readInputs, readVariablesFile, variableValue } from "./inputs.ts";
export type {
  ActionBlock,
  ActionTrigger,
  Check,
  Condition,
  Connection,
  GivenValue,
  IgnoredPath,
  Import,
  ListBlock,
  Local,
  Module,
  ModuleCall,
  ModuleTree,
  Moved,
  Output,
  PassedProvider,
  ProviderBlock,
  ProviderRef,
  Provisioner,
  Removed,
  Repetition,
  RequiredProvider,
  ResourceBlock,
  TriggerEvent,
  Variable,
} from "./model.ts";
export { loadModule } from "./module.ts";
export type { ReferenceSite } from "./references/check-reference.ts";
export { checkReference } from "./references/check-reference.ts";
export type { LoadOptions } from "./tree/load.ts";
export { loadConfiguration } from "./tree/load.ts";
export type { ModuleLoader, ModuleLocation, ModuleRequest } from "./tree/loader.ts";
export { loaderFromFiles } from "./tree/loader.ts";
export type { ProviderConstraint, ResolvedProvider } from "./tree/providers.ts";
export { providerRequirements, resolveProvider } from "./tree/providers.ts";
export type { StaticOptions } from "./tree/static-evaluation.ts";
export { staticScope } from "./tree/static-evaluation.ts";
export { modulesOf } from "./tree/walk.ts";
export { readUntypedCollections } from "./untyped-collections.ts";
