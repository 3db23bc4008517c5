// An HTTP/2 client (RFC 9113) for plain requests to one local server. node:http2 costs several times as much per call.
import type { Socket } from "node:net";
import { decodeHeaders } from "./hpack.ts";

const PREFACE = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
const FRAME = { data: 0, headers: 1, reset: 3, settings: 4, ping: 6, goAway: 7, windowUpdate: 8, continuation: 9 };
const FLAG = { endStream: 1, ack: 1, endHeaders: 4, padded: 8, priority: 0x20 };
const SETTING = { headerTableSize: 1, enablePush: 2, initialWindowSize: 4 };
const FRAME_HEADER = 9;
/** What every server accepts. */
const LARGEST_FRAME = 16_384;
const DEFAULT_WINDOW = 65_535;
/** Large enough for any schema to arrive without waiting for the window to open. */
const WINDOW = 1 << 28;
/** The error code of a reset that only says that no more is wanted. */
const CANCEL = 8;
const NOTHING = Buffer.alloc(0);

/** A whole response. `trailers` are the last headers that came. */
export interface Response {
  readonly body: Buffer;
  readonly trailers: ReadonlyMap<string, string>;
}

/** Takes a response's body as it comes, and must not throw. False cancels the request, which then resolves with nothing. */
export type DataListener = (chunk: Buffer) => boolean;

interface Stream {
  readonly id: number;
  readonly chunks: Buffer[];
  readonly onData: DataListener | undefined;
  readonly resolve: (response: Response) => void;
  readonly reject: (reason: Error) => void;
  unsent: Buffer;
  sendWindow: number;
  headerBlock: Buffer;
  ended: boolean;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const setting = (id: number, value: number): Buffer => Buffer.concat([Buffer.from([0, id]), uint32(value)]);

const withoutPadding = (payload: Buffer, flags: number): Buffer =>
  flags & FLAG.padded ? payload.subarray(1, payload.length - payload.readUInt8(0)) : payload;

export class Http2Client {
  readonly #socket: Socket;
  readonly #streams = new Map<number, Stream>();
  /** Streams that wait for the server to open a window. */
  readonly #blocked = new Set<Stream>();
  #outgoing: Buffer[] = [];
  #incoming: Buffer = NOTHING;
  #nextId = 1;
  #sendWindow = DEFAULT_WINDOW;
  #initialSendWindow = DEFAULT_WINDOW;
  #received = 0;
  #failure: Error | undefined;
  /** Nearly every response ends with the same headers. */
  #lastTrailers: { readonly block: Buffer; readonly decoded: Response["trailers"] } | undefined;

