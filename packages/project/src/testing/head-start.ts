/**
 * A large provider takes longer to start than a file of mocked plans takes to run, and all that those want of it is to hear
 * that their arguments are valid. So the first file does not wait: each check is sent, and taken to pass, and what the runs
 * would tell is held back. Once every answer is in and none has a word to say, the runs stand. If one has, even a warning, all
 * is dropped and the file runs again, the plain way. Nothing that cannot be dropped happens before that is settled: an apply,
 * a real provider's configuration and a function's call all wait for `confirm`.
 */
import { setImmediate as nextTurn } from "node:timers/promises";
import { BUILT_IN_PROVIDER, type ProviderAddress } from "@terrace/addrs";
import type { Validations } from "@terrace/engine/internal";
import type { Provider, ProviderPool, Reply } from "@terrace/providers";
import { failure } from "../call/failure.ts";
import type { ProjectEvent } from "../events.ts";

const NO_OBJECTION = { diagnostics: [] };

const ask = (provider: Provider, method: string, args: unknown[]): Reply | undefined =>
  Reflect.get(provider, method)?.apply(provider, args);

export class HeadStart {
  readonly pool: ProviderPool;
  /** Apart from those of other runs, as they may rest on checks that fail. */
  readonly validations: Validations = new WeakMap();
  readonly #real: ProviderPool;
  readonly #emit: (event: ProjectEvent) => void;
  readonly #standIns = new Map<ProviderAddress, Provider>();
  readonly #checks: Promise<boolean>[] = [];
  #held: ProjectEvent[] | undefined = [];
  #starting = 0;
  #verdict: Promise<boolean> | undefined;

  constructor(real: ProviderPool, emit: (event: ProjectEvent) => void) {
    this.#real = real;
    this.#emit = emit;
    this.pool = {
      schema: (address) => real.schema(address),
      shared: async (address) => (address === BUILT_IN_PROVIDER ? real.shared(address) : this.#standInFor(address)),
      open: async (address, purpose) => {
        if (address !== BUILT_IN_PROVIDER) await this.confirm();
        return real.open(address, purpose);
      },
      stop: () => real.stop(),
      close: () => real.close(),
    };
  }

  emit(event: ProjectEvent): void {
    if (this.#held) this.#held.push(event);
    else this.#emit(event);
  }

  /** Ends the head start, and gives whether the runs so far stand. If they do, their events have been sent. */
  stands(): Promise<boolean> {
    this.#verdict ??= Promise.all(this.#checks).then((passed) => {
      if (passed.includes(false)) return false;
      for (const event of this.#held ?? []) this.#emit(event);
      this.#held = undefined;
      return true;
    });
    return this.#verdict;
  }

  /** Throws unless the runs so far stand. Nobody sees that error. */
  async confirm(): Promise<void> {
    if (!(await this.stands())) throw failure("The file must run again", "A provider has something to say.");
  }

  #standInFor(address: ProviderAddress): Provider {
    const known = this.#standIns.get(address);
    if (known) return known;
    const started = this.#real.shared(address);
    const onStarted = (): void => void (--this.#starting === 0 && this.stands());
    this.#starting++;
    this.#note(started.then(() => NO_OBJECTION));
    started.then(onStarted, onStarted);
    const standIn = new Proxy({} as Provider, {
      get: (_, method: string) =>
        method === "then" ? undefined : (...args: unknown[]) => this.#call(address, method, args),
    });
    this.#standIns.set(address, standIn);
    return standIn;
  }

  async #call(address: ProviderAddress, method: string, args: unknown[]): Promise<Awaited<Reply> | undefined> {
    const send = async () => ask(await this.#real.shared(address), method, args);
    if (this.#verdict || !method.startsWith("validate")) return this.confirm().then(send);
    this.#note(send());
    // The provider's first words are read only when the event loop turns.
    await nextTurn();
    return NO_OBJECTION;
  }

  #note(reply: Promise<Awaited<Reply> | undefined>): void {
    this.#checks.push(
      reply.then(
        (answer) => !answer?.diagnostics.length,
        () => false,
      ),
    );
  }
}
