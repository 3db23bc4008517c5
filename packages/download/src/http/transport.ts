import type { Agent, IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import type { Surroundings } from "@terrace/system";
import type { Dispatcher } from "undici";
import { proxyFor } from "./proxy.ts";
import { type TlsSettings, tlsOptions } from "./trust.ts";

export interface Exchange {
  readonly url: URL;
  /** With the query. */
  readonly path: string;
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | undefined;
  readonly signal: AbortSignal;
  /** Called whenever a piece of the body has gone out. */
  onSent(): void;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly stream: Readable;
}

/** Sends one request, and resolves when the reply's headers are in. */
export type Transport = (exchange: Exchange) => Promise<Reply>;

const PIECE = 1 << 16;
/** Node allows 16 KiB, which the cookies of a sign-in proxy can pass. */
const maxHeaderSize = 1 << 20;

/** In pieces, so that a slow upload is told from a stalled one. */
async function outgoing({ body = new Uint8Array(), onSent }: Exchange): Promise<Readable> {
  const { Readable } = await import("node:stream");
  function* pieces() {
    for (let at = 0; at < body.length; at += PIECE) {
      yield body.subarray(at, at + PIECE);
      onSent();
    }
  }
  return Readable.from(pieces(), { objectMode: false });
}

/** Connects directly with Node's own client, which loads fast, and through a proxy with undici. */
export function createTransport(surroundings: Surroundings, settings: TlsSettings): Transport {
  let tls: ReturnType<typeof tlsOptions> | undefined;
  const secured = () => (tls ??= tlsOptions(surroundings, settings));
  const [agents, proxies] = [new Map<string, Agent>(), new Map<string, Dispatcher>()];

  async function direct(exchange: Exchange): Promise<Reply> {
    const { url, path, method, headers, signal } = exchange;
    const isSecure = url.protocol === "https:";
    const client = isSecure ? await import("node:https") : await import("node:http");
    const options = isSecure ? await secured() : {};
    const body = await outgoing(exchange);
    const agent = agents.get(url.protocol) ?? new client.Agent({ keepAlive: true, timeout: 4000, ...options });
    agents.set(url.protocol, agent);
    return new Promise((resolve, reject) => {
      const request = client.request(url, { path, method, headers, signal, agent, maxHeaderSize }, (stream) =>
        resolve({ status: stream.statusCode ?? 0, headers: stream.headers, stream }),
      );
      body.pipe(request.on("error", reject));
    });
  }

  async function proxied(exchange: Exchange, uri: string): Promise<Reply> {
    const { url, path, method, headers, signal } = exchange;
    const [{ Pool, ProxyAgent }, options] = [await import("undici"), await secured()];
    const proxyTls = uri.startsWith("https:") ? options : undefined;
    const factory = (origin: string | URL, given: object) => new Pool(origin, { ...given, maxHeaderSize });
    const dispatcher =
      proxies.get(uri) ?? new ProxyAgent({ uri, proxyTunnel: false, requestTls: options, proxyTls, factory });
    proxies.set(uri, dispatcher);
    const body = exchange.body && (await outgoing(exchange));
    const reply = await dispatcher.request({ origin: url.origin, path, method, headers, body, signal });
    return { status: reply.statusCode, headers: reply.headers, stream: reply.body };
  }

  return (exchange) => {
    const proxy = proxyFor(exchange.url, surroundings.environment);
    return proxy ? proxied(exchange, proxy) : direct(exchange);
  };
}
