import type { IncomingHttpHeaders } from "node:http";
import { redactUrls } from "./redact.ts";

/** Told how many bytes have arrived, and how many are due if that is known. */
export type OnProgress = (received: number, total: number | undefined) => void;

/** What to ask of a server. */
export interface HttpRequest {
  /** A user and password in it are sent as basic authentication. */
  readonly url: string | URL;
  /** Sent in place of the path of `url`, in which a part such as `.` would be resolved. */
  readonly exactPath?: string | undefined;
  readonly method?: string | undefined;
  /**
   * They may hold secrets, so a redirect to another host name goes without them. Unless they have `accept-encoding`, a reply
   * may come in gzip, and is decoded.
   */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: string | Uint8Array | undefined;
  /** A larger reply is refused. 64 MiB unless given. */
  readonly mostBytes?: number | undefined;
  /** A successful reply goes to this file, and not into `body`. */
  readonly saveTo?: string | undefined;
  readonly onProgress?: OnProgress | undefined;
}

/** A whole reply, of any status. */
export interface HttpResponse {
  readonly status: number;
  /** Names are in lower case. */
  readonly headers: IncomingHttpHeaders;
  /** Where the reply came from, after redirects. */
  readonly url: URL;
  readonly body: Buffer;
}

/** A request that failed. The message names the URL without its secrets, and has no full stop. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  /** Whether trying again may help. */
  readonly isTransient: boolean;

  constructor(url: string | URL, fault: string, isTransient = false) {
    super(redactUrls(`${url} ${fault}`));
    this.isTransient = isTransient;
  }
}

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

/** Gives the reply back if its status is 2xx, and otherwise throws `HttpError`. */
export function expectSuccess(response: HttpResponse): HttpResponse {
  const { status, url } = response;
  if (isSuccess(status)) return response;
  const hint = status === 401 || status === 403 ? ", so credentials are missing or were refused" : "";
  // Terragrunt's provider cache answers 423 on purpose, and looks for the number and the word.
  const words = process.getBuiltinModule("node:http").STATUS_CODES[status];
  throw new HttpError(url, `answered with status ${status}${words ? ` ${words}` : ""}${hint}`);
}

/** The JSON object in a successful reply. Throws `HttpError` for anything else. */
export function jsonOf(response: HttpResponse): Record<string, unknown> {
  const text = expectSuccess(response).body.toString();
  try {
    const parsed: unknown = JSON.parse(text);
    if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) return { ...parsed };
  } catch {
    // The parser's message would quote the reply, which may echo a token.
  }
  throw new HttpError(response.url, "did not answer with a JSON object");
}

/** Told that a download has begun. Gives what to call as it goes on, and when it ends for any reason. */
export type WatchTransfer = () => { readonly update: OnProgress; readonly end: () => void };
