import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { HttpClient, HttpResponse, TlsSettings } from "@terrace/download";
import { placeOf, readNamedText } from "../credentials.ts";
import { encodePath, parsed, refusedBy, replyOf, serverClient, succeeded } from "../server.ts";
import { invalidSettings, type Settings } from "../settings.ts";

/** A key as Consul describes it. */
export interface Entry {
  readonly Value: string | null;
  readonly ModifyIndex: number;
  readonly Session?: string;
}

/** One step of a transaction. `Flags` is a number's digits, as a double cannot hold all of them. */
export interface Step {
  readonly Verb: "set" | "cas" | "delete" | "delete-tree" | "lock" | "check-session";
  readonly Key: string;
  readonly Value?: string;
  readonly Index?: number | undefined;
  readonly Session?: string;
  readonly Flags?: string;
}

export const bytesOf = (entry: Entry | undefined): Buffer => Buffer.from(entry?.Value ?? "", "base64");

function addressOf(settings: Settings): URL {
  const address = settings.text("address", "CONSUL_HTTP_ADDR") ?? "127.0.0.1:8500";
  const scheme = settings.text("scheme") ?? (settings.flag("", "CONSUL_HTTP_SSL") ? "https" : "http");
  if (!/^https?$/.test(scheme)) throw invalidSettings('The setting "scheme" must be "http" or "https".');
  // An address cannot take back the encryption that the scheme asks for.
  const whole = /^(?!http:)\w+:\/\//.test(address) ? address : `${scheme}://${address.replace(/^http:\/\//, "")}`;
  if (/^https?:/.test(whole) && URL.canParse(whole)) return new URL(whole);
  throw invalidSettings(
    'The setting "address" must be HOST:PORT, or an HTTP or HTTPS address. Sockets are not supported.',
  );
}

function tlsOf(settings: Settings): TlsSettings {
  const { surroundings } = settings;
  const file = (name: string, variable: string) => {
    const path = settings.text(name, variable);
    return path && readNamedText(surroundings, name, path);
  };
  const [cert, key] = [file("cert_file", "CONSUL_CLIENT_CERT"), file("key_file", "CONSUL_CLIENT_KEY")];
  if (!cert !== !key) throw invalidSettings('Give "cert_file" and "key_file" together.');
  const folder = surroundings.environment.CONSUL_CAPATH;
  const inFolder = (path: string) =>
    readdirSync(placeOf(surroundings, path))
      .map((name) => readNamedText(surroundings, "CONSUL_CAPATH", join(path, name)))
      .join("\n");
  const ca = file("ca_file", "CONSUL_CACERT") ?? (folder ? inFolder(folder) : undefined);
  return { ca, cert, key, skipVerification: settings.flag("", "CONSUL_HTTP_SSL_VERIFY") === false };
}

function headersOf(settings: Settings, address: URL): Record<string, string> {
  const { CONSUL_HTTP_TOKEN_FILE: file, CONSUL_HTTP_TOKEN, CONSUL_TLS_SERVER_NAME } = settings.surroundings.environment;
  const token =
    settings.text("access_token") ??
    ((file && readNamedText(settings.surroundings, "CONSUL_HTTP_TOKEN_FILE", file)) || CONSUL_HTTP_TOKEN);
  const login = settings.text("http_auth", "CONSUL_HTTP_AUTH")?.replace(/^[^:]*$/, "$&:");
  return {
    ...(token && { "x-consul-token": token.trim() }),
    ...(login && { authorization: `Basic ${Buffer.from(login).toString("base64")}` }),
    // A certificate is checked against this header's name.
    ...(CONSUL_TLS_SERVER_NAME && address.protocol === "https:" && { host: CONSUL_TLS_SERVER_NAME }),
  };
}

/** The keys and sessions of a Consul agent. */
export class Agent {
  /** Tells this store of keys from every other. */
  readonly identity: string;
  readonly #base: string;
  readonly #scope: Record<string, string>;
  readonly #headers: Record<string, string>;
  readonly #client: HttpClient;

  constructor(settings: Settings) {
    const address = addressOf(settings);
    const { CONSUL_NAMESPACE: ns, CONSUL_PARTITION: partition } = settings.surroundings.environment;
    const dc = settings.text("datacenter");
    this.#base = `${address.href.replace(/\/+$/, "")}/v1/`;
    this.#scope = { ...(dc && { dc }), ...(ns && { ns }), ...(partition && { partition }) };
    this.#headers = headersOf(settings, address);
    this.#client = serverClient({ ...settings.surroundings, tls: tlsOf(settings) });
    this.identity = `consul ${address.host}${address.pathname} ${new URLSearchParams(this.#scope)}`;
  }

  /** Throws unless the reply is a success or `isExpected`. */
  async send(
    method: string,
    route: string,
    { query = {}, body }: { query?: Record<string, string>; body?: string | Buffer } = {},
    isExpected: (response: HttpResponse) => boolean = () => false,
  ): Promise<HttpResponse> {
    const url = `${this.#base}${encodePath(route)}?${new URLSearchParams({ ...this.#scope, ...query })}`;
    const response = await this.#client({ method, url, headers: this.#headers, body });
    if (succeeded(response) || isExpected(response)) return response;
    throw refusedBy(response, response.body.toString());
  }

  async #read<Shape>(key: string, query: Record<string, string> = {}): Promise<Shape[]> {
    // Without an index, the 404 is of a server that is not Consul.
    const isAbsent = ({ status, headers }: HttpResponse) => status === 404 && "x-consul-index" in headers;
    const response = await this.send("GET", `kv/${key}`, { query: { ...query, consistent: "" } }, isAbsent);
    if (isAbsent(response)) return [];
    const found = replyOf<Shape[]>(response);
    if (!Array.isArray(found)) throw refusedBy(response, "the reply is not Consul's");
    return found;
  }

  async get(key: string): Promise<Entry | undefined> {
    return (await this.#read<Entry>(key))[0];
  }

  /** The keys that begin with `prefix`, each up to its next slash. */
  keys(prefix: string): Promise<string[]> {
    return this.#read(prefix, { keys: "", separator: "/" });
  }

  /** Takes all the steps or none. Gives undefined if an index or a lock was not as a step expected. */
  async transact(...steps: Step[]): Promise<Entry[] | undefined> {
    const body = JSON.stringify(steps.map((KV) => ({ KV }))).replace(/"Flags":"(\d+)"/g, '"Flags":$1');
    const response = await this.send("PUT", "txn", { body: Buffer.from(body) }, ({ status }) => status === 409);
    if (succeeded(response))
      return replyOf<{ Results: { KV: Entry }[] | null }>(response).Results?.map(({ KV }) => KV) ?? [];
    const causes = parsed<{ Errors?: { What: string }[] }>(response.body)?.Errors?.map(({ What }) => What) ?? [];
    const isUnmet = (cause: string) =>
      /index is stale|failed to lock key|failed (to check session|session check)/.test(cause);
    if (causes.length > 0 && causes.every(isUnmet)) return undefined;
    throw refusedBy(response, causes.join(", "));
  }
}
