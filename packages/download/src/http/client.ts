import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { exchange } from "./exchange.ts";
import { HttpError, type HttpRequest, type HttpResponse } from "./request.ts";
import { createTransport } from "./transport.ts";
import type { TlsSettings } from "./trust.ts";

/** How a client connects and how patient it is. The environment names proxies and certificate authorities. */
export interface HttpOptions extends SurroundingsOptions {
  /** Further tries after a 429, a 5xx other than 501, a broken connection or a stall. 3 unless given. */
  readonly retries?: number | undefined;
  /** The wait before the first retry, which then doubles up to `longestWaitMs`. 250 ms and 30 s unless given. */
  readonly firstWaitMs?: number | undefined;
  readonly longestWaitMs?: number | undefined;
  /** How long no byte may move. 30 s unless given. */
  readonly stallMs?: number | undefined;
  readonly tls?: TlsSettings | undefined;
}

/** Resolves with the last reply, whatever its status. Rejects with `HttpError` if there is none. */
export type HttpClient = (request: HttpRequest) => Promise<HttpResponse>;

export const HTTP_OPTIONS = [
  "workingDirectory",
  "environment",
  "retries",
  "firstWaitMs",
  "longestWaitMs",
  "stallMs",
  "tls",
];

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

const mayPass = (status: number): boolean => status === 429 || (status >= 500 && status !== 501);

function askedWaitMs(response: HttpResponse | undefined): number {
  const asked = response?.headers["retry-after"] ?? "";
  return (/^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) || 0;
}

/** Parses the URL, and moves its user and password into a header. */
function normalised(request: HttpRequest, base?: URL): HttpRequest & { url: URL } {
  const url = URL.canParse(`${request.url}`, base?.href) ? new URL(request.url, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new HttpError(request.url, "is not an HTTP or HTTPS address");
  if (base?.protocol === "https:" && url.protocol === "http:") {
    throw new HttpError(base, "redirects to an address without HTTPS");
  }
  const headers = Object.entries(request.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  if (url.username || url.password) {
    const bytes = `${url.username}:${url.password}`.replace(/%([\da-f]{2})/gi, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    headers.unshift(["authorization", `Basic ${btoa(bytes)}`]);
    [url.username, url.password] = ["", ""];
  }
  return { ...request, url, headers: Object.fromEntries(headers) };
}

/**
 * A client that keeps its connections open between requests. They do not keep the process alive.
 * Throws `DiagnosticError` for an unknown option.
 */
export function httpClient(options: HttpOptions = {}): HttpClient {
  refuseUnknownOptions(options, HTTP_OPTIONS, "httpClient");
  const { retries = 3, firstWaitMs = 250, longestWaitMs = 30_000 } = options;
  const transport = createTransport(surroundingsOf(options), options.tls ?? {});

  async function follow(request: HttpRequest): Promise<HttpResponse> {
    let step = normalised(request);
    for (let count = 0; count <= MOST_REDIRECTS; count++) {
      const response = await exchange(transport, step, options.stallMs ?? 30_000);
      const { location } = response.headers;
      if (!location || !REDIRECTS.includes(response.status)) return response;
      const next = normalised({ ...step, url: location, exactPath: undefined, headers: {} }, step.url);
      const staysPut = next.url.hostname === step.url.hostname;
      // A write that became a GET would seem to succeed, and its body is not for another host.
      const isWrite = (step.method ?? "GET") !== "GET";
      if (isWrite && (response.status < 307 || !staysPut)) return response;
      step = staysPut ? { ...next, headers: { ...step.headers, ...next.headers } } : next;
    }
    throw new HttpError(request.url, `redirects more than ${MOST_REDIRECTS} times`);
  }

  return async (request) => {
    for (let attempt = 0; ; attempt++) {
      const isLast = attempt >= retries;
      const response = await follow(request).catch((thrown) => {
        if (isLast || !(thrown instanceof HttpError && thrown.isTransient)) throw thrown;
        return undefined;
      });
      if (response && (isLast || !mayPass(response.status))) return response;
      const waitMs = Math.max(firstWaitMs * 2 ** attempt * (1 + Math.random() / 4), askedWaitMs(response));
      await new Promise((resolve) => setTimeout(resolve, Math.min(waitMs, longestWaitMs)));
    }
  };
}
