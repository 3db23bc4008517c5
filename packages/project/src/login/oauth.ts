import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type HttpClient, jsonOf } from "@terrace/download";
import { digest } from "@terrace/system";

/** A host's `login.v1` service. */
export interface OAuthService {
  readonly client: string;
  readonly authz: URL;
  readonly token: URL;
  /** The first and the last on which the host will send a browser back. */
  readonly ports: readonly [number, number];
  readonly scopes: readonly string[];
}

const MOST_PORTS_TRIED = 100;

/** A token may cross no network in the clear, and a browser is given only web pages. */
export function secureUrl(location: unknown, base: URL, what: string): URL {
  const url = typeof location === "string" && URL.canParse(location, base.href) ? new URL(location, base) : undefined;
  const isLocal = url?.protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url && (isLocal || url.protocol === "https:")) return url;
  throw new Error(`its ${what} is not an HTTPS address`);
}

export function readService(declared: unknown, base: URL): OAuthService {
  const {
    client,
    authz,
    token,
    grant_types: grants = ["authz_code"],
    ports = [1024, 65535],
    scopes = [],
  } = Object(declared);
  const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1024 && port <= 65535;
  const hasPorts = Array.isArray(ports) && ports.length === 2 && ports.every(isPort) && ports[0] <= ports[1];
  if (typeof client !== "string" || !hasPorts || !Array.isArray(scopes) || !Array.isArray(grants))
    throw new Error("its login.v1 service is malformed");
  if (!grants.includes("authz_code"))
    throw new Error('its login.v1 service does not offer the grant type "authz_code"');
  const urls = { authz: secureUrl(authz, base, "login page"), token: secureUrl(token, base, "token endpoint") };
  return { client, ...urls, ports: [ports[0], ports[1]], scopes };
}

async function listen([first, last]: OAuthService["ports"]): Promise<Server> {
  const size = last - first + 1;
  const offset = Math.floor(Math.random() * size);
  for (let tried = 0; tried < Math.min(size, MOST_PORTS_TRIED); tried++) {
    const server = createServer().listen(first + ((offset + tried) % size), "127.0.0.1");
    if (
      await once(server, "listening").then(
        () => true,
        () => false,
      )
    )
      return server;
  }
  throw new Error(`no port from ${first} to ${last} is free for the browser's answer`);
}

/** Any page or program on this machine can reach the server, so only a request that knows `state` is the answer. */
function codeFrom(server: Server, state: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    server.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(url.startsWith("/login?") ? url.slice("/login?".length) : "");
      if (query.get("state") !== state) return void response.writeHead(400).end();
      const code = query.get("code");
      response.on("close", () =>
        code
          ? resolve(code)
          : reject(new Error(`it refused with ${JSON.stringify(query.get("error") ?? "no reason")}`)),
      );
      response
        .writeHead(200, { "content-type": "text/plain" })
        .end("Go back to the terminal. This page can be closed.\n");
    });
  });
}

/** OAuth's authorization code grant with PKCE (RFC 7636), answered on loopback. Failures are an `Error` whose message is a clause. */
export async function tokenByOAuth(
  service: OAuthService,
  send: HttpClient,
  visit: (url: string) => void,
  signal: AbortSignal,
): Promise<string> {
  const [state, verifier] = [randomBytes(16).toString("base64url"), randomBytes(48).toString("base64url")];
  const server = await listen(service.ports);
  try {
    const common = {
      client_id: service.client,
      redirect_uri: `http://localhost:${(server.address() as AddressInfo).port}/login`,
    };
    const challenge = {
      code_challenge: digest("sha256", verifier).toString("base64url"),
      code_challenge_method: "S256",
    };
    const page = new URL(service.authz);
    const query = { ...common, ...challenge, response_type: "code", state, scope: service.scopes.join(" ") };
    for (const [name, value] of Object.entries(query)) if (value) page.searchParams.set(name, value);
    visit(page.href);
    const code = await codeFrom(server, state, signal);
    const reply = await send({
      url: service.token,
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded", accept: "application/json" },
      body: `${new URLSearchParams({ ...common, grant_type: "authorization_code", code, code_verifier: verifier })}`,
    });
    const { access_token: token } = jsonOf(reply);
    if (typeof token === "string" && token) return token;
    throw new Error("its answer has no token");
  } finally {
    server.close().closeAllConnections();
  }
}
