import { setMaxListeners } from "node:events";
import type { InterruptHandlers } from "@terrace/project/internal";
import type { View } from "../views/view.ts";
import { exit, noteHangUp } from "./output.ts";

const LAST_WORK_MS = 2000;

/** Ctrl-C and SIGTERM. The first asks for a graceful stop; the second ends the process. */
export class Interrupts {
  readonly #view: View;
  readonly #handlers = new Set<InterruptHandlers>();
  #controller: AbortController | undefined;

  constructor(view: View) {
    this.#view = view;
  }

  get interrupted(): boolean {
    return this.#controller?.signal.aborted === true;
  }

  /** Aborted by the first interrupt. Until a command asks for this, an interrupt simply ends the process. */
  get signal(): AbortSignal {
    return this.#listen().signal;
  }

  /** Gives a function that removes the handlers again. */
  on(handlers: InterruptHandlers): () => void {
    this.#listen();
    this.#handlers.add(handlers);
    return () => this.#handlers.delete(handlers);
  }

  #listen(): AbortController {
    if (this.#controller) return this.#controller;
    const controller = new AbortController();
    // Every call in flight may listen.
    setMaxListeners(0, controller.signal);
    const interrupted = (): void => void (controller.signal.aborted ? this.#abandon() : this.#stop(controller));
    process.on("SIGINT", interrupted).on("SIGTERM", interrupted);
    if (process.platform === "win32") process.on("SIGBREAK", interrupted);
    // Work outlives its terminal. Node forgets that nohup ignored this signal, so it is ignored always.
    process.on("SIGHUP", noteHangUp);
    this.#controller = controller;
    return controller;
  }

  #stop(controller: AbortController): void {
    this.#view.say("\nInterrupt received. Waiting for the work under way to end; interrupt again to stop at once.");
    controller.abort();
    void this.#call("stop");
  }

  async #abandon(): Promise<void> {
    this.#view.say(
      "\nStopping at once. Every finished change is recorded; the next run names any that were under way.",
    );
    await Promise.race([this.#call("abandon"), new Promise((resolve) => setTimeout(resolve, LAST_WORK_MS))]);
    exit(1);
  }

  #call(name: keyof InterruptHandlers): Promise<unknown> {
    return Promise.allSettled([...this.#handlers].map(async (handlers) => handlers[name]?.()));
  }
}
