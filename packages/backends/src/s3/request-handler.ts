import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { HttpError, httpClient } from "@terrace/download";
import { pathIn } from "@terrace/system";
import { LARGEST_STATE } from "../remote/remote.ts";
import type { Settings } from "../settings.ts";

const STALL_MS = 60_000;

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
export function requestHandlerFor(settings: Settings) {
  const { workingDirectory } = settings.surroundings;
  const environment = { ...settings.surroundings.environment };
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    if (settings.has(name)) environment[name] = environment[name.toUpperCase()] = settings.text(name);
  }
  const bundle = settings.text("custom_ca_bundle", "AWS_CA_BUNDLE");
  const tls = {
    ca: bundle && readFileSync(pathIn(workingDirectory, bundle), "utf8"),
    skipVerification: settings.flag("insecure"),
  };
  const client = httpClient({ workingDirectory, environment, tls, retries: 0, stallMs: STALL_MS });
  return {
    async handle(request: SignedRequest) {
      const { method, headers, body } = request;
      try {
        const reply = await client({ url: urlOf(request), method, headers, body, mostBytes: LARGEST_STATE });
        return { response: { statusCode: reply.status, headers: reply.headers, body: Readable.from([reply.body]) } };
      } catch (thrown) {
        // The SDK tries again after an error of this name.
        if (thrown instanceof HttpError && thrown.isTransient) Object.assign(thrown, { name: "TimeoutError" });
        throw thrown;
      }
    },
  };
}
