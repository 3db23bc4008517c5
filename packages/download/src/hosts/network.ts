import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type Environment, surroundingsOf } from "@terrace/system";
import { HTTP_OPTIONS, type HttpClient, type HttpOptions, httpClient } from "../http/client.ts";
import { type HttpResponse, jsonOf } from "../http/request.ts";
import { onceEach } from "../once-each.ts";
import { type CliFiles, readCliFiles } from "./cli-files.ts";
import { type HostSettings, hostKey, readHostSettings } from "./settings.ts";

/** A client that knows the user's registries and tokens. Failures are an `Error` whose message is a clause. */
export interface Network {
  readonly environment: Environment;
  /** What a relative path in the environment starts from. */
  readonly workingDirectory?: string | undefined;
  /** The user's CLI configuration, which is read at the first call. */
  readonly cliFiles?: (() => CliFiles) | undefined;
  /** Sends no token. */
  readonly send: HttpClient;
  /** The header with a host's token, if it has one. */
  headersFor(host: string): Promise<Record<string, string>>;
  /** Whether a `host` block says where this host's services are. */
  isOverridden(host: string): boolean;
  /** Gets a path under one of a host's services, such as `modules.v1`, with its token. Each is asked for once. */
  ask(host: string, service: string, path: readonly string[]): Promise<HttpResponse>;
}

const positive = (text: string | undefined): number | undefined => (Number(text) > 0 ? Number(text) : undefined);

/** How a network connects, and where it learns of registries and tokens. */
export interface NetworkOptions extends HttpOptions {
  /** Gives the CLI configuration, for a caller that has read it or needs it too. Called once at most. */
  readonly cliFiles?: (() => CliFiles) | undefined;
}

/** Nothing is read or contacted until it is needed. Throws `DiagnosticError` for an unknown option. */
export function openNetwork(options: NetworkOptions = {}): Network {
  refuseUnknownOptions(options, [...HTTP_OPTIONS, "cliFiles"], "openNetwork");
  const surroundings = surroundingsOf(options);
  const { workingDirectory, environment } = surroundings;
  const { cliFiles: readFiles = () => readCliFiles(environment, { workingDirectory }), ...http } = options;
  let files: CliFiles | undefined;
  const cliFiles = (): CliFiles => (files ??= readFiles());
  const [retries, seconds] = [environment.TF_REGISTRY_DISCOVERY_RETRY, environment.TF_REGISTRY_CLIENT_TIMEOUT];
  const stallMs = (positive(seconds) ?? 30) * 1000;
  const send = httpClient({ retries: retries === "0" ? 0 : positive(retries), stallMs, ...http, ...surroundings });
  const [tokens, replies] = [onceEach<Promise<string | undefined>>(), onceEach<Promise<HttpResponse>>()];
  let read: HostSettings | undefined;
  const settings = (): HostSettings => {
    read ??= readHostSettings(cliFiles(), environment);
    return read;
  };

  async function tokenOf(host: string): Promise<string | undefined> {
    const { tokens, helper } = settings();
    if (tokens.has(host) || !helper) return tokens.get(host);
    return (await import("./credentials-helper.ts")).askHelper(helper, host, surroundings);
  }

  async function headersFor(host: string): Promise<Record<string, string>> {
    const token = await tokens(hostKey(host), () => tokenOf(hostKey(host)));
    return token ? { authorization: `Bearer ${token.trim()}` } : {};
  }

  const get = (host: string, url: URL): Promise<HttpResponse> =>
    replies(`${host} ${url}`, async () => send({ url, headers: await headersFor(host) }));

  async function discover(host: string): Promise<{ base: URL; services: Readonly<Record<string, unknown>> }> {
    const base = new URL(`https://${host}/.well-known/terraform.json`);
    const services = settings().services.get(hostKey(host));
    if (services) return { base, services };
    const response = await get(host, base);
    return { base: response.url, services: response.status === 404 ? {} : jsonOf(response) };
  }

  return {
    environment,
    workingDirectory,
    cliFiles,
    send,
    headersFor,
    isOverridden: (host) => settings().services.has(hostKey(host)),
    async ask(host, service, path) {
      const { base, services } = await discover(host);
      const location = services[service];
      if (typeof location !== "string") throw new Error(`${host} does not offer the service ${service}`);
      return get(
        host,
        new URL(
          path.map(encodeURIComponent).join("/").replaceAll("%2B", "+"),
          new URL(location.replace(/\/?$/, "/"), base),
        ),
      );
    },
  };
}
