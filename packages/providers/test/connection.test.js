import { once } from "node:events";
import { createServer } from "node:http2";
import { connect, createServer as createPlainServer } from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { connectionOver } from "../src/node/plugin/connection.ts";
import { scratch } from "./folders.js";

async function connectTo(server) {
  const path = join(scratch(), "socket");
  await once(server.listen(path), "listening");
  const connection = connectionOver(connect(path));
  onTestFinished(() => {
    connection.close();
    server.close();
  });
  return connection;
}

/** Node's own HTTP/2 server, which calls `answer` with each whole request. */
function serve(answer, options) {
  return connectTo(
    createServer(options).on("stream", async (stream, headers) => {
      stream.on("error", () => {});
      if (headers[":path"].endsWith("StreamStdio")) return;
      const chunks = [];
      await once(
        stream.on("data", (chunk) => chunks.push(chunk)),
        "end",
      );
      answer(stream, Buffer.concat(chunks));
    }),
  );
}

function echo(stream, body) {
  stream.respond({ ":status": 200, "content-type": "application/grpc" }, { waitForTrailers: true });
  stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": "0" })).end(body);
}

test.each([
  ["the usual windows", {}],
  ["tiny windows and padding", { settings: { initialWindowSize: 1000 }, paddingStrategy: 2 }],
])("many calls of any size get their own replies, with %s", async (_name, options) => {
  const { call } = await serve(echo, options);
  const requests = [0, 1, 16_379, 16_380, 65_531, 300_000, 5, 1_000_000].map((size, index) =>
    Buffer.alloc(size, index),
  );
  const replies = await Promise.all(requests.map((request) => call("/a.B/C", request)));
  expect(replies.map((reply, index) => requests[index].equals(reply))).toEqual(requests.map(() => true));
});

test("any status message arrives whole, however it is coded or split", async () => {
  const { call } = await serve((stream, body) => {
    const message = body
      .subarray(5)
      .toString("latin1")
      .replace(/[^!-$&-~]/g, (byte) => `%${Buffer.from(byte, "latin1").toString("hex")}`);
    stream.respond({ ":status": 200, "grpc-status": "13", "grpc-message": message }, { endStream: true });
  });
  const check = async (message) => {
    await expect(call("/a.B/C", Buffer.from(message))).rejects.toMatchObject({ status: 13, message });
  };
  // Enough cheap letters make the Huffman code the shorter form.
  for (let code = 32; code < 127; code++) await check(`${String.fromCharCode(code)}aaaaaaaaaaaa`);
  await check("é".repeat(5000));
  await fc.assert(fc.asyncProperty(fc.string({ unit: "grapheme" }), check));
});

test("a reset, a lost connection and a server of another kind each fail the call", async () => {
  await expect((await serve((stream) => stream.close(8))).call("/a.B/C", Buffer.of(1))).rejects.toThrow("gave up");
  const lost = await serve((stream) => stream.session.destroy());
  await expect(lost.call("/a.B/C", Buffer.of(1))).rejects.toThrow();
  await expect(lost.call("/a.B/C", Buffer.of(1))).rejects.toThrow();
  const other = await connectTo(
    createPlainServer((socket) => socket.on("error", () => {}).end("HTTP/1.1 400 No\r\n\r\n")),
  );
  await expect(other.call("/a.B/C", Buffer.of(1))).rejects.toThrow();
});

const framesOf = (messages) =>
  Buffer.concat(
    messages.flatMap((message) => {
      const header = Buffer.alloc(5);
      header.writeUInt32BE(message.length, 1);
      return [header, message];
    }),
  );

test("a stream gives each message whole, however it is cut, and one that stops short fails", async () => {
  let pieces;
  const { call } = await serve(async (stream) => {
    stream.respond({ ":status": 200 }, { waitForTrailers: true });
    stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": "0" }));
    for (const piece of pieces) await new Promise((resolve) => stream.write(piece, resolve));
    stream.end();
  });
  async function receive() {
    const received = [];
    await call("/a.B/C", Buffer.of(1), (message) => received.push(Buffer.from(message).toString("hex")) > 0);
    return received;
  }
  const sizes = fc.array(fc.constantFrom(0, 1, 7, 40_000), { maxLength: 5 });
  const check = async (lengths, cuts) => {
    const messages = lengths.map((length, index) => Buffer.alloc(length, index + 1));
    const bytes = framesOf(messages);
    pieces = [0, ...cuts.sort((a, b) => a - b)].map((from, index) => bytes.subarray(from, cuts[index]));
    expect(await receive()).toEqual(messages.map((message) => message.toString("hex")));
  };
  await fc.assert(fc.asyncProperty(sizes, fc.array(fc.nat(30), { maxLength: 6 }), check));
  pieces = [framesOf([Buffer.alloc(9)]).subarray(0, 8)];
  await expect(receive()).rejects.toThrow("ends inside a message");
});

test("a listener that wants no more cancels its stream, and the connection serves on", async () => {
  let closed;
  const { call } = await serve((stream, body) => {
    if (closed) return echo(stream, body);
    closed = new Promise((resolve) => stream.on("close", () => resolve(stream.rstCode)));
    stream.respond({ ":status": 200 });
    stream.write(framesOf([Buffer.of(1), Buffer.of(2), Buffer.of(3)]));
  });
  const received = [];
  await call("/a.B/C", Buffer.of(1), ([byte]) => received.push(byte) < 2);
  expect([received, await closed]).toEqual([[1, 2], 8]);
  expect([...(await call("/a.B/C", Buffer.of(7)))]).toEqual([7]);
});
