import { createHash } from "node:crypto";
import type { Duplex } from "node:stream";
import type { RemoteLogin } from "@terrace/engine";
import ssh2, { type AnyAuthMethod, type BaseAgent, type Client, type ClientErrorExtensions } from "ssh2";
import { failure, reasonOf } from "./failure.ts";
import { type HostKey, readHostKey, readPrivateKey } from "./keys.ts";

/** A machine that answers nothing for two minutes is gone. */
const KEEPALIVE = { keepaliveInterval: 5000, keepaliveCountMax: 24 };

/** All that signing in to one machine takes, read once for every attempt. */
export interface Credentials {
  readonly login: RemoteLogin;
  readonly role: "host" | "bastion";
  readonly methods: readonly AnyAuthMethod[];
  readonly hostKey: HostKey | undefined;
  readonly agent: BaseAgent | undefined;
}

/** Throws if a key cannot be read, which no retry would mend. */
export function credentialsFor(
  login: RemoteLogin,
  role: Credentials["role"],
  agent: BaseAgent | undefined,
): Credentials {
  const { user: username, password, privateKey, hostKey } = login;
  const prefix = role === "bastion" ? "bastion_" : "";
  const methods: AnyAuthMethod[] = [{ type: "none", username }];
  if (privateKey)
    methods.push({ type: "publickey", username, key: readPrivateKey(privateKey, `${prefix}private_key`) });
  if (password) {
    methods.push(
      { type: "password", username, password },
      {
        type: "keyboard-interactive",
        username,
        prompt: (_name, _instructions, _language, prompts, answer) => answer(prompts.map(() => password)),
      },
    );
  }
  if (agent) methods.push({ type: "agent", username, agent });
  return { login, role, methods, agent, hostKey: hostKey ? readHostKey(hostKey, `${prefix}host_key`) : undefined };
}

function refusal({ role, methods }: Credentials, agentFailed: boolean): string {
  const tried = methods.flatMap(({ type }) => (type === "none" ? [] : [type]));
  if (tried.length === 0) return `the ${role} wants a private_key, a password or an agent, and the connection has none`;
  return `the ${role} refused every way of signing in (${tried.join(", ")})${agentFailed ? ", and the agent did not answer" : ""}`;
}

function wrongKey({ role }: Credentials, shown: Buffer | undefined): string {
  const argument = role === "bastion" ? "bastion_host_key" : "host_key";
  const print = shown && createHash("sha256").update(shown).digest("base64").replace(/=+$/, "");
  const fact = print ? `showed another key, SHA256:${print}, than` : "has no key of the same type as";
  return `the ${role} ${fact} the ${argument} (which cannot be an authority's key: Terrace does not support SSH certificates)`;
}

/** Signs in over a socket. The host's key is checked before any secret is sent. Rejects with the reason, as a clause. */
export function signIn(credentials: Credentials, sock: Duplex): Promise<Client> {
  const { login, role, methods, hostKey, agent } = credentials;
  return new Promise((resolve, reject) => {
    const client = new ssh2.Client();
    const fail = (reason: string): void => reject(failure(reason));
    let agentFailed = false;
    client.on("ready", () => resolve(client));
    client.on("close", () => fail(`the ${role} closed the connection`));
    // This listener stays, as later errors show in the channels that they close.
    client.on("error", (thrown: Error & ClientErrorExtensions) => {
      if (thrown.level === "agent") agentFailed = true;
      else if (thrown.level === "client-authentication") fail(refusal(credentials, agentFailed));
      else if (hostKey && /no matching host key/.test(thrown.message)) fail(wrongKey(credentials, undefined));
      else fail(`the ${role} could not be reached (${reasonOf(thrown)})`);
    });
    client.connect({
      ...KEEPALIVE,
      ...(agent && { agent }),
      ...(hostKey && { algorithms: { serverHostKey: hostKey.algorithms } }),
      sock,
      username: login.user,
      authHandler: [...methods],
      readyTimeout: 0,
      hostVerifier(shown: Buffer): boolean {
        const isRight = hostKey?.bytes.equals(shown) ?? true;
        if (!isRight) fail(wrongKey(credentials, shown));
        return isRight;
      },
    });
  });
}
