import { hostname, userInfo } from "node:os";
import { LANGUAGE_VERSION } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import type { LockOptions } from "./backend.ts";
import type { LockInfo, Storage } from "./storage.ts";

const FIELDS = ["ID", "Path", "Operation", "Who", "Version", "Created", "Info"] as const;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return "";
  }
}

// The identifier only has to differ from others, and `node:crypto` is slow to load.
const randomHex = (digits: number): string =>
  Array.from({ length: digits }, () => Math.floor(Math.random() * 16).toString(16)).join("");

export const newLockInfo = (operation: string, path: string): LockInfo => ({
  ID: [8, 4, 4, 4, 12].map(randomHex).join("-"),
  Operation: operation,
  Info: "",
  Who: `${userName()}@${hostname()}`,
  Version: LANGUAGE_VERSION,
  Created: new Date().toISOString(),
  Path: path,
});

export const lockError = (detail: string): DiagnosticError =>
  new DiagnosticError(error("Error acquiring the state lock", detail));

export const lockLost = (path: string): DiagnosticError =>
  new DiagnosticError(
    error(
      "The state lock was lost",
      `The lock on ${path} was released by someone else, or has expired, so nothing more was started. Make sure that no other run is at work, then plan again.`,
    ),
  );

/** What a lock's text says of its holder, which may not have written it yet. */
export function holderOf(text: string | undefined): Partial<LockInfo> {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

/** The error for a lock that another run holds. `holder` is the text that it left, if any. */
function lockedBy(path: string, holder: string | undefined): DiagnosticError {
  const info = holderOf(holder);
  const lines = FIELDS.filter((field) => info[field]).map((field) => `\n  ${`${field}:`.padEnd(11)}${info[field]}`);
  return lockError(
    `Another run is using ${path}. Try again when it has ended, or wait for it with -lock-timeout=5m.` +
      (lines.length > 0 ? `\n\nLock Info:${lines.join("")}` : ""),
  );
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
  });
}

/** Asks for a lock until it is given. At the deadline or an abort, throws a `DiagnosticError` that names its holder. */
export async function acquire(storage: Storage, { operation, timeoutMs, signal }: LockOptions): Promise<LockInfo> {
  const deadline = Date.now() + timeoutMs;
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_RETRY_MS)) {
    const info = newLockInfo(operation, storage.path);
    const refusal = await storage.tryLock(info);
    if (!refusal) return info;
    if (Date.now() >= deadline || signal?.aborted) throw lockedBy(storage.path, refusal.holder);
    // Runs that began together should not all ask again together.
    await pause(Math.min(waitMs * (0.5 + Math.random() / 2), deadline - Date.now()), signal);
  }
}
