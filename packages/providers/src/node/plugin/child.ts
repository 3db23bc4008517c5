import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@terrace/download";

const IS_WINDOWS = process.platform === "win32";
const KEPT_STDERR = 64 << 10;
/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TEMPORARY_DIRECTORY = 60;

/** Waits for a line from us. If the pipe closes first, we were killed, and the provider's process group follows. */
const WATCHDOG = 'read -r line || { kill -s KILL -- "-$1"; rm -rf -- "$2"; }';

function watch(pid: number, directory: string): ChildProcess {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "terrace-watchdog", String(pid), directory], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: process.env.PATH },
  });
  watchdog.on("error", () => {}).unref();
  (watchdog.stdin as Socket | null)?.on("error", () => {}).unref();
  return watchdog;
}

/** Without TLS only permissions guard a configured provider, so its socket goes in a folder that is ours alone. */
const privateDirectory = (): string =>
  mkdtempSync(
    join(IS_WINDOWS || Buffer.byteLength(tmpdir()) <= LONGEST_TEMPORARY_DIRECTORY ? tmpdir() : "/tmp", "terrace-"),
  );

/** A plugin's process. It is deaf to signals sent to our group, never outlives us, and keeps Node running only while held. */
export class Child {
  readonly socketDirectory = privateDirectory();
  /** The first line on standard output. */
  readonly firstLine: Promise<string>;
  /** How it ended, such as "exited with status 2". */
  readonly ended: Promise<string>;
  readonly #process: ChildProcess;
  #stderr = "";
  #holds = 0;

  constructor(executable: string, environment: Environment, onLog?: (chunk: Buffer) => void) {
    const env = { ...environment, PLUGIN_UNIX_SOCKET_DIR: this.socketDirectory };
    // On Windows it is the children that are not detached that end with their parent.
    const child = spawn(executable, [], { env, detached: !IS_WINDOWS, stdio: ["ignore", "pipe", "pipe"] });
    const watchdog = child.pid && !IS_WINDOWS ? watch(child.pid, this.socketDirectory) : undefined;
    this.#process = child;
    for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle.unref();
    child.stderr.on("data", (chunk: Buffer) => {
      onLog?.(chunk);
      this.#stderr += chunk.toString();
      if (this.#stderr.length > 2 * KEPT_STDERR) this.#stderr = this.#stderr.slice(-KEPT_STDERR);
    });
    this.firstLine = new Promise((resolve) => {
      let text = "";
      child.stdout.on("data", function collect(chunk: Buffer) {
        text += chunk.toString();
        if (!text.includes("\n") && text.length < KEPT_STDERR) return;
        child.stdout.off("data", collect).resume();
        resolve(text.split("\n", 1)[0] as string);
      });
    });
    this.ended = this.#ending().finally(() => {
      watchdog?.stdin?.end("\n");
      rmSync(this.socketDirectory, { recursive: true, force: true });
    });
  }

  #ending(): Promise<string> {
    return new Promise((resolve) => {
      this.#process.on("error", (cause) => resolve(`could not be run (${cause.message})`));
      this.#process.once("exit", (status, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
        // Its last words may still be in the pipe, which a process that it started can hold open for ever.
        const patience = setTimeout(resolve, 200, how);
        this.#process.once("close", () => {
          clearTimeout(patience);
          resolve(how);
        });
      });
    });
  }

  /** Keeps Node running until the work is done. */
  async holding<Result>(work: Promise<Result>): Promise<Result> {
    if (this.#holds++ === 0) this.#process.ref();
    try {
      return await work;
    } finally {
      if (--this.#holds === 0) this.#process.unref();
    }
  }

  /** Waits for it to end by itself, and kills it if that takes too long. */
  async end(patienceMs: number): Promise<string> {
    const timer = setTimeout(() => this.#kill(), patienceMs);
    return this.holding(this.ended).finally(() => clearTimeout(timer));
  }

  #kill(): void {
    const { pid, exitCode, signalCode } = this.#process;
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    try {
      process.kill(IS_WINDOWS ? pid : -pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  }

  /** The report of a Go panic. The logs around it may hold secrets, so they are left out. */
  get panic(): string {
    const at = this.#stderr.search(/^(panic|fatal error): /m);
    return at < 0 ? "" : this.#stderr.slice(at).split("\n", 40).join("\n").trim();
  }

  /** All that it last wrote. Only for a start that failed, when it has not been sent anything. */
  get lastWords(): string {
    return this.panic || this.#stderr.trim().split("\n").slice(-10).join("\n").slice(-2000);
  }
}
