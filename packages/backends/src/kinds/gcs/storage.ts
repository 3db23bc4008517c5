import { holderOf } from "../../lock.ts";
import type { LockInfo, Refusal, Storage } from "../../storage.ts";
import { notLocked, replyOf, succeeded, wrongLockId } from "../server.ts";
import type { Bucket } from "./bucket.ts";

/** What the state's requests carry for a customer's key, or for one in Cloud KMS. The lock has neither. */
export type Encryption = Readonly<Record<"headers" | "query", Readonly<Record<string, string>>>>;

const [NOT_FOUND, UNMET] = [404, 412];

/** The object `STEM.tfstate`. Its lock is the object `STEM.tflock`, whose generation is the lock's ID. */
export class GcsStorage implements Storage {
  readonly path: string;
  readonly locking = "stored";
  readonly #bucket: Bucket;
  readonly #state: string;
  readonly #lock: string;
  readonly #encryption: Encryption;
  #own: { readonly id: string; readonly generation: string } | undefined;

  constructor(bucket: Bucket, stem: string, encryption: Encryption) {
    this.#bucket = bucket;
    this.#state = `${stem}.tfstate`;
    this.#lock = `${stem}.tflock`;
    this.#encryption = encryption;
    this.path = `gs://${bucket.name}/${this.#state}`;
  }

  async get(): Promise<Buffer | undefined> {
    const extras = { query: { alt: "media" }, headers: this.#encryption.headers, expected: [NOT_FOUND] };
    const response = await this.#bucket.object("GET", this.#state, extras);
    if (succeeded(response)) return response.body;
    await this.#bucket.checkExists(this.#state);
    return undefined;
  }

  async put(content: Buffer): Promise<void> {
    await this.#bucket.upload(this.#state, content, this.#encryption);
  }

  async delete(): Promise<void> {
    await this.#bucket.object("DELETE", this.#state, { expected: [NOT_FOUND] });
  }

  async tryLock(info: LockInfo): Promise<Refusal | undefined> {
    const extras = { query: { ifGenerationMatch: "0" }, expected: [UNMET] };
    const created = await this.#bucket.upload(this.#lock, Buffer.from(JSON.stringify(info)), extras);
    if (succeeded(created)) {
      this.#own = { id: info.ID, generation: replyOf<{ generation: string }>(created).generation };
      return undefined;
    }
    const generation = await this.#generation();
    if (!generation) return { holder: undefined };
    const query = { alt: "media", ifGenerationMatch: generation };
    const found = await this.#bucket.object("GET", this.#lock, { query, expected: [NOT_FOUND, UNMET] });
    const holder = succeeded(found) ? holderOf(found.body.toString()) : {};
    if (holder.ID !== info.ID) return { holder: JSON.stringify({ ...holder, ID: generation }) };
    // A request that was sent again meets its own lock.
    this.#own = { id: info.ID, generation };
    return undefined;
  }

  async #generation(): Promise<string | undefined> {
    const response = await this.#bucket.object("GET", this.#lock, { expected: [NOT_FOUND] });
    return succeeded(response) ? replyOf<{ generation: string }>(response).generation : undefined;
  }

  async holds(info: LockInfo): Promise<boolean> {
    return (await this.#generation()) === this.lockId(info);
  }

  lockId({ ID }: LockInfo): string {
    return this.#own?.id === ID ? this.#own.generation : ID;
  }

  async unlock(info: LockInfo): Promise<void> {
    const id = this.lockId(info);
    if (this.#own?.id !== info.ID) {
      const found = await this.#generation();
      if (found !== id) throw found ? wrongLockId(found, id) : notLocked();
    }
    // A request that was sent again finds the lock gone.
    const extras = { query: { ifGenerationMatch: id }, expected: [NOT_FOUND, UNMET] };
    if ((await this.#bucket.object("DELETE", this.#lock, extras)).status === UNMET)
      throw wrongLockId(await this.#generation(), id);
  }
}
