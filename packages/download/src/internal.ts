// For Terrace's own packages. Anything here may change in any release.
export { objectSetting } from "./hosts/cli-files.ts";
export { hostKey, readHostSettings } from "./hosts/settings.ts";
export { type TokenStore, tokenStore } from "./hosts/token-store.ts";
export { OciRepository } from "./oci/repository.ts";
export {
  encodePath,
  oneLine,
  parsed,
  refusedBy,
  replyOf,
  serverClient,
  succeeded,
  withoutProxies,
} from "./services/replies.ts";
export { keptFresh, placeOf, refuseOwnValues } from "./services/signing-in.ts";
