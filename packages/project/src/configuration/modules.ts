import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { isConfigurationFile, type ModuleLoader } from "@terrace/config";
import { type Diagnostic, DiagnosticError, error, type SourceFile } from "@terrace/diagnostics";
import { installedLocator } from "@terrace/module-installer";
import { decodeSource } from "@terrace/parser";
import type { Session } from "../call/session.ts";

/** Reads the configuration files of a directory, whose files may still be in a staging `place`. */
export async function readDirectory(
  session: Session,
  directory: string,
  place = directory,
  isWanted = isConfigurationFile,
): ReturnType<ModuleLoader["readDirectory"]> {
  const files: SourceFile[] = [];
  const diagnostics: Diagnostic[] = [];
  let names: string[] = [];
  try {
    names = readdirSync(session.onDisk(place)).filter(isWanted).sort();
  } catch (thrown) {
    diagnostics.push(
      error("Failed to read module directory", `${directory} cannot be read: ${session.messageOf(thrown)}.`),
    );
  }
  for (const name of names) {
    const [path, onDisk] = [posix.join(directory, name), session.onDisk(posix.join(place, name))];
    try {
      if (statSync(onDisk).isDirectory()) continue;
      files.push(decodeSource(readFileSync(onDisk), path).file);
    } catch (thrown) {
      diagnostics.push(error("Failed to read file", `${path} cannot be read: ${session.messageOf(thrown)}.`));
    }
  }
  session.frontend.onFilesRead?.(files);
  return { files, diagnostics };
}

/** Loads the modules that `init` installed, and changes nothing. */
export const installedModules = (session: Session): ModuleLoader => ({
  readDirectory: (directory) => readDirectory(session, directory),
  locate: installedLocator({ dataDirectory: session.dataDirectory, ...session.surroundings }),
});

/** Also finds local modules that `init` has not recorded. */
export const withLocalModules = (session: Session, installed = installedModules(session)): ModuleLoader => ({
  ...installed,
  async locate(request) {
    if (request.source.kind !== "local") return installed.locate(request);
    const directory = posix.join(request.parentDirectory, request.source.path).replace(/(.)\/$/, "$1");
    if (statSync(session.onDisk(directory), { throwIfNoEntry: false })?.isDirectory()) return { directory };
    throw new DiagnosticError(
      error("Unreadable module directory", `There is no directory ${directory}.`, request.range),
    );
  },
});
