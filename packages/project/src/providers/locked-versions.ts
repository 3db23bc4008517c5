import { LOCK_FILE, readLockFile } from "@terrace/providers/node";
import type { Session } from "../call/session.ts";

/** The version of each provider in the lock file, by address. */
export async function lockedVersions({
  surroundings: { workingDirectory },
}: Session): Promise<{ versions: [string, string][] }> {
  const locks = readLockFile(LOCK_FILE, { workingDirectory });
  return { versions: Array.from(locks, ([address, { version }]) => [address, version]) };
}
