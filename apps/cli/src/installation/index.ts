export { installedModules } from "./modules.ts";
export type { InstalledProviders } from "./providers.ts";
export { installedProviders } from "./providers.ts";
