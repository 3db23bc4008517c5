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
