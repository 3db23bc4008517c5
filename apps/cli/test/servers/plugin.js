// The server's side of plugin protocol 6, for the providers that tests and benchmarks bundle and run.
import { rmSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeMessage, Message } from "../../../../packages/providers/src/node/plugin/message.ts";

function framed(message) {
  const body = encodeMessage(message);
  const header = Buffer.alloc(5);
  header.writeUInt32BE(body.length, 1);
  return Buffer.concat([header, body]);
}

async function answer(stream, reply) {
  if (stream.closed) return;
  stream.respond({ ":status": 200, "content-type": "application/grpc" }, { waitForTrailers: true });
  stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": "0" }));
  if (!(Symbol.asyncIterator in reply)) return stream.end(framed(reply));
  for await (const message of reply) {
    if (stream.closed) return;
    await new Promise((resolve) => stream.write(framed(message), resolve));
  }
  stream.end();
}

/**
 * Answers each call with the method of its name, which takes a `Message` and gives a reply's fields, a promise of them
 * or a stream of them. Any other call gets an empty reply. Terraform and OpenTofu accept the certificate only if it has
 * "localhost" as an alternative name, which the one of `createIdentity` lacks.
 */
export function servePlugin(methods, { key, cert }, { announces = true } = {}) {
  // As real providers do, it listens on loopback on Windows.
  const place =
    process.platform === "win32"
      ? { host: "127.0.0.1", port: 0 }
      : { path: join(process.env.PLUGIN_UNIX_SOCKET_DIR ?? tmpdir(), `plugin-${process.pid}`) };
  const server = createSecureServer({ key, cert, ca: process.env.PLUGIN_CLIENT_CERT, requestCert: true })
    .on("sessionError", () => {})
    .on("stream", (stream, headers) => {
      const [method, chunks] = [headers[":path"].split("/")[2], []];
      stream.on("error", () => {}).on("data", (chunk) => chunks.push(chunk));
      stream.on("end", async () => {
        if (method === "Shutdown") process.exit(0);
        if (method.includes("Stream")) return;
        await answer(stream, (await methods[method]?.(new Message(Buffer.concat(chunks).subarray(5)))) ?? {});
      });
    })
    .listen(place, () => {
      const address = place.path ? `unix|${place.path}` : `tcp|127.0.0.1:${server.address().port}`;
      // The handshake's Base64 has no padding.
      if (announces) console.log(`1|6|${address}|grpc|${cert.replace(/-.*-|[\s=]/g, "")}`);
    });
  process.on("exit", () => place.path && rmSync(place.path, { force: true }));
}
