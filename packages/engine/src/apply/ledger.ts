import { BUILT_IN_PROVIDER, formatResourceInstance } from "@terrace/addrs";
import type { ResourceChange } from "@terrace/plan";
import type { JournalRecord, State, StoredInstance, StoredObject } from "@terrace/state";
import { withObject } from "../resources/objects.ts";

/** Resolves once the record would survive a crash. */
export type Recorder = (record: JournalRecord) => Promise<void>;

/** The state as an apply changes it. Every change is in memory at once, and in the journal before it is reported. */
export class Ledger {
  readonly state: State;
  readonly #record: Recorder | undefined;
  #failure: { readonly thrown: unknown } | undefined;

  constructor(state: State, record: Recorder | undefined) {
    this.state = state;
    this.#record = record;
  }

  entryOf({ address }: ResourceChange): StoredInstance | undefined {
    return this.state.instances.get(formatResourceInstance(address));
  }

  /** Throws once the journal has failed, so that nothing more starts. */
  throwIfBroken(): void {
    if (this.#failure) throw this.#failure.thrown;
  }

  /** Notes a call that is about to be made, unless the journal has failed. */
  async intend({ address, provider }: ResourceChange, action: "create" | "update" | "delete"): Promise<void> {
    this.throwIfBroken();
    // The built-in provider's objects exist only in the state, so a crash can leave none of them behind.
    if (provider.provider !== BUILT_IN_PROVIDER)
      await this.#write({ kind: "intent", address: formatResourceInstance(address), action });
  }

  /** Closes an intent that changed nothing. */
  abandon({ address }: ResourceChange): Promise<void> {
    return this.#write({ kind: "abandoned", address: formatResourceInstance(address) });
  }

  /** Replaces or removes one object. Without a key that is the current one. */
  set(change: ResourceChange, deposedKey: string | undefined, object: StoredObject | undefined): Promise<void> {
    return this.put(withObject(this.entryOf(change), change, deposedKey, object));
  }

  put(instance: StoredInstance): Promise<void> {
    this.state.put(instance);
    return this.#write({ kind: "instance", instance });
  }

  async #write(record: JournalRecord): Promise<void> {
    try {
      await this.#record?.(record);
    } catch (thrown) {
      this.#failure ??= { thrown };
      throw thrown;
    }
  }
}
