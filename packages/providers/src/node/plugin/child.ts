import { mkdtempSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { messageOf } from "@terrace/diagnostics";
import { type Started, type Surroundings, start, temporaryDirectoryOf } from "@terrace/system";
import { givenToProviders } from "./circumstances.ts";
import { hasTerminal, startShielded, startWatchdog } from "./tether.ts";

const IS_WINDOWS = process.platform === "win32";
const LONGEST_FIRST_LINE = 64 << 10;
/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TEMPORARY_DIRECTORY = 60;

/** Keeps a process and its pipes from holding Node open. */
function release({ child }: Started): void {
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket | null)?.unref();
}

/** A folder for the socket, which we can remove however the provider ends. */
function socketDirectoryIn(surroundings: Surroundings): string {
  const parent = temporaryDirectoryOf(surroundings);
  const fits = IS_WINDOWS || Buffer.byteLength(parent) <= LONGEST_TEMPORARY_DIRECTORY;
  return mkdtempSync(join(fits ? parent : "/tmp", "terrace-"));
}

/** A plugin's process. It is deaf to Ctrl-C and a lost terminal, never outlives us, and keeps Node running only while held. */
export class Child {
  /** The first line on standard output. */
  readonly firstLine: Promise<string>;
  /** How it ended, such as "exited with status 2". */
  readonly ended: Promise<string>;
  readonly #started: Started;
  readonly #sharesGroup: boolean;
  readonly #watchdog: Started | undefined;
  #holds = 0;

  constructor(executable: string, surroundings: Surroundings, onLog?: (chunk: Buffer) => void) {
    const { workingDirectory } = surroundings;
    const socketDirectory = socketDirectoryIn(surroundings);
    const environment = { ...givenToProviders(surroundings.environment), PLUGIN_UNIX_SOCKET_DIR: socketDirectory };
    this.#sharesGroup = !IS_WINDOWS && hasTerminal();
    this.#started = this.#sharesGroup
      ? startShielded(executable, { workingDirectory, environment })
      : // On Windows it is the children that are not detached that end with their parent.
        start(executable, [], { workingDirectory, environment, detached: !IS_WINDOWS });
    const { child } = this.#started;
    const { PATH } = surroundings.environment;
    const watchdog = child.pid && !IS_WINDOWS ? startWatchdog(child.pid, socketDirectory, PATH) : undefined;
    this.#watchdog = watchdog;
    if (watchdog) release(watchdog);
    release(this.#started);
    if (onLog) child.stderr.on("data", onLog);
    this.firstLine = new Promise((resolve) => {
      let text = "";
      child.stdout.on("data", function collect(chunk: Buffer) {
        text += chunk.toString();
        if (!text.includes("\n") && text.length < LONGEST_FIRST_LINE) return;
        child.stdout.off("data", collect).resume();
        resolve(text.split("\n", 1)[0] as string);
      });
    });
    this.ended = this.#ending().finally(() => {
      watchdog?.child.stdin?.end("\n");
      rmSync(socketDirectory, { recursive: true, force: true });
    });
  }

  #ending(): Promise<string> {
    const { child, ended } = this.#started;
    return new Promise((resolve) => {
      ended.catch((cause) => resolve(`could not be run (${messageOf(cause)})`));
      child.once("exit", (status, signal) => {
        const neverRan = this.#sharesGroup && (status === 126 || status === 127);
        const how = signal ? `was ended by ${signal}` : neverRan ? "could not be run" : `exited with status ${status}`;
        // Its last words may still be in the pipe, which a process that it started can hold open for ever.
        const patience = setTimeout(resolve, 200, how);
        child.once("close", () => {
          clearTimeout(patience);
          resolve(how);
        });
      });
    });
  }

  /** Keeps Node running until the work is done. */
  async holding<Result>(work: Promise<Result>): Promise<Result> {
    if (this.#holds++ === 0) this.#started.child.ref();
    try {
      return await work;
    } finally {
      if (--this.#holds === 0) this.#started.child.unref();
    }
  }

  /** Waits for it to end by itself, and kills it if that takes too long. */
  async end(patienceMs: number): Promise<string> {
    const timer = setTimeout(() => this.#kill(), patienceMs);
    return this.holding(this.ended).finally(() => clearTimeout(timer));
  }

  #kill(): void {
    const { pid, exitCode, signalCode } = this.#started.child;
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    if (this.#sharesGroup && this.#watchdog) {
      // It has no group to kill, and the watchdog knows how to find what it started.
      const killAlone = () => this.#started.child.kill("SIGKILL");
      this.#watchdog.child.stdin?.end();
      this.#watchdog.ended.then(killAlone, killAlone);
      return;
    }
    try {
      process.kill(IS_WINDOWS ? pid : -pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  }

  /** The report of a Go panic. The logs around it may hold secrets, so they are left out. */
  get panic(): string {
    const stderr = this.#started.stderr();
    const at = stderr.search(/^(panic|fatal error): /m);
    return at < 0 ? "" : stderr.slice(at).split("\n", 40).join("\n").trim();
  }

  /** All that it last wrote. Only for a start that failed, when it has not been sent anything. */
  get lastWords(): string {
    return this.panic || this.#started.stderr().trim().split("\n").slice(-10).join("\n").slice(-2000);
  }
}
