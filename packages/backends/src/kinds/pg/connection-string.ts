import { readFileSync } from "node:fs";
import type { ConnectionOptions } from "node:tls";
import { pathIn, type Surroundings } from "@terrace/system";
import type { ClientConfig } from "pg";
import { invalidSettings } from "../settings.ts";

const VARIABLES: Readonly<Record<string, string>> = {
  host: "PGHOST",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
  sslmode: "PGSSLMODE",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslrootcert: "PGSSLROOTCERT",
};
/** Settings of Terraform's driver that have no variable. A server would refuse them. */
const DRIVER_SETTINGS = [
  ...["fallback_application_name", "binary_parameters", "disable_prepared_binary_result"],
  ...["sslinline", "krbsrvname", "krbspn"],
];
const QUERY_TIMEOUT_MS = 300_000;

/** How to connect, with what else to tell the server at the start. */
export type Connection = ClientConfig & { readonly parameters: Readonly<Record<string, string>> };

// The text is left out, as it holds a password.
const malformed = () => invalidSettings('"conn_str" must be a postgres:// address or a list of name=value pairs.');

function fromUrl(text: string): [string, string][] {
  // URL refuses a user without a host, which is how a socket's directory is given.
  const [, login = "", rest = ""] = /^\w+:\/\/(?:([^/?]*)@)?(.*)$/s.exec(text) ?? [];
  try {
    const { hostname, port, pathname, searchParams } = new URL(`postgres://${rest}`);
    const [user = "", ...password] = login.split(":");
    const host = hostname.replace(/^\[(.*)\]$/, "$1");
    const parts = Object.entries({ user, password: password.join(":"), host, port, dbname: pathname.slice(1) });
    return [...parts.map(([name, part]): [string, string] => [name, decodeURIComponent(part)]), ...searchParams];
  } catch {
    throw malformed();
  }
}

function fromPairs(text: string): [string, string][] {
  const pair = /\s*(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|((?:[^\s\\]|\\.)*))\s*/gsy;
  const found = [...text.matchAll(pair)];
  if (found.reduce((length, [whole]) => length + whole.length, 0) < text.length) throw malformed();
  return found.map(([, name = "", quoted, bare = ""]) => [name, (quoted ?? bare).replace(/\\(.)/gs, "$1")]);
}

/** As in Terraform, TLS is required unless it is disabled, and `require` checks the server only if given an authority. */
function tlsFor(
  { sslmode = "require", sslcert, sslkey, sslrootcert, sslinline }: Record<string, string | undefined>,
  workingDirectory: string,
) {
  if (sslmode === "disable") return false;
  if (!["require", "verify-ca", "verify-full"].includes(sslmode)) {
    throw invalidSettings('"sslmode" must be require, verify-ca, verify-full or disable.');
  }
  const [cert, key, ca] = [sslcert, sslkey, sslrootcert].map((path) =>
    path && sslinline !== "true" ? readFileSync(pathIn(workingDirectory, path), "utf8") : path,
  );
  const options: ConnectionOptions = { cert, key, ca, rejectUnauthorized: sslmode !== "require" || ca !== undefined };
  return sslmode === "verify-full" ? options : { ...options, checkServerIdentity: () => undefined };
}

/** Reads a connection string in either of PostgreSQL's forms. What it leaves out comes from the `PG…` variables. */
export function parseConnectionString(text: string, { workingDirectory, environment }: Surroundings): Connection {
  const given = /^postgres(ql)?:\/\//.test(text) ? fromUrl(text) : fromPairs(text.trim());
  const inherited = Object.entries(VARIABLES).map(([name, variable]) => [name, environment[variable]] as const);
  const values = Object.fromEntries([...inherited, ...given].filter(([, value]) => value));
  // Any other name is a parameter of the server, which refuses those that it does not know.
  const parameters = given.filter(([name]) => !Object.hasOwn(VARIABLES, name) && !DRIVER_SETTINGS.includes(name));
  const host = values.host ?? "localhost";
  return {
    host,
    port: Number(values.port ?? 5432),
    database: values.dbname,
    user: values.user,
    password: values.password,
    application_name: values.application_name ?? values.fallback_application_name ?? "terrace",
    options: values.options,
    parameters: Object.fromEntries(parameters),
    ssl: host.startsWith("/") ? false : tlsFor(values, workingDirectory),
    connectionTimeoutMillis: Number(values.connect_timeout ?? 30) * 1000,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
  };
}
