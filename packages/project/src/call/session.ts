import { setMaxListeners } from "node:events";
import { type Diagnostic, DiagnosticError, error, messageOf, warning } from "@terrace/diagnostics";
import { withCause } from "@terrace/diagnostics/internal";
import { pathIn, relativeMessage, type Surroundings } from "@terrace/system";
import type { Value } from "@terrace/values";
import type { ProjectEvent } from "../events.ts";
import { thresholdsIn } from "../log/levels.ts";
import type { Log } from "../log/log.ts";
import type { CallOptions, ProjectOptions } from "../options.ts";
import type { Outcome } from "../results.ts";
import { diagnosticsOf, failure, stopOnErrors } from "./failure.ts";
import type { Frontend, InterruptHandlers, Interrupts } from "./frontend.ts";
import { Secrets } from "./secrets.ts";

/** A project's options, checked and copied. */
export interface Setup extends Omit<ProjectOptions, "directory" | "environment" | "variables"> {
  readonly surroundings: Surroundings;
  readonly variables?: ReadonlyMap<string, Value>;
  readonly frontend?: Frontend;
}

/** A program's interrupts: the first of its signals to abort. */
class SignalInterrupts implements Interrupts {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #sources: readonly AbortSignal[];
  readonly #abort = (): void => this.#controller.abort();

  constructor(sources: readonly AbortSignal[]) {
    this.#sources = sources;
    // Every provider call in flight may listen.
    setMaxListeners(0, this.signal);
    for (const source of sources) source.addEventListener("abort", this.#abort);
    if (sources.some(({ aborted }) => aborted)) this.#abort();
  }

  get interrupted(): boolean {
    return this.signal.aborted;
  }

  on({ stop }: InterruptHandlers): () => void {
    // A checkpoint that fails here fails again, and is reported, when the state is saved.
    const listener = (): void => void (async () => stop?.())().catch(() => {});
    this.signal.addEventListener("abort", listener);
    return () => this.signal.removeEventListener("abort", listener);
  }

  end(): void {
    for (const source of this.#sources) source.removeEventListener("abort", this.#abort);
  }
}

/**
 * One call of a project, and the only way out of it. Whatever the work reports, returns or throws passes through here, which
 * is why no diagnostic leaves with a secret, every failure is a `DiagnosticError`, and no callback can cut an apply short.
 */
export class Session {
  readonly setup: Setup;
  readonly surroundings: Surroundings;
  readonly frontend: Frontend;
  /** `.terraform`, or what `TF_DATA_DIR` names, as users see it. */
  readonly dataDirectory: string;
  readonly interrupts: Interrupts;
  readonly secrets = new Secrets();
  /** The warnings so far. */
  readonly warnings: Diagnostic[] = [];
  /** The text of a state that could be written nowhere. */
  unsavedState: string | undefined;
  /** Only if the environment asks for one. Without it, none of its code is loaded. */
  log: Log | undefined;
  readonly #listeners: NonNullable<CallOptions["onEvent"]>[];
  #hasListenerFailed = false;

  constructor(setup: Setup, { signal, onEvent }: CallOptions) {
    this.setup = setup;
    this.surroundings = setup.surroundings;
    this.frontend = setup.frontend ?? {};
    this.dataDirectory = setup.surroundings.environment.TF_DATA_DIR || ".terraform";
    this.interrupts = this.frontend.interrupts ?? new SignalInterrupts([setup.signal ?? [], signal ?? []].flat());
    this.#listeners = [...new Set([setup.onEvent ?? [], onEvent ?? []].flat())];
  }

  /** Does the call's work. Diagnostics that the work gives follow the warnings that it reported. */
  async perform<Result extends object>(
    work: (session: Session) => Promise<Result>,
    name?: string,
  ): Promise<Result & Outcome> {
    try {
      const thresholds = thresholdsIn(this.surroundings.environment);
      if (thresholds) {
        const [{ Log }, { logEvent }] = await Promise.all([import("../log/log.ts"), import("../log/events.ts")]);
        const log = new Log(this, thresholds, name);
        this.log = log;
        this.#listeners.unshift((event) => logEvent(log, event));
      }
      this.stopIfInterrupted();
      const result: Result & Partial<Outcome> = await work(this);
      this.log?.close("done");
      return { ...result, diagnostics: [...this.warnings, ...this.secrets.conceal(result.diagnostics ?? [])] };
    } catch (thrown) {
      this.log?.close("failed");
      const failed = new DiagnosticError([...this.secrets.conceal(this.diagnosticsOf(thrown)), ...this.warnings]);
      throw this.unsavedState ? Object.defineProperty(failed, "unsavedState", { value: this.unsavedState }) : failed;
    } finally {
      if (this.interrupts instanceof SignalInterrupts) this.interrupts.end();
    }
  }

  /** Does some work that may be slow. `what` is for the log, and must hold no value. */
  timed<T>(what: string, work: () => Promise<T>): Promise<T> {
    return this.log ? this.log.timed("debug", what, work) : work();
  }

  /** Where a path that users see is on the disk. */
  onDisk(path: string): string {
    return pathIn(this.surroundings.workingDirectory, path);
  }

  /** The message of what was thrown, with its paths as users see them. */
  messageOf(thrown: unknown): string {
    return relativeMessage(thrown, this.surroundings.workingDirectory);
  }

  diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
    return diagnosticsOf(thrown, this.messageOf(thrown));
  }

  /** Ends the call if there is an error among them. Otherwise they are sent now, and kept for the result. */
  report(diagnostics: readonly Diagnostic[]): void {
    stopOnErrors(diagnostics);
    if (diagnostics.length === 0) return;
    const concealed = this.secrets.conceal(diagnostics);
    for (const diagnostic of concealed) this.warnings.push(diagnostic);
    this.emit({ type: "warnings", diagnostics: concealed });
  }

  /** Never throws. */
  emit(event: ProjectEvent): void {
    for (const listener of this.#listeners) {
      try {
        const returned = listener(event);
        if (returned instanceof Promise) returned.catch((thrown) => this.#listenerFailed(thrown));
      } catch (thrown) {
        this.#listenerFailed(thrown);
      }
    }
  }

  #listenerFailed(cause: unknown): void {
    if (this.#hasListenerFailed) return;
    this.#hasListenerFailed = true;
    this.report([withCause(warning("The onEvent callback failed", `The work went on. ${messageOf(cause)}`), cause)]);
  }

  /** Waits for the answer of one of the caller's functions. An interrupt ends the wait with none, so that no lock is kept. */
  async consult<Answer>(name: string, callback: () => Answer | Promise<Answer>): Promise<Answer | undefined> {
    if (this.interrupts.interrupted) return undefined;
    let forget = (): void => {};
    const interrupt = new Promise<undefined>((resolve) => {
      forget = this.interrupts.on({ stop: () => resolve(undefined) });
    });
    try {
      const answer = await this.timed(`wait for an answer (${name})`, () => Promise.race([callback(), interrupt]));
      return this.interrupts.interrupted ? undefined : answer;
    } catch (cause) {
      // The command's own callbacks throw what is meant to be shown.
      if (this.setup.frontend) throw cause;
      throw new DiagnosticError(withCause(error(`The ${name} callback failed`, messageOf(cause)), cause));
    } finally {
      forget();
    }
  }

  stopIfInterrupted(detail = "The call was interrupted."): void {
    if (this.interrupts.interrupted) throw failure("Operation cancelled", detail);
  }
}
