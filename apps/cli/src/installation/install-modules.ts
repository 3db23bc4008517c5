import { formatModulePath } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { redactUrls } from "@terrace/download";
import type { Host } from "@terrace/functions";
import { copyModule, type ModuleRequest, moduleInstaller } from "@terrace/module-installer";
import type { Context } from "../command.ts";
import { loadProject, type Project } from "../project/configuration.ts";
import { nodeHost } from "../project/host.ts";
import { readDirectory } from "./modules.ts";
import { downloadProgress } from "./progress.ts";

/** Does `init -from-module`. */
export async function copyRootModule({ view, dataDirectory }: Context, source: string): Promise<void> {
  const { say, watchTransfer } = downloadProgress(view);
  say(`Copying configuration from "${redactUrls(source)}"...`);
  await copyModule(source, { dataDirectory, watchTransfer });
}

/** A copy has other neighbours than its original, and one of them may happen to have the right name. */
function refuseNeighbour({ path, source, range }: ModuleRequest): void {
  if (path.length > 1 || source.kind !== "local" || !source.path.startsWith("../")) return;
  const detail = `The files were copied, but ${formatModulePath(path)} lay outside them. Give it a source that holds from here, and run init again.`;
  throw new DiagnosticError(error("Root module references parent directory", detail, range));
}

/** A source may be computed from a file in its caller's package, which must be the new one. */
const seeingDrafts = (host: Host, onDisk: (path: string) => string): Host => ({
  ...host,
  readFile: (path) => host.readFile(onDisk(path)),
  fileKind: (path) => host.fileKind(onDisk(path)),
  listDirectory: (path) => host.listDirectory(onDisk(path)),
});

/** Loads the configuration, installing each module as its source becomes known. */
export async function installModules(
  context: Context,
  options: { readonly upgrade: boolean; readonly isCopy?: boolean; onFirstCall?(): void },
): Promise<Project> {
  const { say, watchTransfer } = downloadProgress(context.view);
  const { locate, onDisk, save } = moduleInstaller({
    dataDirectory: context.dataDirectory,
    upgrade: options.upgrade,
    watchTransfer,
    onDownload: (path, description) => say(`Downloading ${description} for ${path.join(".")}...`),
    onInstalled: (path, { directory }) => say(`- ${path.join(".")} in ${directory}`),
  });
  let calls = 0;
  const loader = {
    readDirectory: (directory: string) => readDirectory(directory, onDisk(directory)),
    async locate(request: ModuleRequest) {
      if (calls++ === 0) options.onFirstCall?.();
      if (options.isCopy) refuseNeighbour(request);
      return locate(request);
    },
  };
  try {
    return await loadProject(context, loader, seeingDrafts(nodeHost(context), onDisk));
  } finally {
    save();
  }
}
