import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { codeOf } from "./files.ts";

interface Addon {
  tryLock(descriptor: number, offset: number, length: number, exclusive: boolean): void;
}

/** The package's own search for its addon is slow. Its version is pinned, so the place is known. */
function loadAddon(): Addon {
  const require = createRequire(import.meta.url);
  const root = dirname(require.resolve("fs-native-extensions"));
  return require(join(root, "prebuilds", `${process.platform}-${process.arch}`, "fs-native-extensions.node"));
}

/**
 * Takes an exclusive `fcntl` lock on a whole file that is open for writing, without waiting. False if it is held
 * through another descriptor, of this process or any other. It lasts until the descriptor is closed, as it is when the
 * process dies. Throws where files cannot be locked: the prebuilt addon does not load on musl, for one.
 */
export function tryLockFile(descriptor: number): boolean {
  try {
    loadAddon().tryLock(descriptor, 0, 0, true);
    return true;
  } catch (thrown) {
    if (codeOf(thrown) === "EAGAIN") return false;
    throw thrown;
  }
}
