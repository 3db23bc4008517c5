// Compares each built package's public API with its report in api/. With --update, rewrites the reports.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { libraries, ROOT } from "./workspace.js";

const update = process.argv.includes("--update");
const scratch = mkdtempSync(join(tmpdir(), "terrace-api-"));
mkdirSync(join(ROOT, "api"), { recursive: true });

const entries = libraries.flatMap(({ name, folder, manifest }) =>
  Object.entries(manifest.exports)
    // These serve our own packages, and promise nothing.
    .filter(([path]) => !path.endsWith("/internal"))
    .map(([path, { types }]) => ({
      report: [name, ...path.split("/").slice(1)].join("-"),
      folder,
      file: join(folder, types.default ?? types),
    })),
);

const configOf = ({ report, folder, file }) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: file,
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            module: "NodeNext",
            target: "ES2023",
            skipLibCheck: true,
            types: ["node"],
            typeRoots: [join(ROOT, "node_modules/@types")],
          },
          files: [file],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: join(ROOT, "api"),
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: { default: { logLevel: "none" } },
        tsdocMessageReporting: { default: { logLevel: "none" } },
      },
    },
  });

const configs = entries.map(configOf);
// One compilation serves all the packages.
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: entries.map(({ file }) => file) });
const messageCallback = (message) => {
  message.handled = message.logLevel !== "error";
};
const changed = entries.filter((_, index) => {
  const { apiReportChanged, errorCount } = Extractor.invoke(configs[index], {
    localBuild: update,
    compilerState,
    messageCallback,
  });
  return errorCount > 0 || (apiReportChanged && !update);
});
rmSync(scratch, { recursive: true });

if (changed.length > 0) {
  console.error(`The public API changed: ${changed.map(({ report }) => report).join(", ")}.`);
  console.error('If you mean it, run "pnpm api:update" and add a changeset. Released API may only grow.');
  process.exit(1);
}
console.log(`${entries.length} API reports are up to date.`);
