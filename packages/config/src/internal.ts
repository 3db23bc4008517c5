// For Terrace's own packages. Anything here may change in any release.
export {
  checkProvisionerArguments,
  LOCAL_EXEC,
  provisioningBodies,
  unknownProvisioners,
} from "./provisioner-schemas.ts";
export { checkRootModule } from "./root-checks.ts";
