import type { Calls, Reply, Request } from "../worker/main.ts";
import { notify } from "./dom.ts";

/** Work that takes longer is worth a Stop button, and is not waited for once it is out of date. */
const SLOW_MS = 1000;

type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

/** A worker that can be stopped at any moment. The next call starts another. */
export class Engine {
  readonly #onPace: () => void;
  readonly #waiting = new Map<number, (result?: unknown) => void>();
  #worker: Worker | undefined;
  #timer: number | undefined;
  #count = 0;
  isSlow = false;

  /** `onPace` is told when `isSlow` has changed. */
  constructor(onPace: () => void) {
    this.#onPace = onPace;
  }

  /** Gives nothing if the worker is stopped first, or fails, which the page is then told. */
  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<Answer<Name> | undefined> {
    this.#worker ??= this.#start();
    const id = this.#count++;
    this.#worker.postMessage({ id, name, args } satisfies Request);
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve as (result?: unknown) => void);
      if (this.#waiting.size === 1) this.#restartClock();
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values()) resolve();
    this.#waiting.clear();
    this.#restartClock();
  }

  #start(): Worker {
    const worker = new Worker("worker.js");
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if ("fault" in data) notify(`Terrace failed, which is a bug: ${data.fault}`);
      this.#waiting.get(data.id)?.("result" in data ? data.result : undefined);
      this.#waiting.delete(data.id);
      this.#restartClock();
    });
    worker.addEventListener("error", () => {
      if (worker !== this.#worker) return;
      notify("The engine could not be loaded. Your work is saved; reload the page to try again.");
      this.stop();
    });
    return worker;
  }

  #restartClock(): void {
    clearTimeout(this.#timer);
    if (this.#waiting.size === 0) this.#setSlow(false);
    else this.#timer = setTimeout(() => this.#setSlow(true), SLOW_MS);
  }

  #setSlow(isSlow: boolean): void {
    this.isSlow = isSlow;
    this.#onPace();
  }
}
