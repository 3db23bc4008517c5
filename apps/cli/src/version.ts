import manifest from "../package.json" with { type: "json" };

export const TERRACE_VERSION: string = manifest.version;
