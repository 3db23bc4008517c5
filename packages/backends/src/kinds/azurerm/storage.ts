import type { HttpResponse } from "@terrace/download";
import { digest } from "@terrace/system";
import { holderOf } from "../../lock.ts";
import type { LockInfo, Refusal, Storage } from "../../storage.ts";
import { notLocked, succeeded, wrongLockId } from "../server.ts";
import { type Container, type Extras, errorCodeOf } from "./container.ts";

const LOCK_INFO = "x-ms-meta-terraformlockid";
const NO_BLOB = /^BlobNotFound$/;
const NOT_OUR_LEASE = /^(BlobNotFound|Lease(IdMismatch|NotPresent|Lost).*)$/;
const NOTHING = Buffer.alloc(0);
const BLOCK_BLOB = { "x-ms-blob-type": "BlockBlob", "content-type": "application/json" };
const UNTOLD = { Info: 'The lease does not say whose it is. If no run is at work, use "az storage blob lease break".' };

const metadataOf = ({ headers }: HttpResponse): Record<string, string> =>
  Object.fromEntries(
    Object.entries(headers).flatMap(([name, value]) => (name.startsWith("x-ms-meta-") ? [[name, `${value}`]] : [])),
  );

const lockTextOf = (blob: HttpResponse): string => Buffer.from(metadataOf(blob)[LOCK_INFO] ?? "", "base64").toString();

const leased = (id: string | undefined): Record<string, string> => (id ? { "x-ms-lease-id": id } : {});

/** What the storages of one backend share. */
export interface Blobs {
  readonly container: Container;
  /** The account's and the container's names. */
  readonly path: string;
  readonly takesSnapshots: boolean;
  /** The lease that was last taken on each blob. A workspace is deleted through another storage than holds its lock. */
  readonly leases: Map<string, string>;
}

/** A blob. Its lock is a lease that never expires, with the lock's ID, and the blob's metadata says whose that is. */
export class BlobStorage implements Storage {
  readonly path: string;
  readonly locking = "stored";
  readonly #blobs: Blobs;
  readonly #name: string;
  #lease: string | undefined;

  constructor(blobs: Blobs, name: string) {
    this.#blobs = blobs;
    this.#name = name;
    this.path = `${blobs.path}/${name}`;
  }

  #send(method: string, extras: Extras): Promise<HttpResponse> {
    return this.#blobs.container.send(method, this.#name, extras);
  }

  #describe(): Promise<HttpResponse> {
    return this.#send("HEAD", { expected: NO_BLOB });
  }

  async get(): Promise<Buffer | undefined> {
    const response = await this.#send("GET", { expected: NO_BLOB });
    return succeeded(response) ? response.body : undefined;
  }

  async put(content: Buffer): Promise<void> {
    const [before, lease] = [await this.#describe(), leased(this.#lease)];
    if (this.#blobs.takesSnapshots && succeeded(before))
      await this.#send("PUT", { query: { comp: "snapshot" }, headers: lease });
    const checksum = digest("md5", content).toString("base64");
    // A write replaces the metadata too.
    await this.#send("PUT", {
      headers: { ...BLOCK_BLOB, ...metadataOf(before), ...lease, "content-md5": checksum },
      body: content,
    });
  }

  async delete(): Promise<void> {
    // A write is being taken back, and the lock would go with the blob.
    if (this.#lease) return this.put(NOTHING);
    await this.#send("DELETE", { headers: leased(this.#blobs.leases.get(this.#name)), expected: NO_BLOB });
    this.#blobs.leases.delete(this.#name);
  }

  #changeLease(
    action: "acquire" | "release",
    headers: Record<string, string>,
    expected: RegExp,
  ): Promise<HttpResponse> {
    return this.#send("PUT", {
      query: { comp: "lease" },
      headers: { ...headers, "x-ms-lease-action": action },
      expected,
    });
  }

  /** Asking again with the same ID succeeds, so a request may be sent twice. */
  async #acquire(id: string): Promise<boolean> {
    const headers = { "x-ms-proposed-lease-id": id, "x-ms-lease-duration": "-1" };
    const first = await this.#changeLease("acquire", headers, /^(BlobNotFound|LeaseAlreadyPresent)$/);
    if (!NO_BLOB.test(errorCodeOf(first))) return succeeded(first);
    const expected = /^(BlobAlreadyExists|ConditionNotMet|LeaseIdMissing)$/;
    await this.#send("PUT", { headers: { ...BLOCK_BLOB, "if-none-match": "*" }, expected });
    return succeeded(await this.#changeLease("acquire", headers, /^LeaseAlreadyPresent$/));
  }

  async tryLock(info: LockInfo): Promise<Refusal | undefined> {
    try {
      const isTaken = await this.#acquire(info.ID);
      const blob = await this.#describe();
      if (!isTaken) return { holder: lockTextOf(blob) || JSON.stringify(UNTOLD) };
      const told = { ...metadataOf(blob), [LOCK_INFO]: Buffer.from(JSON.stringify(info)).toString("base64") };
      await this.#send("PUT", { query: { comp: "metadata" }, headers: { ...told, ...leased(info.ID) } });
    } catch (thrown) {
      // Nobody could learn the ID of a lease that stayed. Without access to the container, none was taken.
      if (this.#blobs.container.isConnected)
        await this.#changeLease("release", leased(info.ID), NOT_OUR_LEASE).catch(() => {});
      throw thrown;
    }
    this.#lease = info.ID;
    this.#blobs.leases.set(this.#name, info.ID);
    return undefined;
  }

  async holds({ ID }: LockInfo): Promise<boolean> {
    return succeeded(await this.#send("HEAD", { headers: leased(ID), expected: NOT_OUR_LEASE }));
  }

  async unlock({ ID }: LockInfo): Promise<void> {
    const isOwn = this.#lease === ID;
    this.#lease = undefined;
    if (this.#blobs.leases.get(this.#name) === ID) this.#blobs.leases.delete(this.#name);
    const blob = await this.#describe();
    // The workspace was deleted under this lock.
    if (isOwn && !succeeded(blob)) return;
    if (blob.headers["x-ms-lease-status"] !== "locked") throw notLocked();
    const found = holderOf(lockTextOf(blob)).ID;
    if (found && found !== ID) throw wrongLockId(found, ID);
    if (!/^[\w-]+$/.test(ID)) throw wrongLockId(undefined, ID);
    const { [LOCK_INFO]: _, ...rest } = metadataOf(blob);
    const cleared = await this.#send("PUT", {
      query: { comp: "metadata" },
      headers: { ...rest, ...leased(ID) },
      expected: NOT_OUR_LEASE,
    });
    if (!succeeded(cleared)) throw wrongLockId(undefined, ID);
    // A request that was sent again finds the lease gone.
    await this.#changeLease("release", leased(ID), NOT_OUR_LEASE);
  }
}
