import type { Cipher } from "./cipher.ts";
import { LARGEST_STATE, type Storage } from "./storage.ts";

const NOTHING = Buffer.alloc(0);

/** A storage's content in plain text, whatever it holds. No state is an empty buffer. */
export class SealedStorage {
  /** Whether what was last read should be written again, as the key or the method has changed. */
  isOutdated = false;
  readonly #storage: Storage;
  readonly #cipher: Cipher | undefined;

  constructor(storage: Storage, cipher: Cipher | undefined) {
    this.#storage = storage;
    this.#cipher = cipher;
  }

  get path(): string {
    return this.#storage.path;
  }

  /** The most bytes of a state that could be read again. */
  get largest(): number {
    return this.#storage.largest ?? LARGEST_STATE;
  }

  isTorn(content: Buffer): boolean {
    return this.#storage.isTorn?.(content) ?? false;
  }

  async get(checked: boolean): Promise<Buffer> {
    const stored = (await this.#storage.get(checked)) ?? NOTHING;
    if (!this.#cipher || !this.#isState(stored)) return stored;
    const { content, isOutdated } = await this.#cipher.open(stored, this.path);
    this.isOutdated = isOutdated;
    return content;
  }

  /** Replaces `previous`, which goes to the backup if the storage keeps one. */
  async put(content: Buffer, previous: Buffer): Promise<void> {
    const seal = (await this.#cipher?.sealer()) ?? ((plain: Buffer) => plain);
    this.#storage.backUp?.(() => (this.#isState(previous) ? seal(previous) : undefined));
    await this.#storage.put(this.#isState(content) ? seal(content) : content);
    this.isOutdated = false;
  }

  /** Undoes a `put`. A file stays, empty, as its lock belongs to it. */
  restore(previous: Buffer): Promise<void> {
    return previous.length > 0 || this.#storage.isTorn ? this.put(previous, NOTHING) : this.#storage.delete();
  }

  #isState(content: Buffer): boolean {
    return content.some((byte) => byte > 32) && !this.isTorn(content);
  }
}
