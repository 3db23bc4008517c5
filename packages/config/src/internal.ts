// For Terrace's own packages. Anything here may change in any release.

export { readInput } from "./inputs.ts";
export {
  checkProvisionerArguments,
  LOCAL_EXEC,
  provisioningBodies,
  unknownProvisioners,
} from "./provisioner-schemas.ts";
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
export {
  isSupplied,
  neededSupplies,
  type Supplies,
  type Supply,
  suppliesFor,
  treeUnderTest,
  usedProviders,
} from "./testing/supplied-providers.ts";
export { readTestFile, selectTestFiles } from "./testing/test-file.ts";
