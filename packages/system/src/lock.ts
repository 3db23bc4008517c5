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
export const tryLockFile = (descriptor: number): boolean => tryLock(descriptor, 0, 0, true);

/** On Windows nobody else can read what is locked, so the byte lies far past the end. macOS locks only whole files. */
const MARK: [offset: number, length: number] = process.platform === "win32" ? [2 ** 50, 1] : [0, 0];

/** As `tryLockFile`, but others can still read the file. A shared lock needs it open only for reading. */
export const tryMarkFile = (descriptor: number, kind: "exclusive" | "shared"): boolean =>
  tryLock(descriptor, ...MARK, kind === "exclusive");

function tryLock(descriptor: number, offset: number, length: number, exclusive: boolean): boolean {
  try {
    loadAddon().tryLock(descriptor, offset, length, exclusive);
    return true;
  } catch (thrown) {
    if (codeOf(thrown) === "EAGAIN") return false;
    throw thrown;
  }
}
