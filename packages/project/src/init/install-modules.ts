import { formatModulePath } from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, error } from "@terrace/diagnostics";
import { openNetwork, redactUrls } from "@terrace/download";
import type { Host } from "@terrace/functions";
import { copyModule, type ModuleRequest, moduleInstaller } from "@terrace/module-installer";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { readConfiguration } from "../configuration/load.ts";
import { readDirectory } from "../configuration/modules.ts";
import { loadSuite, type Suite } from "../testing/suite.ts";
import { cliFilesOf } from "./cli-files.ts";
import { watchDownloads } from "./downloads.ts";

const installerOptions = (session: Session) => ({
  dataDirectory: session.dataDirectory,
  watchTransfer: watchDownloads(session),
  onWarning: (warning: Diagnostic) => session.report([warning]),
  network: openNetwork({ ...session.surroundings, cliFiles: () => cliFilesOf(session) }),
  ...session.surroundings,
});

/** Fills an empty folder with a module's files. */
export async function copyRootModule(session: Session, source: string): Promise<void> {
  session.emit({ type: "log", message: `Copying configuration from "${redactUrls(source)}"...` });
  await copyModule(source, installerOptions(session));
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
  ...(host.digestFile && { digestFile: (path, algorithm) => host.digestFile?.(onDisk(path), algorithm) }),
  fileKind: (path) => host.fileKind(onDisk(path)),
  listDirectory: (path) => host.listDirectory(onDisk(path)),
});

/** Loads the configuration and its tests, installing each module as its source becomes known. */
export async function installModules(
  session: Session,
  options: {
    readonly upgrade: boolean;
    readonly isCopy?: boolean;
    readonly testDirectory?: string | undefined;
    onFirstCall?(): void;
  },
): Promise<Suite> {
  const { locate, onDisk, save } = moduleInstaller({
    ...installerOptions(session),
    upgrade: options.upgrade,
    onDownload(path, description) {
      const message = `Downloading ${description} for ${path.join(".")}...`;
      session.emit({ type: "module_download", module: formatModulePath(path), message });
    },
    onInstalled(path, { directory }) {
      const message = `- ${path.join(".")} in ${directory}`;
      session.emit({ type: "module_installed", module: formatModulePath(path), directory, message });
    },
  });
  let calls = 0;
  const loader = {
    readDirectory: (directory: string) => readDirectory(session, directory, onDisk(directory)),
    async locate(request: ModuleRequest) {
      session.stopIfInterrupted();
      if (calls++ === 0) options.onFirstCall?.();
      if (options.isCopy) refuseNeighbour(request);
      return locate(request);
    },
  };
  try {
    const host = seeingDrafts(nodeHost(session), onDisk);
    return await loadSuite(session, await readConfiguration(session, loader, host), options.testDirectory, {
      loader,
      host,
    });
  } finally {
    save();
  }
}

/** The first part of `init` alone. */
export async function get(session: Session, upgrade: boolean, testDirectory?: string): Promise<object> {
  await installModules(session, { upgrade, testDirectory });
  return {};
}
