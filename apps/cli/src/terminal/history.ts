import { appendFileSync, chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";

export const HISTORY_SIZE = 1000;
const PRIVATE = 0o600;

function historyFile(): string | undefined {
  const { TERRACE_HISTORY: setting, XDG_STATE_HOME: given } = process.env;
  if (setting === "off") return undefined;
  return join(given && isAbsolute(given) ? given : join(homedir(), ".local", "state"), "terrace", "console_history");
}

/** The console's lines from earlier sessions, the latest first. The console works without them if they cannot be read. */
export function readHistory(): string[] {
  try {
    const file = historyFile();
    if (!file) return [];
    const lines = readFileSync(file, "utf8")
      .split("\n")
      .filter((line) => line !== "");
    const kept = lines.slice(-HISTORY_SIZE);
    if (lines.length > 2 * HISTORY_SIZE) writeFileSync(file, `${kept.join("\n")}\n`, { mode: PRIVATE });
    return kept.reverse();
  } catch {
    return [];
  }
}

/** Adds to the file, so that consoles which are open at once keep each other's lines. */
export function addToHistory(lines: readonly string[]): void {
  try {
    const file = historyFile();
    if (!file) return;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, "", { mode: PRIVATE });
    chmodSync(file, PRIVATE);
    appendFileSync(file, `${lines.join("\n")}\n`);
  } catch {
    // A home that cannot be written is no reason to stop.
  }
}
