import { once } from "node:events";
import { createConnection, type Socket } from "node:net";
import type { ClientIdentity } from "./certificate.ts";
import type { Endpoint } from "./handshake.ts";
import { encodeHeaders } from "./hpack.ts";
import { Http2Client, type Response } from "./http2.ts";
import { StatusError, type Transport } from "./transport.ts";

/** A flag for compression, and the message's length. */
const MESSAGE_HEADER = 5;

export interface Connection {
  readonly call: Transport;
  close(): void;
}

async function openSocket(endpoint: Endpoint, identity: ClientIdentity | undefined): Promise<Socket> {
  const trusted = { ca: endpoint.certificate, servername: "localhost", ALPNProtocols: ["h2"] };
  const socket = identity
    ? (await import("node:tls")).connect({ ...endpoint.address, ...identity, ...trusted }).setNoDelay()
    : createConnection(endpoint.address);
  await once(socket, identity ? "secureConnect" : "connect");
  return socket;
}

function framed(request: Uint8Array): Buffer {
  const frame = Buffer.allocUnsafe(MESSAGE_HEADER + request.length);
  frame[0] = 0;
  frame.writeUInt32BE(request.length, 1);
  frame.set(request, MESSAGE_HEADER);
  return frame;
}

function messageIn({ body, trailers }: Response): Uint8Array {
  const status = trailers.get("grpc-status");
  if (status === undefined) throw new Error("the reply has no status");
  if (status !== "0") {
    const bytes = (trailers.get("grpc-message") ?? "").replace(/%([0-9a-f]{2})/gi, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    throw new StatusError(Number(status), Buffer.from(bytes, "latin1").toString());
  }
  const whole = body.length >= MESSAGE_HEADER && body[0] === 0 && body.readUInt32BE(1) === body.length - MESSAGE_HEADER;
  if (!whole) throw new StatusError(0, "the reply is not one whole message");
  return body.subarray(MESSAGE_HEADER);
}

/** Connects to a plugin, with mutual TLS if an identity is given. The connection never keeps Node running. */
export async function openConnection(endpoint: Endpoint, identity?: ClientIdentity): Promise<Connection> {
  const client = new Http2Client((await openSocket(endpoint, identity)).unref());
  const encoded = new Map<string, Buffer>();
  const headersFor = (path: string): Buffer => {
    const fields = { ":method": "POST", ":scheme": "http", ":path": path, ":authority": "localhost" };
    const headers =
      encoded.get(path) ?? encodeHeaders({ ...fields, "content-type": "application/grpc", te: "trailers" });
    encoded.set(path, headers);
    return headers;
  };
  // What the plugin prints comes on this stream, and it would block if nobody read it.
  client.request(headersFor("/plugin.GRPCStdio/StreamStdio"), framed(new Uint8Array()), true).catch(() => {});
  return {
    call: (path, request) => client.request(headersFor(path), framed(request)).then(messageIn),
    close: () => client.close(),
  };
}
