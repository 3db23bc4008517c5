export { copyModule } from "./copy-module.ts";
export { installedLocator } from "./installed.ts";
export type { InstallerOptions, ModuleInstaller } from "./installer.ts";
export { moduleInstaller } from "./installer.ts";
export type { FetchOptions, Folders, Locate, ModuleLocation, ModuleRequest } from "./request.ts";
