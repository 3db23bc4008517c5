// A portable library loads through `import` or `require`, with or without a loader of ES modules. This says which those are,
// and what their package.json must hold.
import { isPure } from "./purity.js";

/** The pure packages, and one that asks for Node only when a folder is read. */
export const isPortable = (name) => name === "hcl2json" || isPure(`packages/${name}/src/index.ts`);

/** The entry points that have a CommonJS build, each with its file, such as `[".", "index"]`. */
export const portableEntries = ({ name, manifest }) =>
  Object.entries(manifest.exports)
    .map(([path, conditions]) => [path, conditions["terrace-source"].slice("./src/".length, -".ts".length)])
    .filter(([, entry]) => name === "hcl2json" || isPure(`packages/${name}/src/${entry}.ts`));

// Classes are compared by identity, so a program must get one copy of a package even if it mixes `import` and `require`. Node
// matches "module-sync" and bundlers "module" for both. Only what knows neither, such as Jest, goes on to the CommonJS build.
const conditionsOf = (entry) => ({
  "terrace-source": `./src/${entry}.ts`,
  types: { require: `./dist/cjs/${entry}.d.ts`, default: `./dist/${entry}.d.ts` },
  "module-sync": `./dist/${entry}.js`,
  module: `./dist/${entry}.js`,
  require: `./dist/cjs/${entry}.js`,
  default: `./dist/${entry}.js`,
});

/** The fields of a portable library's package.json that are not as they must be, with their right values. */
export function lackingFields(library) {
  const { manifest } = library;
  const entries = portableEntries(library);
  const wanted = {
    // These three serve TypeScript's older resolution, which knows no `exports`.
    main: "./dist/cjs/index.js",
    types: "./dist/cjs/index.d.ts",
    typesVersions: entries[1] && {
      "*": Object.fromEntries(entries.slice(1).map(([path, entry]) => [path.slice(2), [`./dist/cjs/${entry}.d.ts`]])),
    },
    exports: {
      ...manifest.exports,
      ...Object.fromEntries(entries.map(([path, entry]) => [path, conditionsOf(entry)])),
    },
    scripts: { ...manifest.scripts, build: "node ../../scripts/build-library.js" },
  };
  // As text, since the order of conditions matters.
  return Object.fromEntries(
    Object.entries(wanted).filter(([field, value]) => JSON.stringify(manifest[field]) !== JSON.stringify(value)),
  );
}
