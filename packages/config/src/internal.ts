// For Terrace's own packages. Anything here may change in any release.

export { MODULE_CALL_NAMES } from "./blocks/module-call.ts";
export { modeOf } from "./blocks/resource.ts";
export { unquoted } from "./blocks/static-values.ts";
export { FILE } from "./declarations.ts";
export { isOverrideFile, isQueryFile, twinOf } from "./files.ts";
export { type Grammar, grammars } from "./grammar.ts";
export { readInput } from "./inputs.ts";
export { parseOnce } from "./parsed-files.ts";
export {
  CONNECTION,
  checkProvisionerArguments,
  connectionOf,
  KINDS as PROVISIONER_KINDS,
  provisionerSchema,
  provisioningBodies,
  unknownProvisioners,
} from "./provisioner-schemas.ts";
export { beginsIn, onlyStopsRuns } from "./report.ts";
export { checkRootModule } from "./root-checks.ts";
export { isMockFile } from "./testing/mocks.ts";
export type {
  ExpectedFailure,
  GivenValues,
  HelperCall,
  Override,
  RunBlock,
  TestFile,
  TestProvider,
} from "./testing/model.ts";
export { checkTests, idleOverrides, loadHelpers, type TestedModules, testKeyOf } from "./testing/suite.ts";
export {
  isMockedThroughout,
  isSupplied,
  neededSupplies,
  type Supplies,
  type Supply,
  suppliesFor,
  treeUnderTest,
  usedProviders,
} from "./testing/supplied-providers.ts";
export { isTestFile, readTestFile, selectTestFiles } from "./testing/test-file.ts";
export { declares } from "./tree/declares.ts";
export { providerUsers } from "./tree/providers.ts";
