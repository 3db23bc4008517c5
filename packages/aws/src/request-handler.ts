import { Readable } from "node:stream";
import type { HttpClient } from "@terrace/download";

/** A request as the SDK hands it over, ready to send. */
export interface SignedRequest {
  readonly method: string;
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly path: string;
  readonly query?: Readonly<Record<string, string | string[] | null>>;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array;
}

function urlOf({ protocol, hostname, port, path, query = {} }: SignedRequest): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => encodeURIComponent(name) + (value === null ? "" : `=${encodeURIComponent(value)}`)),
  );
  return `${protocol}//${hostname}${port ? `:${port}` : ""}${path}${pairs.length > 0 ? `?${pairs.join("&")}` : ""}`;
}

/** Sends the SDK's requests. Its own handler knows neither proxies nor the system's authorities, and never times out. */
export const requestHandlerOver = (send: HttpClient) => ({
  async handle(request: SignedRequest) {
    const { method, path, body } = request;
    // An object's checksum is of the bytes as they are stored.
    const headers = { "accept-encoding": "identity", ...request.headers };
    const reply = await send({ url: urlOf(request), exactPath: path, method, headers, body });
    return { response: { statusCode: reply.status, headers: reply.headers, body: Readable.from([reply.body]) } };
  },
});
