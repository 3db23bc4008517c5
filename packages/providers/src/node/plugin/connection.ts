import { once } from "node:events";
import type { Socket } from "node:net";
import type { ClientIdentity } from "./certificate.ts";
import type { Endpoint } from "./handshake.ts";
import { encodeHeaders } from "./hpack.ts";
import { type DataListener, Http2Client, type Response } from "./http2.ts";
import { type MessageListener, StatusError, type Transport } from "./transport.ts";

/** A flag for compression, and the message's length. */
const MESSAGE_HEADER = 5;

export interface Connection {
  readonly call: Transport;
  close(): void;
}

/**
 * Readies mutual TLS, and gives the way to connect with it. Each side accepts only the certificate that the other has
 * just handed it. We compare that byte for byte, before anything is sent: naming it as an authority would have Node
 * parse all of its own as well, which takes longer than the rest of a provider's start.
 */
export async function secureConnector(identity: ClientIdentity): Promise<(endpoint: Endpoint) => Promise<Socket>> {
  const { connect, createSecureContext } = await import("node:tls");
  const secureContext = createSecureContext({ ...identity, ca: [] });
  return async ({ address, certificate }) => {
    const socket = connect({ ...address, secureContext, rejectUnauthorized: false, ALPNProtocols: ["h2"] });
    await once(socket.setNoDelay(), "secureConnect");
    if (socket.getPeerX509Certificate()?.raw.equals(certificate)) return socket;
    socket.destroy();
    throw new Error("its certificate is not the one in its handshake");
  };
}

function framed(request: Uint8Array): Buffer {
  const frame = Buffer.allocUnsafe(MESSAGE_HEADER + request.length);
  frame[0] = 0;
  frame.writeUInt32BE(request.length, 1);
  frame.set(request, MESSAGE_HEADER);
  return frame;
}

function checkStatus(trailers: Response["trailers"]): void {
  const status = trailers.get("grpc-status");
  if (status === undefined) throw new Error("the reply has no status");
  if (status !== "0") {
    const bytes = (trailers.get("grpc-message") ?? "").replace(/%([0-9a-f]{2})/gi, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    throw new StatusError(Number(status), Buffer.from(bytes, "latin1").toString());
  }
}

function messageIn({ body, trailers }: Response): Uint8Array {
  checkStatus(trailers);
  const whole = body.length >= MESSAGE_HEADER && body[0] === 0 && body.readUInt32BE(1) === body.length - MESSAGE_HEADER;
  if (!whole) throw new StatusError(0, "the reply is not one whole message");
  return body.subarray(MESSAGE_HEADER);
}

/** Cuts a response into messages as it comes. One may span many chunks, which are joined only once it is whole. */
async function streamed(
  send: (onData: DataListener) => Promise<Response>,
  onMessage: MessageListener,
): Promise<Uint8Array> {
  let chunks: Buffer[] = [];
  let [held, needed, wantsMore] = [0, MESSAGE_HEADER, true];
  const { trailers } = await send((chunk) => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) return true;
    let bytes = Buffer.concat(chunks);
    while (wantsMore) {
      needed = MESSAGE_HEADER + (bytes.length < MESSAGE_HEADER ? 0 : bytes.readUInt32BE(1));
      if (bytes.length < needed) break;
      wantsMore = onMessage(bytes.subarray(MESSAGE_HEADER, needed));
      bytes = bytes.subarray(needed);
    }
    [chunks, held] = [[bytes], bytes.length];
    return wantsMore;
  });
  if (wantsMore) checkStatus(trailers);
  if (wantsMore && held > 0) throw new StatusError(0, "the stream ends inside a message");
  return new Uint8Array();
}

/** Speaks gRPC over a socket that is connected. The connection never keeps Node running. */
export function connectionOver(socket: Socket): Connection {
  const client = new Http2Client(socket.unref());
  const encoded = new Map<string, Buffer>();
  const headersFor = (path: string): Buffer => {
    const known = encoded.get(path);
    if (known) return known;
    const fields = { ":method": "POST", ":scheme": "http", ":path": path, ":authority": "localhost" };
    const headers = encodeHeaders({ ...fields, "content-type": "application/grpc", te: "trailers" });
    encoded.set(path, headers);
    return headers;
  };
  // What the plugin prints comes on this stream, and it would block if nobody read it.
  client.request(headersFor("/plugin.GRPCStdio/StreamStdio"), framed(new Uint8Array()), () => true).catch(() => {});
  return {
    call(path, request, onMessage) {
      const send = (onData?: DataListener) => client.request(headersFor(path), framed(request), onData);
      return onMessage ? streamed(send, onMessage) : send().then(messageIn);
    },
    close: () => client.close(),
  };
}
