// What the clients of a server's JSON or XML interface share.

import type { Surroundings } from "@terrace/system";
import { type HttpClient, type HttpOptions, httpClient } from "../http/client.ts";
import { HttpError, type HttpRequest, type HttpResponse } from "../http/request.ts";

const SECRET_NAME = /authorization|secret|assertion|token$|encryption-key$|^sig$|identity-header/i;
const SHORTEST_SECRET = 4;
const LONGEST_CAUSE = 600;

export const succeeded = ({ status }: HttpResponse): boolean => status >= 200 && status < 300;

function secretsIn({ url, headers = {}, body }: HttpRequest): string[] {
  const form = typeof body === "string" && !body.startsWith("{") ? body : "";
  return [...Object.entries(headers), ...new URL(url).searchParams, ...new URLSearchParams(form)]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value.replace(/^(Bearer|Basic|SharedKey) /, ""))
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)]);
}

/** A client whose refusals may be shown: where a server quotes a credential of the request, that becomes `***`. */
export function serverClient(options: HttpOptions): HttpClient {
  const send = httpClient({ retries: 4, stallMs: 60_000, ...options });
  return async (request) => {
    const response = await send(request);
    if (succeeded(response)) return response;
    const text = secretsIn(request).reduce((text, secret) => text.replaceAll(secret, "***"), response.body.toString());
    return { ...response, body: Buffer.from(text) };
  };
}

/** For a service of this very machine, which no proxy can reach. */
export const withoutProxies = ({ workingDirectory, environment }: Surroundings): Surroundings => ({
  workingDirectory,
  environment: { ...environment, NO_PROXY: "*" },
});

/** Another program's words, cut down to one harmless line. */
export const oneLine = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, LONGEST_CAUSE);

/** The error for a reply that was not expected, with the server's own `cause`. */
export function refusedBy({ url, status }: HttpResponse, cause: string | undefined): HttpError {
  const hint = status === 401 || status === 403 ? ", so credentials are missing or were refused" : "";
  const said = oneLine(cause ?? "");
  return new HttpError(url.origin + url.pathname, `answered with status ${status}${hint}${said && `: ${said}`}`);
}

/** Undefined if the text is not JSON, as a parser's message would quote it. The shape is taken on trust. */
export function parsed<Shape>(text: string | Buffer): Shape | undefined {
  try {
    return JSON.parse(text.toString()) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The JSON of a successful reply. */
export function replyOf<Shape>(response: HttpResponse): Shape {
  const reply = parsed<Shape>(response.body);
  if (typeof reply !== "object") throw refusedBy(response, "the reply is not JSON");
  return reply;
}

export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
