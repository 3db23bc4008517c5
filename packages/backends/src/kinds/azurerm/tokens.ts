import { isDiagnosticError, messageOf } from "@terrace/diagnostics";
import { jsonOf } from "@terrace/download";
import { codeOf, run, type Surroundings } from "@terrace/system";
import { keptFresh } from "../credentials.ts";
import { oneLine, parsed, serverClient, withoutProxies } from "../server.ts";
import type { Cloud } from "./cloud.ts";
import type { Identity } from "./identity.ts";

export interface Token {
  readonly token: string;
  readonly expires: number;
  /** The one that `az` has selected. */
  readonly subscription?: string | undefined;
}

/** The library fills each field that a refusal lacks with these words. */
const EMPTY_FIELD = /(?::| -) [\w() ]+: Not Available/g;

type Way<Name> = Extract<Identity, { way: Name }>;

/** The library would run `az` in the process's environment. */
async function fromCommand(
  surroundings: Surroundings,
  { tenant, subscription }: Way<"command">,
  resource: string,
): Promise<Token> {
  if (!/^https:\/\/[\w.:/-]+$/.test(resource)) throw new Error("the cloud's address cannot be passed to az");
  const account = subscription ? ["--subscription", subscription] : tenant ? ["--tenant", tenant] : [];
  const args = ["account", "get-access-token", "--output", "json", "--resource", resource, ...account];
  const finished =
    process.platform === "win32" ? run("cmd", ["/C", "az", ...args], surroundings) : run("az", args, surroundings);
  const { status, stdout, stderr } = await finished.catch((thrown) => {
    throw new Error(`no other credentials are complete, and the az command cannot be run: ${codeOf(thrown)}`);
  });
  if (status !== 0) throw new Error(`az failed: ${stderr.trim() || `status ${status}`}`);
  const reply = parsed<Partial<Record<"accessToken" | "expires_on" | "expiresOn" | "subscription", string>>>(stdout);
  if (!reply?.accessToken) throw new Error("az did not print a token");
  const expires = Number(reply.expires_on) * 1000 || Date.parse(reply.expiresOn ?? "");
  return { token: reply.accessToken, expires, subscription: reply.subscription };
}

/** The library has no option for this address. */
async function fromEndpoint(
  surroundings: Surroundings,
  endpoint: string,
  client: string | undefined,
  resource: string,
): Promise<Token> {
  if (!URL.canParse(endpoint)) throw new Error('"msi_endpoint" is not an address');
  const url = new URL(endpoint);
  url.search = `${new URLSearchParams({ "api-version": "2018-02-01", resource, ...(client && { client_id: client }) })}`;
  const reply = jsonOf(await serverClient(withoutProxies(surroundings))({ url, headers: { metadata: "true" } }));
  if (typeof reply.access_token !== "string") throw new Error('"msi_endpoint" gave no token');
  return {
    token: reply.access_token,
    expires: Number(reply.expires_on) * 1000 || Date.now() + Number(reply.expires_in) * 1000,
  };
}

/** Gives tokens for the service at `resource`, each for as long as it lasts. */
export function tokensFor(
  surroundings: Surroundings,
  identity: Identity,
  cloud: Cloud,
  resource: string,
): () => Promise<Token> {
  async function obtain(): Promise<Token> {
    if (identity.way === "command") return fromCommand(surroundings, identity, resource);
    if (identity.way === "managed" && identity.endpoint)
      return fromEndpoint(surroundings, identity.endpoint, identity.client, resource);
    const library = await import("./library.ts");
    const credential =
      identity.way === "managed"
        ? library.managedCredential(surroundings, identity.client)
        : await library.applicationCredential(surroundings, identity, cloud);
    const { token, expiresOnTimestamp } = await credential.getToken(`${resource}/.default`);
    return { token, expires: expiresOnTimestamp };
  }
  return keptFresh(() =>
    obtain().catch((thrown) => {
      throw isDiagnosticError(thrown)
        ? thrown
        : new Error(`signing in to Azure failed: ${oneLine(messageOf(thrown).replace(EMPTY_FIELD, ""))}`);
    }),
  );
}
