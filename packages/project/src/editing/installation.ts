import { join } from "node:path";
import type { FileOptions, GivenValue, ModuleLoader, ModuleTree } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Host } from "@terrace/functions";
import { LOCK_FILE } from "@terrace/providers/node";
import type { Surroundings } from "@terrace/system";
import { Session } from "../call/session.ts";
import { fileOptions } from "../configuration/file-options.ts";
import { nodeHost } from "../configuration/host.ts";
import { installedModules } from "../configuration/modules.ts";
import { variablesInEnvironment } from "../configuration/variables.ts";
import { encryptionFaults } from "../state/encryption.ts";
import { currentWorkspace } from "../state/selection.ts";
import { IdleProviders } from "./providers.ts";

/** What `init` and the environment add to a folder's files. It takes no lock, opens no backend and writes nothing there. */
export interface Installed extends FileOptions {
  readonly providers: IdleProviders | undefined;
  readonly locate: ModuleLoader["locate"];
  readonly host: Host;
  readonly given: ReadonlyMap<string, GivenValue>;
  readonly workspace: string | undefined;
  /** Once one of these files, or anything in one of these folders, has changed, this is to be closed and opened anew. */
  readonly madeFrom: readonly string[];
  /** Adds what `validate` finds besides the engine, and hides what quotes a backend's settings. */
  review(diagnostics: readonly Diagnostic[], tree: ModuleTree): Promise<Diagnostic[]>;
  close(): Promise<void>;
}

/** `onRead` is told each path on the disk that a function such as `file` looks at. */
function watchedHost(session: Session, onRead: (path: string) => void): Host {
  const host = nodeHost(session);
  const noted = (path: string): string => {
    onRead(session.onDisk(path));
    return path;
  };
  // A pipe or a device may never end, and standard input is the editor's own.
  const regular = (path: string): string => {
    if (host.fileKind(noted(path)) === "other") throw new Error("it is not a regular file");
    return path;
  };
  return {
    ...host,
    readFile: (path) => host.readFile(regular(path)),
    digestFile: (path, algorithm) => host.digestFile?.(regular(path), algorithm),
    fileKind: (path) => host.fileKind(noted(path)),
    listDirectory: (path) => host.listDirectory(noted(path)),
  };
}

/** Never throws: what cannot be read, such as a broken lock file, is among the diagnostics of `review`. */
export function openInstalled(surroundings: Surroundings, onRead: (path: string) => void): Installed {
  const session = new Session({ surroundings }, {});
  function attempt<T>(work: () => T, faults: Diagnostic[]): T | undefined {
    try {
      return work();
    } catch (thrown) {
      faults.push(...session.diagnosticsOf(thrown));
      return undefined;
    }
  }
  const faults: Diagnostic[] = [];
  const providers = attempt(() => new IdleProviders(session), faults);
  const inData = ["providers", "environment", "modules/modules.json"].map((name) => join(session.dataDirectory, name));
  return {
    ...attempt(() => fileOptions(session), faults),
    providers,
    locate: installedModules(session).locate,
    host: watchedHost(session, onRead),
    given: new Map(variablesInEnvironment(session)),
    workspace: attempt(() => currentWorkspace(session), faults),
    madeFrom: [LOCK_FILE, ...inData].map((path) => session.onDisk(path)),
    async review(diagnostics, tree) {
      const more = [...faults];
      if (diagnostics.some(({ summary }) => summary === "Plugin did not respond")) await providers?.restart();
      if (!tree.errors?.length) {
        more.push(...(attempt(() => providers?.faultsIn(tree), more) ?? []));
        more.push(...(await encryptionFaults(session, tree.module).catch((thrown) => session.diagnosticsOf(thrown))));
      }
      return session.secrets.conceal([...diagnostics, ...more]);
    },
    close: async () => providers?.close(),
  };
}
