import pg, { type Client } from "pg";
import type { Remote } from "../../storage.ts";
import type { Settings } from "../settings.ts";
import { newClient } from "./client.ts";
import { parseConnectionString } from "./connection-string.ts";
import { PgStorage } from "./storage.ts";

/** Keeps two first runs from creating the table at once. A key of two numbers never meets a state's lock. */
const SET_UP_LOCK = "1952805490, 1";

/** States as rows of the table `states`, one for each workspace. */
export function pgRemote(settings: Settings): Remote {
  const config = parseConnectionString(settings.text("conn_str", "PG_CONN_STR") ?? "", settings.surroundings);
  const schemaName = settings.text("schema_name", "PG_SCHEMA_NAME") ?? "terraform_remote_state";
  const schema = pg.escapeIdentifier(schemaName);
  const table = `${schema}.states`;
  const [makesSchema, makesTable, makesIndex] = ["schema", "table", "index"].map(
    (part) => !settings.flag(`skip_${part}_creation`, `PG_SKIP_${part.toUpperCase()}_CREATION`),
  );
  let isSetUp = false;

  /** Creates only what is missing, as even `IF NOT EXISTS` needs the right to create. */
  async function setUp(client: Client): Promise<void> {
    const { rows } = await client.query("SELECT to_regnamespace($1) AS schema, to_regclass($2) AS table", [
      schema,
      table,
    ]);
    if (rows[0].table) return;
    const statements = [
      `SELECT pg_advisory_xact_lock(${SET_UP_LOCK})`,
      makesSchema && !rows[0].schema && `CREATE SCHEMA IF NOT EXISTS ${schema}`,
      // One sequence serves every schema, because ids are the keys of locks, which are the whole database's.
      makesTable && "CREATE SEQUENCE IF NOT EXISTS public.global_states_id_seq AS bigint",
      makesTable &&
        `CREATE TABLE IF NOT EXISTS ${table}
         (id bigint PRIMARY KEY DEFAULT nextval('public.global_states_id_seq'), name text UNIQUE, data text)`,
      makesIndex && `CREATE UNIQUE INDEX IF NOT EXISTS states_by_name ON ${table} (name)`,
    ];
    await client.query(statements.filter(Boolean).join(";"));
  }

  async function connect(): Promise<Client> {
    // A broken connection also fails the next query, which reports it.
    const client = newClient(config, settings.surroundings).on("error", () => {});
    try {
      await client.connect();
      if (!isSetUp) await setUp(client);
      isSetUp = true;
      return client;
    } catch (thrown) {
      await client.end();
      throw thrown;
    }
  }

  return {
    server: `${config.host}:${config.port}/${config.database ?? config.user}`,
    storage: (workspace) => new PgStorage(connect, table, workspace),
    async list() {
      const client = await connect();
      try {
        return (await client.query(`SELECT name FROM ${table}`)).rows.map(({ name }) => name);
      } finally {
        await client.end();
      }
    },
  };
}
