import { readdirSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import { isMockFile, readTestFile, selectTestFiles, type TestFile } from "@terrace/config/internal";
import { type SourceFile, warning } from "@terrace/diagnostics";
import { decodeSource } from "@terrace/parser";
import { codeOf } from "@terrace/system";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { fileOptions } from "../configuration/file-options.ts";

/** The test files of a project. */
export interface TestFiles {
  /** In the order of their paths. */
  readonly files: readonly TestFile[];
  /** The folders of mock files that each one reads. */
  readonly mockDirectories: ReadonlyMap<TestFile, readonly string[]>;
}

const normalised = (path: string): string => posix.join(path.replaceAll("\\", "/"), ".").replace(/(.)\/$/, "$1");

/** Undefined if there is no such folder. */
function namesIn(session: Session, directory: string): string[] | undefined {
  try {
    return readdirSync(session.onDisk(directory)).sort();
  } catch (thrown) {
    if (codeOf(thrown) === "ENOENT" || codeOf(thrown) === "ENOTDIR") return undefined;
    throw failure("Failed to read test directory", `${directory} cannot be read: ${session.messageOf(thrown)}.`);
  }
}

function readSources(session: Session, directory: string, names: readonly string[]): SourceFile[] {
  return names.flatMap((name) => {
    const path = posix.join(directory, name);
    try {
      const onDisk = session.onDisk(path);
      return statSync(onDisk).isDirectory() ? [] : decodeSource(readFileSync(onDisk), path).file;
    } catch (thrown) {
      throw failure("Failed to read file", `${path} cannot be read: ${session.messageOf(thrown)}.`);
    }
  });
}

/** Reads the test files in the root and directly in the test directory. Throws the errors of all of them. */
export function readTestFiles(session: Session, root: string, given = "tests"): TestFiles {
  const directory = normalised(given);
  if (isAbsolute(given) || directory.split("/")[0] === "..")
    throw failure(
      "Invalid testing directory",
      "It must be a relative path that stays inside the root module's folder.",
    );
  const sources = [...new Set([".", directory])].flatMap((folder) => {
    const path = normalised(posix.join(root, folder));
    const names = namesIn(session, path);
    if (!names && folder !== "tests")
      session.report([warning("Test directory does not exist", `There is no folder ${folder}.`)]);
    return readSources(session, path, selectTestFiles(names ?? [], fileOptions(session)));
  });
  const mockDirectories = new Map<TestFile, string[]>();
  const read = sources
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((source) => {
      const folders: string[] = [];
      const result = readTestFile(source, (written) => {
        const folder = normalised(isAbsolute(written) ? written : posix.join(root, written));
        const names = namesIn(session, folder);
        folders.push(folder);
        return names && readSources(session, folder, names.filter(isMockFile));
      });
      mockDirectories.set(result.file, folders);
      return result;
    });
  session.report(read.flatMap(({ diagnostics }) => diagnostics));
  return { files: read.map(({ file }) => file), mockDirectories };
}
