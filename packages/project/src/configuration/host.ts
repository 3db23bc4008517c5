import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, sep } from "node:path";
import type { Host } from "@terrace/functions";
import { codeOf, type Environment, homeOf } from "@terrace/system";
import type { Session } from "../call/session.ts";
import { rememberingDigests } from "./file-digests.ts";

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

/** A folder by the path through which the shell entered it, links included, if `PWD` is truly that folder. */
function asEntered(directory: string, { PWD }: Environment): string {
  const isSame =
    PWD && PWD !== directory && isAbsolute(PWD) && existsSync(PWD) && realpathSync.native(PWD) === directory;
  return isSame ? PWD : directory;
}

const digestText: NonNullable<Host["digestText"]> = (text, algorithm, notation) => {
  const { getFips, hash } = process.getBuiltinModule("node:crypto");
  // Where Node keeps to FIPS it has no MD5, which the language must have.
  return getFips() ? undefined : hash(algorithm, text, notation);
};

/** The files and the clock that the language's functions see. `onRead` is told the full path of each file before it is read. */
export function nodeHost(session: Session, onRead?: (path: string) => void): Host {
  const { surroundings, frontend } = session;
  const digestFile = rememberingDigests();
  const inFolder =
    <T>(use: (path: string) => T) =>
    (path: string): T => {
      try {
        return use(session.onDisk(path));
      } catch (thrown) {
        throw new Error(session.messageOf(thrown));
      }
    };
  const reading = <T>(read: (path: string) => T) =>
    inFolder((path) => {
      onRead?.(path);
      return unlessAbsent(() => read(path));
    });
  return {
    pathStyle: sep === "/" ? "posix" : "windows",
    cwd: asEntered(surroundings.workingDirectory, surroundings.environment),
    originalCwd: frontend.originalDirectory && asEntered(frontend.originalDirectory, surroundings.environment),
    home: surroundings.environment.HOME ?? homeOf(surroundings),
    readFile: reading((path) => readFileSync(path)),
    digestFile: (path, algorithm) => reading((onDisk) => digestFile(algorithm, onDisk))(path),
    digestText,
    fileKind: inFolder(kindOf),
    listDirectory: inFolder((path) => readdirSync(path)),
    now: () => new Date(),
  };
}
