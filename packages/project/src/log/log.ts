import { appendFileSync } from "node:fs";
import { LANGUAGE_VERSION, type ProviderAddress, providerParts } from "@terrace/addrs";
import { warning } from "@terrace/diagnostics";
import { OWNER_ONLY } from "@terrace/system";
import type { Session } from "../call/session.ts";
import type { Level, Thresholds } from "./levels.ts";
import { lineOf, providerEntry } from "./lines.ts";

const REMINDER_MS = 5000;

interface Wait {
  readonly what: string;
  readonly level: Level;
  readonly since: number;
}

const ageOf = ({ since }: Wait): string => `${((performance.now() - since) / 1000).toFixed(3)}s`;

/**
 * A call's log, which exists only if one is asked for. It is given names and never values, ids or the text of errors, so
 * Terrace's own lines hold no secret. Each line is written at once, as the process of a run that hangs is often killed.
 */
export class Log {
  readonly #session: Session;
  readonly #thresholds: Thresholds;
  readonly #waits = new Map<unknown, Wait>();
  readonly #timer = setInterval(() => this.#remind(), REMINDER_MS).unref();
  #path: string | undefined;

  constructor(session: Session, thresholds: Thresholds, call: string | undefined) {
    this.#session = session;
    this.#thresholds = thresholds;
    this.#path = session.surroundings.environment.TF_LOG_PATH;
    const { title = `Terrace: ${call ?? "a call"}`, flags = [] } = session.frontend;
    this.write("info", `Terraform version: ${LANGUAGE_VERSION} (compatible)`);
    this.write("info", [title, ...flags.map(({ name }) => `-${name}`)].join(" "));
  }

  write(level: Level, message: string): void {
    const line = lineOf({ level, message }, this.#thresholds.core);
    if (line && !this.#append(line)) this.#session.emit({ type: "core_log", line });
  }

  fromProvider(address: ProviderAddress, text: string): void {
    const line = lineOf(providerEntry(providerParts(address).type, text), this.#thresholds.provider);
    if (!this.#append(line)) this.#session.emit({ type: "provider_log", text: `${text}\n`, line });
  }

  /** Until `end` with the same key, the log reminds of this. */
  begin(key: unknown, level: Level, what: string): void {
    this.#waits.set(key, { what, level, since: performance.now() });
    this.write(level, `${what}: started`);
  }

  end(key: unknown, outcome = "done"): void {
    const wait = this.#waits.get(key);
    this.#waits.delete(key);
    if (wait) this.write(wait.level, `${wait.what}: ${outcome} after ${ageOf(wait)}`);
  }

  async timed<T>(level: Level, what: string, work: () => Promise<T>): Promise<T> {
    const key = {};
    this.begin(key, level, what);
    try {
      const result = await work();
      this.end(key);
      return result;
    } finally {
      this.end(key, "failed");
    }
  }

  close(outcome: "done" | "failed"): void {
    clearInterval(this.#timer);
    for (const key of this.#waits.keys()) this.end(key, outcome);
  }

  #remind(): void {
    for (const wait of this.#waits.values()) {
      if (performance.now() - wait.since >= REMINDER_MS / 2)
        this.write("info", `${wait.what}: still waiting after ${ageOf(wait)}`);
    }
  }

  /** Gives whether there is a file that took the line. */
  #append(line: string): boolean {
    const path = this.#path;
    if (!path) return false;
    try {
      if (line) appendFileSync(this.#session.onDisk(path), line, { mode: OWNER_ONLY });
      return true;
    } catch (thrown) {
      this.#path = undefined;
      this.#session.report([warning("Cannot write to TF_LOG_PATH", `${this.#session.messageOf(thrown)}.`)]);
      return false;
    }
  }
}