  constructor(socket: Socket) {
    this.#socket = socket;
    socket.on("data", (chunk: Buffer) => this.#read(chunk));
    socket.on("error", (cause) => this.close(cause)).on("close", () => this.close());
    socket.write(PREFACE);
    const settings = [
      setting(SETTING.headerTableSize, 0),
      setting(SETTING.enablePush, 0),
      setting(SETTING.initialWindowSize, WINDOW),
    ];
    this.#write(FRAME.settings, 0, 0, Buffer.concat(settings));
    this.#write(FRAME.windowUpdate, 0, 0, uint32(WINDOW));
  }

  /** Sends encoded headers and a body that is not empty. With `onData`, the response's body is not kept. */
  request(headers: Buffer, body: Buffer, onData?: DataListener): Promise<Response> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      const id = this.#nextId;
      this.#nextId += 2;
      const stream = {
        id,
        chunks: [],
        onData,
        resolve,
        reject,
        unsent: body,
        sendWindow: this.#initialSendWindow,
        headerBlock: NOTHING,
        ended: false,
      };
      this.#streams.set(id, stream);
      this.#write(FRAME.headers, FLAG.endHeaders, id, headers);
      this.#sendBody(stream);
    });
  }

  /** Ends the connection, and fails the requests in flight. */
  close(cause = new Error("the connection closed")): void {
    this.#failure ??= cause;
    this.#socket.destroy();
    for (const stream of this.#streams.values()) this.#forget(stream).reject(this.#failure);
  }

  #forget(stream: Stream): Stream {
    this.#streams.delete(stream.id);
    this.#blocked.delete(stream);
    return stream;
  }

  /** All that one turn of the event loop has to say goes out in one system call. */
  #write(type: number, flags: number, id: number, payload: Buffer): void {
    const header = Buffer.allocUnsafe(FRAME_HEADER);
    header.writeUInt32BE(payload.length * 256 + type);
    header[4] = flags;
    header.writeUInt32BE(id, 5);
    if (this.#outgoing.push(header, payload) > 2) return;
    setImmediate(() => {
      const frames = Buffer.concat(this.#outgoing);
      this.#outgoing = [];
      if (!this.#failure) this.#socket.write(frames);
    });
  }

  #sendBody(stream: Stream): void {
    while (stream.unsent.length > 0) {
      const size = Math.min(stream.unsent.length, LARGEST_FRAME, stream.sendWindow, this.#sendWindow);
      if (size <= 0) {
        this.#blocked.add(stream);
        return;
      }
      this.#write(
        FRAME.data,
        size === stream.unsent.length ? FLAG.endStream : 0,
        stream.id,
        stream.unsent.subarray(0, size),
      );
      stream.unsent = stream.unsent.subarray(size);
      stream.sendWindow -= size;
      this.#sendWindow -= size;
    }
    this.#blocked.delete(stream);
  }

  #read(chunk: Buffer): void {
    const bytes = this.#incoming.length > 0 ? Buffer.concat([this.#incoming, chunk]) : chunk;
    let at = 0;
    try {
      while (at + FRAME_HEADER <= bytes.length) {
        const end = at + FRAME_HEADER + bytes.readUIntBE(at, 3);
        if (end > bytes.length) break;
        const id = bytes.readUInt32BE(at + 5) & 0x7fffffff;
        this.#handle(bytes.readUInt8(at + 3), bytes.readUInt8(at + 4), id, bytes.subarray(at + FRAME_HEADER, end));
        at = end;
      }
    } catch {
      this.close(new Error("what it sent is not HTTP/2"));
    }
    this.#incoming = bytes.subarray(at);
    for (const stream of this.#blocked) this.#sendBody(stream);
  }

  #handle(type: number, flags: number, id: number, payload: Buffer): void {
    const stream = this.#streams.get(id);
    if (type === FRAME.data) this.#onData(stream, flags, payload);
    else if (type === FRAME.headers || type === FRAME.continuation) this.#onHeaders(stream, type, flags, payload);
    else if (type === FRAME.settings && !(flags & FLAG.ack)) this.#onSettings(payload);
    else if (type === FRAME.ping && !(flags & FLAG.ack)) this.#write(FRAME.ping, FLAG.ack, 0, payload);
    else if (type === FRAME.reset && stream) this.#forget(stream).reject(new Error("it gave up the call"));
    else if (type === FRAME.goAway) this.#onGoAway(payload.readUInt32BE(0) & 0x7fffffff);
    else if (type === FRAME.windowUpdate && id === 0) this.#sendWindow += payload.readUInt32BE(0);
    else if (type === FRAME.windowUpdate && stream) stream.sendWindow += payload.readUInt32BE(0);
  }

  #onData(stream: Stream | undefined, flags: number, payload: Buffer): void {
    this.#received += payload.length;
    if (this.#received > WINDOW / 2) {
      this.#write(FRAME.windowUpdate, 0, 0, uint32(this.#received));
      this.#received = 0;
    }
    if (!stream) return;
    if (!stream.onData) stream.chunks.push(withoutPadding(payload, flags));
    else if (!stream.onData(withoutPadding(payload, flags))) {
      this.#write(FRAME.reset, 0, stream.id, uint32(CANCEL));
      this.#forget(stream).resolve({ body: NOTHING, trailers: new Map() });
      return;
    } else if (payload.length > 0) this.#write(FRAME.windowUpdate, 0, stream.id, uint32(payload.length));
    if (flags & FLAG.endStream) this.#finish(stream);
  }

  #onHeaders(stream: Stream | undefined, type: number, flags: number, payload: Buffer): void {
    if (!stream) return;
    if (type === FRAME.headers) {
      stream.headerBlock = withoutPadding(payload, flags).subarray(flags & FLAG.priority ? 5 : 0);
      stream.ended = (flags & FLAG.endStream) !== 0;
    } else stream.headerBlock = Buffer.concat([stream.headerBlock, payload]);
    if (stream.ended && flags & FLAG.endHeaders) this.#finish(stream);
  }

  #finish(stream: Stream): void {
    const { chunks, headerBlock } = stream;
    if (!this.#lastTrailers?.block.equals(headerBlock))
      this.#lastTrailers = { block: Buffer.from(headerBlock), decoded: decodeHeaders(headerBlock) };
    const response = {
      body: chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks),
      trailers: this.#lastTrailers.decoded,
    };
    this.#forget(stream).resolve(response);
  }

  #onSettings(payload: Buffer): void {
    for (let at = 0; at < payload.length; at += 6) {
      if (payload.readUInt16BE(at) !== SETTING.initialWindowSize) continue;
      const size = payload.readUInt32BE(at + 2);
      for (const stream of this.#streams.values()) stream.sendWindow += size - this.#initialSendWindow;
      this.#initialSendWindow = size;
    }
    this.#write(FRAME.settings, FLAG.ack, 0, NOTHING);
  }

  /** The server still answers the streams up to the last one that it names. */
  #onGoAway(lastId: number): void {
    for (const stream of this.#streams.values()) {
      if (stream.id > lastId) this.#forget(stream).reject(new Error("it is shutting down"));
    }
  }
}
