import { type ClientHttp2Session, connect, type IncomingHttpHeaders } from "node:http2";
import { createConnection, type Socket } from "node:net";
import { connect as connectSecurely } from "node:tls";
import type { ClientIdentity } from "./certificate.ts";
import type { Endpoint } from "./handshake.ts";
import { StatusError, type Transport } from "./transport.ts";

/** Large enough for any schema to arrive without waiting for the window to open. */
const WINDOW = 64 << 20;
const FRAME_HEADER = 5;

export interface Connection {
  readonly call: Transport;
  close(): void;
}

function openSocket(endpoint: Endpoint, identity: ClientIdentity | undefined): Socket {
  if (!identity) return createConnection(endpoint.address);
  const trusted = { ca: endpoint.certificate, servername: "localhost", ALPNProtocols: ["h2"] };
  return connectSecurely({ ...endpoint.address, ...identity, ...trusted }).setNoDelay();
}

function send(session: ClientHttp2Session, path: string, request: Uint8Array) {
  const frame = Buffer.allocUnsafe(FRAME_HEADER + request.length);
  frame[0] = 0;
  frame.writeUInt32BE(request.length, 1);
  frame.set(request, FRAME_HEADER);
  const stream = session.request({
    ":method": "POST",
    ":path": path,
    "content-type": "application/grpc",
    te: "trailers",
  });
  stream.end(frame);
  return stream;
}

function statusError(headers: IncomingHttpHeaders): StatusError {
  const bytes = String(headers["grpc-message"] ?? "").replace(/%([0-9a-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return new StatusError(Number(headers["grpc-status"]), Buffer.from(bytes, "latin1").toString());
}

function unaryCall(session: ClientHttp2Session, path: string, request: Uint8Array): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let last: IncomingHttpHeaders = {};
    const keep = (headers: IncomingHttpHeaders): void => {
      last = headers;
    };
    send(session, path, request)
      .on("response", keep)
      .on("trailers", keep)
      .on("data", (chunk: Buffer) => chunks.push(chunk))
      .on("error", reject)
      .on("close", () => {
        if (last["grpc-status"] === undefined) return reject(new Error("the connection closed"));
        if (last["grpc-status"] !== "0") return reject(statusError(last));
        const body = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
        const whole =
          body.length >= FRAME_HEADER && body[0] === 0 && body.readUInt32BE(1) === body.length - FRAME_HEADER;
        if (whole) resolve(body.subarray(FRAME_HEADER));
        else reject(new StatusError(0, "the reply is not one whole message"));
      });
  });
}

/** Connects to a plugin, with mutual TLS if an identity is given. The connection never keeps Node running. */
export function openConnection(endpoint: Endpoint, identity?: ClientIdentity): Promise<Connection> {
  return new Promise((resolve, reject) => {
    const session = connect("http://localhost", {
      createConnection: () => openSocket(endpoint, identity),
      settings: { initialWindowSize: WINDOW, enablePush: false },
      maxSessionMemory: 1024,
    });
    session.on("error", reject).once("connect", () => {
      session.setLocalWindowSize(WINDOW);
      session.unref();
      // What the plugin prints comes on this stream, and it would block if nobody read it.
      send(session, "/plugin.GRPCStdio/StreamStdio", new Uint8Array())
        .on("error", () => {})
        .resume();
      resolve({ call: (path, request) => unaryCall(session, path, request), close: () => session.destroy() });
    });
  });
}
