import { once } from "node:events";
import { displayProvider, type ProviderAddress, parseProviderAddress, twinProvider } from "@terrace/addrs";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import type { Environment } from "@terrace/system";
import { connectionOver } from "./connection.ts";
import type { Endpoint } from "./handshake.ts";
import type { Plugin } from "./launch.ts";
import { StatusError } from "./transport.ts";

/** Where a provider listens that someone else has started. */
export type RunningProvider = Omit<Endpoint, "certificate">;

const invalid = (detail: string) => new DiagnosticError(error("Invalid TF_REATTACH_PROVIDERS", detail));

function entriesIn(text: string): [string, unknown][] {
  try {
    const parsed: unknown = JSON.parse(text);
    if (typeof parsed === "object" && !Array.isArray(parsed)) return Object.entries(parsed ?? {});
  } catch {
    // It is refused below.
  }
  throw invalid("It must be the JSON object that a provider prints when it is started for debugging.");
}

function runningAt(name: string, entry: unknown): RunningProvider {
  const { Protocol, ProtocolVersion, Addr } = Object(entry);
  const { Network, String: text } = Object(Addr);
  const protocol: unknown = ProtocolVersion || 5;
  if (Protocol !== "grpc" || (protocol !== 5 && protocol !== 6))
    throw invalid(`${name} must have the Protocol "grpc" and the ProtocolVersion 5 or 6.`);
  if (Network === "unix" && typeof text === "string" && text) return { protocol, address: { path: text } };
  const [, host, port] = /^\[?(.*?)\]?:(\d{1,5})$/.exec(String(text)) ?? [];
  if (Network === "tcp" && Number(port) < 65536)
    return { protocol, address: { host: host || "localhost", port: Number(port) } };
  throw invalid(`The Addr of ${name} must be a "unix" path, or a "tcp" host and port.`);
}

/**
 * Reads `TF_REATTACH_PROVIDERS`. Gives a look-up that knows a provider under either public registry's name. Throws
 * `DiagnosticError` if the variable is malformed.
 */
export function reattachedProviders(
  environment: Environment,
): (address: ProviderAddress) => RunningProvider | undefined {
  const entries = entriesIn(environment.TF_REATTACH_PROVIDERS || "{}");
  const running = new Map(entries.map(([name, entry]) => [parseProviderAddress(name), runningAt(name, entry)]));
  return (address) => running.get(address) ?? running.get(twinProvider(address) ?? "");
}

/** Connects without TLS, as such a provider has none. Closing leaves it running. Rejects with `DiagnosticError`. */
export async function attach(provider: ProviderAddress, { protocol, address }: RunningProvider): Promise<Plugin> {
  const socket = process.getBuiltinModule("node:net").connect(address).setNoDelay();
  await once(socket, "connect").catch((cause) => {
    const detail = `TF_REATTACH_PROVIDERS names ${displayProvider(provider)}, which did not accept a connection (${messageOf(cause)}). Is it still running?`;
    throw new DiagnosticError(error("Failed to attach to provider", detail));
  });
  const connection = connectionOver(socket);
  let calls = 0;
  return {
    protocol,
    async call(method, request, onMessage) {
      // With no child process, only the socket can keep Node running.
      if (calls++ === 0) socket.ref();
      try {
        return await connection.call(`/tfplugin${protocol}.Provider/${method}`, request, onMessage);
      } catch (thrown) {
        throw thrown instanceof StatusError ? thrown : new Error(`gave no reply to ${method} (${messageOf(thrown)}).`);
      } finally {
        if (--calls === 0) socket.unref();
      }
    },
    close: async () => connection.close(),
  };
}
