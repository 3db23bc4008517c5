import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, resolve, sep } from "node:path";

/** Environment variables. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** What a process has only one of. Passing these down lets one process work in several folders at once. */
export interface Surroundings {
  /** Absolute. Relative paths start here. */
  readonly workingDirectory: string;
  readonly environment: Environment;
}

/** The surroundings that a caller may give to an entry point. */
export interface SurroundingsOptions {
  /** Where relative paths start. The process's own unless given. */
  readonly workingDirectory?: string | undefined;
  /** Takes the place of `process.env`, which is then not read. */
  readonly environment?: Environment | undefined;
}

/**
 * Fills in what a caller left out from the process. Links in the directory's path are followed, as `cd` does, so that
 * `..` leads to the same place by whichever name the directory was given. It need not exist yet.
 */
export function surroundingsOf({ workingDirectory, environment = process.env }: SurroundingsOptions): Surroundings {
  if (!workingDirectory) return { workingDirectory: process.cwd(), environment };
  const absolute = existsSync(workingDirectory) ? realpathSync.native(workingDirectory) : resolve(workingDirectory);
  return { workingDirectory: absolute, environment };
}

/** The file that a process in `directory` would open by `path`. Unlike `resolve`, it leaves `link/..` to the system. */
export const pathIn = (directory: string, path: string): string =>
  isAbsolute(path) ? path : `${directory}${sep}${path}`;

/** The message of whatever was thrown, with the paths that Node quotes in it made relative to `directory` again. */
export const relativeMessage = (thrown: unknown, directory: string): string =>
  (thrown instanceof Error ? thrown.message : String(thrown)).replaceAll(`'${directory}${sep}`, "'");

/** The user's home: from the environment, or else from the system's list of users. Throws if neither has it. */
export function homeOf({ workingDirectory, environment }: Surroundings): string {
  const given = process.platform === "win32" ? environment.USERPROFILE : environment.HOME;
  return pathIn(workingDirectory, given || process.getBuiltinModule("node:os").userInfo().homedir);
}

/** The folder for temporary files that the environment names, or else the system's. */
export function temporaryDirectoryOf({ workingDirectory, environment }: Surroundings): string {
  const { TMPDIR, TMP, TEMP, SystemRoot = "C:\\Windows" } = environment;
  const path = process.platform === "win32" ? TEMP || TMP || `${SystemRoot}\\temp` : TMPDIR || TMP || TEMP || "/tmp";
  return resolve(workingDirectory, path);
}
