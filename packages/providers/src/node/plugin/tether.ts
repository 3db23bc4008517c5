// How a provider's process is tied to ours on Unix.
//
// Only the terminal's foreground group may read from it, so where there is a terminal a provider stays in our group, and is
// started with Ctrl-C and the hangup ignored. Where there is none it gets a group of its own, which no signal to ours reaches.
import { closeSync, constants, existsSync, openSync } from "node:fs";
import { type Started, type Surroundings, start } from "@terrace/system";

/**
 * Waits for a line from us. If the pipe closes first, it kills the provider's group, or the provider with its descendants.
 * Each is stopped first, so that it starts no more of them.
 */
const WATCHDOG = `
exec 2>/dev/null # Nobody may be left to read it, and writing would then be fatal.
end() {
  kill -s STOP "$1"
  for child in $(cat /proc/"$1"/task/*/children || pgrep -P "$1"); do end "$child"; done
  kill -s KILL "$1"
}
read -r line || { kill -s KILL -- "-$1" || end "$1"; rm -rf -- "$2"; }`;

const SHIELD = 'trap "" INT HUP; exec "$0"';

export function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}

/** Starts a program in our process group, deaf to the terminal's signals. Node itself cannot pass that on. */
export const startShielded = (executable: string, surroundings: Surroundings): Started =>
  // Debian's sh drops variables with names such as TF_VAR_a-b. With these flags bash runs none of the user's files.
  existsSync("/bin/bash")
    ? start("/bin/bash", ["--norc", "-p", "-c", SHIELD, executable], surroundings)
    : start("/bin/sh", ["-c", SHIELD, executable], surroundings);

/** Starts the process that ends a provider, and removes its folder, when its input is closed with nothing written. */
export function startWatchdog(pid: number, directory: string, PATH: string | undefined): Started {
  const watchdog = start("/bin/sh", ["-c", WATCHDOG, "terrace-watchdog", String(pid), directory], {
    workingDirectory: "/",
    environment: { PATH },
    detached: true,
    takesInput: true,
  });
  watchdog.child.stdin?.on("error", () => {});
  return watchdog;
}
