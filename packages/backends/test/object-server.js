import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { mayFail, mayLag, upload } from "./faults.js";

/** Keeps a text at each path. It speaks enough of S3, and of the `http` backend's protocol with `/lock` as the lock. */
export async function objectServer() {
  const [objects, earlier] = [new Map(), new Map()];
  const missing = [404, "<Error><Code>NoSuchKey</Code></Error>"];
  async function answer({ method, url, headers }, body) {
    const [path, query = ""] = url.split("?");
    if (method === "GET" && query.includes("list-type")) return [200, "<ListBucketResult></ListBucketResult>"];
    if (method === "GET") {
      mayFail("read");
      const content = (path === "/b/state" && earlier.has(path) && mayLag() ? earlier : objects).get(path);
      return content === undefined ? missing : [200, content];
    }
    if (method === "LOCK" && objects.has(path)) return [423, objects.get(path)];
    if (headers["if-none-match"] && objects.has(path)) return [412, "<Error><Code>PreconditionFailed</Code></Error>"];
    const write = () => {
      earlier.set(path, objects.get(path));
      return method === "DELETE" || method === "UNLOCK" ? objects.delete(path) : objects.set(path, body);
    };
    await upload(write, path.endsWith("lock") ? "lock" : "upload");
    return [200];
  }
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request, await text(request)).catch(() => [403]);
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    get: () => objects.get("/b/state"),
    put: (content) => objects.set("/b/state", content),
    /** From now on no read gives what came before. */
    settle: () => earlier.clear(),
    /** What `force-unlock` does. */
    unlock: () => ["/lock", "/b/state.tflock"].map((path) => objects.delete(path)),
    clear: () => [objects, earlier].map((map) => map.clear()),
  };
}
