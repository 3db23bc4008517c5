import type { Client } from "pg";
import type { Refusal, Storage } from "../../storage.ts";

/** The advisory lock of a state that has no row yet. Any other state's is its row's id. */
const CREATION_LOCK = "-1";

/** One row of the table of states. Its lock lasts as long as the connection that took it. */
export class PgStorage implements Storage {
  readonly path: string;
  readonly locking = "held";
  readonly #connect: () => Promise<Client>;
  readonly #table: string;
  readonly #name: string;
  /** Set from `tryLock` to `unlock`. */
  #held: { client: Client | undefined; key: string } | undefined;

  constructor(connect: () => Promise<Client>, table: string, name: string) {
    this.path = `${table.replaceAll('"', "")}/${name}`;
    this.#connect = connect;
    this.#table = table;
    this.#name = name;
  }

  get(): Promise<Buffer | undefined> {
    return this.#use(async (client) => {
      const { rows } = await client.query(`SELECT data FROM ${this.#table} WHERE name = $1`, [this.#name]);
      return rows[0]?.data ? Buffer.from(rows[0].data) : undefined;
    });
  }

  put(content: Buffer): Promise<void> {
    return this.#use(async (client) => {
      const held = this.#held;
      const isNew = held?.key === CREATION_LOCK;
      // A new row is locked before anybody can see it.
      const { rows } = await client.query(
        `INSERT INTO ${this.#table} (name, data) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET data = excluded.data
         RETURNING id, ${isNew ? "pg_try_advisory_lock(id)" : "false"} AS locked`,
        [this.#name, content.toString()],
      );
      if (!held || !rows[0].locked) return;
      held.key = String(rows[0].id);
      await client.query("SELECT pg_advisory_unlock($1::bigint)", [CREATION_LOCK]);
    });
  }

  async delete(): Promise<void> {
    await this.#use((client) => client.query(`DELETE FROM ${this.#table} WHERE name = $1`, [this.#name]));
  }

  async tryLock(): Promise<Refusal | undefined> {
    const client = await this.#connect();
    let key: string | undefined;
    try {
      key = await this.#take(client);
    } finally {
      if (key === undefined) await client.end();
    }
    if (key === undefined) return { holder: undefined };
    const held = { client: client as Client | undefined, key };
    client.on("error", () => {
      held.client = undefined;
    });
    this.#held = held;
    return undefined;
  }

  /** A connection that broke is made again, and the lock taken again, if no other run has come between. */
  async holds(): Promise<boolean> {
    return this.#held?.client !== undefined || !(await this.tryLock());
  }

  async unlock(): Promise<void> {
    if (!this.#held && (await this.tryLock())) {
      throw new Error("its lock belongs to a connection that is still open, and ends with that connection");
    }
    const client = this.#held?.client;
    this.#held = undefined;
    // Closing would release it too, but only some time after we return. If this fails, it is gone already.
    await client?.query("SELECT pg_advisory_unlock_all()").catch(() => {});
    await client?.end();
  }

  /** Gives the key that it locked. */
  async #take(client: Client): Promise<string | undefined> {
    const ask = async (call: string, key: string): Promise<boolean> =>
      (await client.query(`SELECT ${call}($1::bigint) AS done`, [key])).rows[0].done;
    const rowId = async (): Promise<string | undefined> =>
      (await client.query(`SELECT id::text FROM ${this.#table} WHERE name = $1`, [this.#name])).rows[0]?.id;

    const id = await rowId();
    const key = id ?? CREATION_LOCK;
    if (!(await ask("pg_try_advisory_lock", key))) return undefined;
    // Terraform keeps the creation lock after it has made the row. This asks without holding it.
    if (id !== undefined && !(await ask("pg_try_advisory_xact_lock_shared", CREATION_LOCK))) return undefined;
    if ((await rowId()) === id) return key;
    await ask("pg_advisory_unlock", key);
    return this.#take(client);
  }

  /** Works on the lock's connection, taking the lock again if that was lost, or else on one of its own. */
  async #use<T>(work: (client: Client) => Promise<T>): Promise<T> {
    if (this.#held && !this.#held.client && (await this.tryLock())) {
      throw new Error("the connection was lost, and another run has since taken the lock");
    }
    if (this.#held?.client) return work(this.#held.client);
    const client = await this.#connect();
    try {
      return await work(client);
    } finally {
      await client.end();
    }
  }
}
