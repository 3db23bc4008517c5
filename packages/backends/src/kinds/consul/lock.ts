import { setTimeout as sleep } from "node:timers/promises";
import { holderOf } from "../../lock.ts";
import type { LockInfo, Refusal } from "../../storage.ts";
import { notLocked, replyOf, wrongLockId } from "../server.ts";
import { type Agent, bytesOf } from "./agent.ts";

/** Consul's own client takes a key with any other flags for something that is not a lock. */
const LOCK_FLAGS = "3304740253564472344";
const SESSION = { Name: "Consul API Lock", TTL: "15s", LockDelay: "5s" };
const RENEW_MS = 4000;
/** A little more than the delay for which Consul gives nobody a lock whose session has ended. */
const LONGEST_DELAY_MS = 6000;
const DELAY_POLL_MS = 250;

/** A lock that a session holds. The session's ID is the lock's, and it ends soon after nobody renews it. */
export class SessionLock {
  readonly #agent: Agent;
  readonly #key: string;
  readonly #infoKey: string;
  /** The ID of the info that `take` was last given, which tells the run's own release from a forced one. */
  #takenAs: string | undefined;
  #own: { readonly session: string; readonly renewal: NodeJS.Timeout } | undefined;

  constructor(agent: Agent, path: string) {
    this.#agent = agent;
    this.#key = `${path.replace(/\/$/, "")}/.lock`;
    this.#infoKey = `${this.#key}info`;
  }

  get session(): string | undefined {
    return this.#own?.session;
  }

  async #holder(): Promise<string | undefined> {
    return (await this.#agent.get(this.#key))?.Session;
  }

  async take(info: LockInfo): Promise<Refusal | undefined> {
    this.#takenAs = info.ID;
    await this.#endOwn();
    const created = await this.#agent.send("PUT", "session/create", { body: JSON.stringify(SESSION) });
    const session = replyOf<{ ID: string }>(created).ID;
    // A renewal that fails shows as a lost lock, if the next ones fail too.
    const renew = () => this.#agent.send("PUT", `session/renew/${session}`).catch(() => {});
    this.#own = { session, renewal: setInterval(renew, RENEW_MS).unref() };
    let isTaken = false;
    try {
      const refusal = await this.#acquire(session, { ...info, ID: session, Info: `consul session: ${session}` });
      isTaken = !refusal;
      return refusal;
    } finally {
      if (!isTaken) await this.#endOwn();
    }
  }

  async #acquire(session: string, info: LockInfo): Promise<Refusal | undefined> {
    const steps = [
      { Verb: "lock", Key: this.#key, Session: session, Flags: LOCK_FLAGS },
      { Verb: "set", Key: this.#infoKey, Value: Buffer.from(JSON.stringify(info)).toString("base64") },
    ] as const;
    for (const deadline = Date.now() + LONGEST_DELAY_MS; !(await this.#agent.transact(...steps)); ) {
      const ID = await this.#holder();
      if (ID) {
        const told = holderOf(bytesOf(await this.#agent.get(this.#infoKey)).toString());
        return { holder: JSON.stringify(told.ID === ID ? told : { ID }) };
      }
      // Nobody has it, so the delay is sat out.
      if (Date.now() > deadline)
        return { holder: JSON.stringify({ Info: "Consul still withholds it after its last holder." }) };
      await sleep(DELAY_POLL_MS);
    }
    return undefined;
  }

  async holds(): Promise<boolean> {
    return this.#own !== undefined && (await this.#holder()) === this.#own.session;
  }

  async release(id: string): Promise<void> {
    if (id === this.#takenAs) {
      if (this.#own) await this.#remove(this.#own.session).finally(() => this.#endOwn());
      return;
    }
    const holder = await this.#holder();
    if (!holder) throw notLocked();
    if (holder !== id) throw wrongLockId(holder, id);
    await this.#remove(id);
    await this.#agent.send("PUT", `session/destroy/${id}`);
  }

  /** Does nothing to another session's lock. It comes before the session's end, which would start the delay. */
  async #remove(session: string): Promise<void> {
    await this.#agent.transact(
      { Verb: "check-session", Key: this.#key, Session: session },
      { Verb: "delete", Key: this.#infoKey },
      { Verb: "delete", Key: this.#key },
    );
  }

  async #endOwn(): Promise<void> {
    const own = this.#own;
    this.#own = undefined;
    clearInterval(own?.renewal);
    // If this fails, the session expires.
    if (own) await this.#agent.send("PUT", `session/destroy/${own.session}`).catch(() => {});
  }
}
