import { readFileSync, statSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { homeOf, pathIn, type Surroundings } from "@terrace/system";
import pg, { type Client } from "pg";
import type { Connection } from "./connection-string.ts";

const FIELD = /((?:[^\\:]|\\.)*):/g;

/** The password on the first line of `~/.pgpass` that fits. As in `psql`, a file that others can read is ignored. */
function storedPassword(wanted: readonly string[], surroundings: Surroundings): string {
  const { workingDirectory, environment } = surroundings;
  const path = pathIn(workingDirectory, environment.PGPASSFILE || join(homeOf(surroundings), ".pgpass"));
  const stats = statSync(path, { throwIfNoEntry: false });
  const isUsable = stats?.isFile() && (process.platform === "win32" || (stats.mode & 0o077) === 0);
  const unescaped = (field: string): string => field.replace(/\\(.)/g, "$1");
  for (const line of isUsable ? readFileSync(path, "utf8").split(/\r?\n/) : []) {
    const fields = Array.from(`${line}:`.matchAll(FIELD), ([, field = ""]) => field);
    const fits = wanted.every((text, at) => fields[at] === "*" || unescaped(fields[at] ?? "") === text);
    if (fits && fields.length > wanted.length) return unescaped(fields.slice(wanted.length).join(":"));
  }
  throw new Error('the server asks for a password, and there is none in "conn_str", PGPASSWORD or the password file');
}

/** A container may run under a number that has no account. */
function accountName({ environment }: Surroundings): string {
  try {
    return userInfo().username;
  } catch {
    if (environment.USER) return environment.USER;
    throw new Error('this account has no name, and there is no user in "conn_str" or PGUSER');
  }
}

/** A client that is not connected yet. The library fills any setting that it is not given from `process.env`, so it gets all. */
export function newClient({ parameters, ...config }: Connection, surroundings: Surroundings): Client {
  const { environment } = surroundings;
  const user = config.user || accountName(surroundings);
  const database = config.database || user;
  const client = new pg.Client({
    ...config,
    user,
    database,
    password:
      config.password ||
      (async () => storedPassword([`${config.host}`, `${config.port}`, database, user], surroundings)),
    client_encoding: "utf8",
    sslnegotiation: environment.PGSSLNEGOTIATION === "direct" ? "direct" : "postgres",
  });
  // There is no way to ask for none of these, and a pooler may refuse even empty options.
  const { connectionParameters } = client as Client & { connectionParameters: object };
  Object.assign(connectionParameters, { options: config.options, replication: undefined });
  // The library sends only the parameters that it knows. A pooler takes some others by name, but none inside `options`.
  const starting = client as Client & { getStartupConf(): object };
  const known = starting.getStartupConf();
  starting.getStartupConf = () => ({ ...parameters, ...known });
  return client;
}
