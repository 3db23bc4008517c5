import { lstatSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import type { Host } from "@terrace/functions";
import { codeOf, homeOf } from "@terrace/system";
import type { Session } from "../call/session.ts";

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (codeOf(thrown) === "ENOENT" || codeOf(thrown) === "ENOTDIR") return undefined;
    throw thrown;
  }
}

function kindOf(path: string): ReturnType<Host["fileKind"]> {
  const found = unlessAbsent(() => lstatSync(path));
  // As in Terraform, a link to nothing is no file, but one that leads through a file is an error.
  const entry = found?.isSymbolicLink() ? followLink(path) : found;
  return entry && (entry.isFile() ? "file" : entry.isDirectory() ? "directory" : "other");
}

function followLink(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (thrown) {
    if (codeOf(thrown) === "ENOENT") return undefined;
    throw thrown;
  }
}

/** The files and the clock that the language's functions see. */
export function nodeHost(session: Session): Host {
  const { surroundings, frontend } = session;
  const inFolder =
    <T>(use: (path: string) => T) =>
    (path: string): T => {
      try {
        return use(session.onDisk(path));
      } catch (thrown) {
        throw new Error(session.messageOf(thrown));
      }
    };
  return {
    cwd: surroundings.workingDirectory,
    originalCwd: frontend.originalDirectory,
    home: surroundings.environment.HOME ?? homeOf(surroundings),
    readFile: inFolder((path) => unlessAbsent(() => readFileSync(path))),
    fileKind: inFolder(kindOf),
    listDirectory: inFolder((path) => readdirSync(path)),
    now: () => new Date(),
  };
}
