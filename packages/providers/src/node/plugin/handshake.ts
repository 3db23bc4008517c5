export type Protocol = 5 | 6;

/** Where a plugin listens, from the first line that it prints. */
export interface Endpoint {
  readonly protocol: Protocol;
  readonly address: { readonly path: string } | { readonly host: string; readonly port: number };
  /** The plugin's own certificate in DER. */
  readonly certificate: Buffer;
}

/** The variables that make an executable act as a provider. */
export const HANDSHAKE_VARIABLES = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
  PLUGIN_MIN_PORT: "10000",
  PLUGIN_MAX_PORT: "25000",
};

function parseAddress(network: string | undefined, text: string): Endpoint["address"] {
  if (network === "unix") return { path: text };
  const [, host, port] = /^\[?(127(?:\.\d+){3}|::1|localhost)\]?:(\d+)$/.exec(text) ?? [];
  if (network !== "tcp" || !host) throw new Error("listens on neither a Unix socket nor a loopback port");
  return { host, port: Number(port) };
}

/** Reads `1|5|unix|/path|grpc|certificate`. The message of an error continues "The provider …". */
export function parseHandshake(line: string): Endpoint {
  const [core, protocol, network, address, transport, certificate] = line.trim().split("|");
  if (core !== "1" || !address)
    throw new Error(`printed ${JSON.stringify(line.slice(0, 200))} in place of a handshake`);
  if ((protocol !== "5" && protocol !== "6") || transport !== "grpc") {
    throw new Error(`speaks plugin protocol ${JSON.stringify(protocol)}, but only 5 and 6 over gRPC are supported`);
  }
  if (!certificate) throw new Error("cannot secure its connection with TLS");
  return {
    protocol: protocol === "5" ? 5 : 6,
    address: parseAddress(network, address),
    certificate: Buffer.from(certificate, "base64"),
  };
}
