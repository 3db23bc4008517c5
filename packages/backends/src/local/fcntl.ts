import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { messageOf } from "@terrace/diagnostics";
import { lockError } from "../lock-info.ts";

// F_OFD_SETLK (37) for writing, on the whole file, with the `struct flock` of 64-bit Linux.
const PERL_LOCK =
  'open(my $f, "+<&=", 3) or exit 2; my $l = pack("s s x4 q q i x4", 1, 0, 0, 0, 0);' +
  "exit(fcntl($f, 37, $l) ? 0 : $!{EAGAIN} || $!{EACCES} ? 1 : 2)";

/** The lock belongs to the open file, not to the process, so it outlives the child that takes it. */
export async function tryLockWithPerl(descriptor: number): Promise<boolean | undefined> {
  if (process.platform !== "linux" || !process.arch.endsWith("64")) return undefined;
  const { spawnSync } = await import("node:child_process");
  const { status } = spawnSync("perl", ["-e", PERL_LOCK], { stdio: ["ignore", "ignore", "ignore", descriptor] });
  return status === 0 || status === 1 ? status === 0 : undefined;
}

interface Addon {
  tryLock(descriptor: number, offset: number, length: number, exclusive: boolean): void;
}

/** The package's own search for its addon takes a fifth of a small plan's time. Its version is pinned, so the place is known. */
function tryLockWithAddon(descriptor: number): boolean {
  const require = createRequire(import.meta.url);
  const folder = join(
    dirname(require.resolve("fs-native-extensions")),
    "prebuilds",
    `${process.platform}-${process.arch}`,
  );
  const addon: Addon = require(join(folder, "fs-native-extensions.node"));
  try {
    addon.tryLock(descriptor, 0, 0, true);
    return true;
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === "EAGAIN") return false;
    throw thrown;
  }
}

/** Takes the kind of lock that Terraform takes, until the descriptor is closed. False if another holds it. */
export async function tryLock(descriptor: number): Promise<boolean> {
  try {
    return tryLockWithAddon(descriptor);
  } catch (thrown) {
    // The addon has no build for musl.
    const locked = await tryLockWithPerl(descriptor);
    if (locked !== undefined) return locked;
    throw lockError(
      `Files cannot be locked here (${messageOf(thrown).split("\n")[0]}). ` +
        "Install perl, or pass -lock=false if nothing else uses this state.",
    );
  }
}
