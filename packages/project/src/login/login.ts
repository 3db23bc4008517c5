import { isDiagnosticError, warning } from "@terrace/diagnostics";
import { expectSuccess, type HttpClient, jsonOf, openNetwork } from "@terrace/download";
import { hostKey, readHostSettings, tokenStore } from "@terrace/download/internal";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { cliFilesOf } from "../init/cli-files.ts";
import { readService, secureUrl, tokenByOAuth } from "./oauth.ts";

/** How a login reaches the person. */
export interface Dialogue {
  ask(question: string, secret: boolean): Promise<string | undefined>;
  /** The person is to open this page. */
  visit(url: string): void;
}

/** Does some work for the host that the user named, and words its failures. */
async function forHost<T>(
  session: Session,
  summary: string,
  given: string,
  work: (host: string) => Promise<T>,
): Promise<T> {
  if (/[\s/\\@?#]/.test(given) || !URL.canParse(`https://${given}`))
    throw failure(
      "Invalid hostname",
      "Give a host's name alone, such as registry.example.com, with a port if it needs one.",
    );
  const host = hostKey(given);
  return work(host).catch((thrown) => {
    session.stopIfInterrupted();
    throw isDiagnosticError(thrown) ? thrown : failure(summary, `${host}: ${session.messageOf(thrown)}.`);
  });
}

/** No token is sent, as the one that is stored may be what has expired. */
async function discover(session: Session, host: string, send: HttpClient) {
  const base = new URL(`https://${host}/.well-known/terraform.json`);
  const services = readHostSettings(cliFilesOf(session), {}).services.get(host);
  if (services) return { base, services };
  const reply = await send({ url: base });
  return { base: reply.url, services: reply.status === 404 ? {} : jsonOf(reply) };
}

/** HCP Terraform and Terraform Enterprise have a page that makes a token, which the person then pastes. */
async function tokenByHand(api: URL, send: HttpClient, { ask, visit }: Dialogue): Promise<string> {
  visit(new URL("/app/settings/tokens?source=terraform-login", api).href);
  const token = (await ask("Create a token there, and paste it here. It is not shown.", true))?.trim();
  if (!token || /[^!-~]/.test(token)) throw new Error("no token was given");
  const url = new URL(api.pathname.replace(/\/?$/, "/account/details"), api);
  expectSuccess(await send({ url, headers: { authorization: `Bearer ${token}` } }));
  return token;
}

/** Gets a token from a host and stores it, once the person has agreed to where. */
export const login = (session: Session, given: string, dialogue: Dialogue): Promise<{ host: string }> =>
  forHost(session, "Failed to log in", given, async (host) => {
    const store = tokenStore(host, cliFilesOf(session), session.surroundings);
    const { send } = openNetwork(session.surroundings);
    const { base, services } = await discover(session, host, send);
    const offered = services["login.v1"] ? readService(services["login.v1"], base) : undefined;
    if (!offered && !services["tfe.v2"]) throw new Error("it offers no way to log in. Set a TF_TOKEN_ variable for it");
    const way = offered ?? secureUrl(services["tfe.v2"], base, "API");
    const question = `Get a token for ${host}, and keep it in ${store.place}? Only "yes" goes ahead.`;
    if ((await dialogue.ask(question, false))?.trim() !== "yes")
      throw failure("Login cancelled", "Nothing was stored.");
    await store.put(
      await (way instanceof URL
        ? tokenByHand(way, send, dialogue)
        : tokenByOAuth(way, send, dialogue.visit, session.interrupts.signal)),
    );
    if (store.overruled) session.report([warning("The token is not in use", `It is stored, but ${store.overruled}.`)]);
    return { host };
  });

/** Forgets a host's stored token. The host is not asked. */
export const logout = (session: Session, given: string): Promise<{ host: string; place: string; found: boolean }> =>
  forHost(session, "Failed to log out", given, async (host) => {
    const { place, put } = tokenStore(host, cliFilesOf(session), session.surroundings);
    return { host, place, found: await put(undefined) };
  });
