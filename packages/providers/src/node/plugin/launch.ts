import { displayProvider, type ProviderAddress } from "@terrace/addrs";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import type { Surroundings } from "@terrace/system";
import { type ClientIdentity, createIdentity } from "./certificate.ts";
import { Child } from "./child.ts";
import { type Connection, connectionOver, secureConnector } from "./connection.ts";
import { type Endpoint, HANDSHAKE_VARIABLES, type Protocol, parseHandshake } from "./handshake.ts";
import { type LogListeners, providerLogging } from "./logging.ts";
import { type MessageListener, StatusError } from "./transport.ts";

/** How to start a provider's executable. */
export interface LaunchOptions extends Surroundings, LogListeners {
  readonly startTimeoutMs?: number | undefined;
}

/** A running provider process. */
export interface Plugin {
  readonly protocol: Protocol;
  /** Rejects with a `StatusError`, or with an error whose message continues "The provider …". */
  call(method: string, request: Uint8Array, onMessage?: MessageListener): Promise<Uint8Array>;
  close(): Promise<void>;
}

const SHUTDOWN_PATIENCE_MS = 2000;

const withOutput = (sentence: string, output: string): string =>
  output ? `${sentence}:\n\n${output}` : `${sentence}.`;

async function handshake(child: Child, timeoutMs: number): Promise<Endpoint> {
  let timer: NodeJS.Timeout | undefined;
  const failed = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`gave no handshake within ${timeoutMs / 1000} seconds`)), timeoutMs);
    child.ended.then((how) => reject(new Error(how)));
  });
  return parseHandshake(await Promise.race([child.firstLine, failed]).finally(() => clearTimeout(timer)));
}

function running(child: Child, protocol: Protocol, connection: Connection): Plugin {
  child.ended.then(connection.close);
  return {
    protocol,
    call: (method, request, onMessage) =>
      child
        .holding(connection.call(`/tfplugin${protocol}.Provider/${method}`, request, onMessage))
        .catch(async (thrown) => {
          if (thrown instanceof StatusError) throw thrown;
          const how = await child.end(SHUTDOWN_PATIENCE_MS);
          throw new Error(withOutput(`gave no reply to ${method} (${messageOf(thrown)}) and ${how}`, child.panic));
        }),
    async close() {
      // The process exits before it can answer this.
      connection.call("/plugin.GRPCController/Shutdown", new Uint8Array()).catch(() => {});
      await child.end(SHUTDOWN_PATIENCE_MS);
    },
  };
}

async function connect(child: Child, identity: ClientIdentity, options: LaunchOptions): Promise<Plugin> {
  // TLS is readied while the provider is starting.
  const [endpoint, open] = await Promise.all([
    handshake(child, options.startTimeoutMs ?? 60_000),
    secureConnector(identity),
  ]);
  const socket = await open(endpoint).catch((cause) => {
    throw new Error(`did not accept a connection (${messageOf(cause)})`);
  });
  return running(child, endpoint.protocol, connectionOver(socket));
}

/** Starts a provider and connects to it. Rejects with `DiagnosticError`. */
export async function launch(address: ProviderAddress, executable: string, options: LaunchOptions): Promise<Plugin> {
  const identity = createIdentity();
  const { variables, write } = providerLogging(address, options);
  const environment = {
    ...options.environment,
    ...variables,
    ...HANDSHAKE_VARIABLES,
    PLUGIN_CLIENT_CERT: identity.cert,
  };
  let child: Child | undefined;
  try {
    child = new Child(executable, { workingDirectory: options.workingDirectory, environment }, write);
    return await child.holding(connect(child, identity, options));
  } catch (thrown) {
    await child?.end(0);
    const fault = child ? messageOf(thrown) : `could not be run (${messageOf(thrown)})`;
    const detail = withOutput(
      `The provider ${displayProvider(address)} (${executable}) ${fault}`,
      child?.lastWords ?? "",
    );
    throw new DiagnosticError(error("Failed to start provider", detail));
  }
}
