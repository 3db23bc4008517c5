import { holderOf } from "../../lock.ts";
import type { LockInfo, Refusal } from "../../storage.ts";
import { notLocked, wrongLockId } from "../server.ts";
import type { Collection, KubeObject } from "./api.ts";
import type { Labels } from "./secrets.ts";

const LOCK_INFO = "app.terraform.io/lock-info";

const heldBy = (lease: KubeObject, info: LockInfo | undefined): KubeObject => ({
  ...lease,
  metadata: {
    ...lease.metadata,
    annotations: { ...lease.metadata.annotations, [LOCK_INFO]: info && JSON.stringify(info) },
  },
  spec: { ...lease.spec, holderIdentity: info?.ID },
});

/** A lock as a Lease, whose holder is the lock's ID. It never expires, and stays when it is released. */
export class LeaseLock {
  readonly #leases: Collection;
  readonly #name: string;
  readonly #labels: Labels;
  readonly #taken: Set<string>;
  #own: string | undefined;

  /** `taken` has the IDs of all locks that one backend holds: a workspace is deleted through another storage than has its lock. */
  constructor(leases: Collection, name: string, labels: Labels, taken: Set<string>) {
    this.#leases = leases;
    this.#name = name;
    this.#labels = labels;
    this.#taken = taken;
  }

  async take(info: LockInfo): Promise<Refusal | undefined> {
    let lease = await this.#leases.get(this.#name);
    if (!lease?.spec?.holderIdentity) {
      const wanted = heldBy(lease ?? { metadata: { name: this.#name, labels: this.#labels } }, info);
      // A conflict is with another run, or with this request if it was sent again.
      lease = (await this.#leases.write(wanted)) ? wanted : await this.#leases.get(this.#name);
    }
    const ID = lease?.spec?.holderIdentity;
    if (ID !== info.ID)
      return { holder: JSON.stringify({ ...holderOf(lease?.metadata.annotations?.[LOCK_INFO]), ID }) };
    this.#own = ID;
    this.#taken.add(ID);
    return undefined;
  }

  async holds(id: string): Promise<boolean> {
    return (await this.#leases.get(this.#name))?.spec?.holderIdentity === id;
  }

  async release(id: string): Promise<void> {
    const isOwn = this.#own === id;
    this.#own = undefined;
    this.#taken.delete(id);
    const lease = await this.#leases.get(this.#name);
    // The workspace was deleted under this lock.
    if (!lease && isOwn) return;
    const holder = lease?.spec?.holderIdentity;
    if (!lease || !holder) throw notLocked();
    if (holder !== id) throw wrongLockId(holder, id);
    if (!(await this.#leases.write(heldBy(lease, undefined))) && (await this.holds(id)))
      throw new Error("its Lease was changed meanwhile");
  }

  /** Goes with its workspace. It stays if another run has it, or if this one does and is only taking a write back. */
  async delete(): Promise<void> {
    const lease = this.#own ? undefined : await this.#leases.get(this.#name);
    const holder = lease?.spec?.holderIdentity;
    if (lease && (!holder || this.#taken.has(holder))) await this.#leases.delete(this.#name);
  }
}
