import { readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import type { Host } from "@terrace/functions";
import type { Context } from "../command.ts";

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw thrown;
  }
}

/** A file's bytes, or undefined if there is no such file. */
export const readIfPresent = (path: string): Buffer | undefined => unlessAbsent(() => readFileSync(path));

/** The files and the clock that the language's functions see. */
export const nodeHost = (context: Context): Host => ({
  cwd: process.cwd(),
  originalCwd: context.originalDirectory,
  home: process.env.HOME ?? homedir(),
  readFile: readIfPresent,
  fileKind(path) {
    const entry = unlessAbsent(() => statSync(path));
    return entry && (entry.isFile() ? "file" : entry.isDirectory() ? "directory" : "other");
  },
  listDirectory: (path) => readdirSync(path),
  now: () => new Date(),
});
