import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { proxyFor } from "../src/http/proxy.ts";
import { httpClient, redactUrls } from "../src/index.ts";
import { scratch, serve } from "./server.js";

const client = (options) => httpClient({ environment: {}, firstWaitMs: 1, ...options });

test("429, 5xx and a broken reply are tried again, and the file holds only the last reply", async () => {
  const { url, requests } = await serve((_, response, count) => {
    if (count === 3) return response.writeHead(200, { "content-length": 99 }).write("half", () => response.destroy());
    response.writeHead([429, 503][count - 1] ?? 200).end("ok");
  });
  const saveTo = join(scratch(), "file");
  expect((await client()({ url, saveTo })).status).toBe(200);
  expect([requests.length, readFileSync(saveTo, "utf8")]).toEqual([4, "ok"]);
});

test.each([
  [500, 3],
  [404, 1],
])("status %i is the answer after %i tries", async (status, tries) => {
  const { url, requests } = await serve((_, response) => response.writeHead(status).end());
  expect([(await client({ retries: 2 })({ url })).status, requests.length]).toEqual([status, tries]);
});

test.each(["/headers", "/body"])("a stall in the %s times out", async (path) => {
  const { url } = await serve((request, response) => request.url === "/body" && response.write("a"));
  await expect(client({ stallMs: 50, retries: 0 })({ url: url + path })).rejects.toThrow("stalled");
});

test.each([{}, { "content-length": 2048 }])("a reply past the limit is refused (headers %j)", async (headers) => {
  const { url } = await serve((_, response) => response.writeHead(200, headers).end("x".repeat(2048)));
  await expect(client()({ url, mostBytes: 1024 })).rejects.toThrow("larger than the limit of 1 KiB");
});

test("a token follows a redirect only on its own host", async () => {
  const other = await serve((_, response) => response.end());
  const first = await serve((request, response) =>
    response
      .writeHead(302, { location: request.url === "/" ? "/next" : other.url.replace("127.0.0.1", "localhost") })
      .end(),
  );
  await client()({ url: first.url, headers: { Authorization: "Bearer secret" } });
  await client()({ url: first.url.replace("//", "//me:p%40ss@") });
  const sent = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  expect(sent(first)).toEqual([...Array(2).fill("Bearer secret"), ...Array(2).fill(`Basic ${btoa("me:p@ss")}`)]);
  expect(sent(other)).toEqual([undefined, undefined]);
});

test("a write keeps its body through a 307, and is never turned into a read", async () => {
  const { url } = await serve(async (request, response) => {
    const body = await text(request);
    response.writeHead(Number(request.url.slice(1)), { location: "/200" }).end(`${request.method} ${body.length}`);
  });
  const post = (status) => client()({ url: `${url}/${status}`, method: "POST", body: "x".repeat(200_000) });
  expect(`${(await post(307)).body}`).toBe("POST 200000");
  expect((await post(302)).status).toBe(302);
});

test("endless redirects end, and the message hides secrets", async () => {
  const { url } = await serve((_, response) => response.writeHead(302, { location: "/" }).end());
  const { message } = await client()({ url: `${url.replace("//", "//me:secret@")}/?key=secret` }).catch((e) => e);
  expect(message).toMatch(/\*\*\*@.*key=\*\*\* redirects more than/);
  expect(redactUrls("git::ssh://git@host/a?ref=v1&sshkey=abc")).toBe("git::ssh://git@host/a?ref=v1&sshkey=***");
});

test("a request goes through the proxy", async () => {
  const proxy = await serve((request, response) => response.end(request.url));
  const response = await client({ environment: { http_proxy: proxy.url } })({ url: "http://modules.invalid/a" });
  expect(`${response.body}`).toBe("http://modules.invalid/a");
});

test.each([
  ["https://a.example.com", "example.com", false],
  ["https://example.com", ".example.com", true],
  ["https://notexample.com", "example.com", true],
  ["https://example.com", "x, example.com:443", false],
  ["https://example.com:8443", "example.com:443", true],
  ["https://10.1.2.3", "10.0.0.0/8", false],
  ["https://example.com", "*", false],
  ["https://127.0.0.1:8443", "", false],
  ["http://example.com", "", false],
])("%s with NO_PROXY=%s uses the HTTPS proxy: %s", (url, NO_PROXY, isProxied) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: "proxy:3128", NO_PROXY })).toBe(
    isProxied ? "http://proxy:3128" : undefined,
  );
});

test("a write and its login follow a 308 to another port, but not to another host name", async () => {
  const other = await serve(async (request, response) =>
    response.end(`${request.headers.authorization} ${await text(request)}`),
  );
  const { url } = await serve((request, response) =>
    response.writeHead(308, { location: other.url.replace("127.0.0.1", request.url.slice(1)) }).end(),
  );
  const post = (host) =>
    client()({ url: `${url}/${host}`, method: "POST", body: "state", headers: { authorization: "me" } });
  expect([`${(await post("127.0.0.1")).body}`, (await post("localhost")).status]).toEqual(["me state", 308]);
});

test("gzip is decoded within the limit, unless the caller chose an encoding", async () => {
  const packed = gzipSync("x".repeat(2048));
  const { url } = await serve((request, response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(request.url === "/empty" ? "" : packed),
  );
  const size = async (request) => (await client()({ url, ...request })).body.length;
  const sizes = [{}, { url: `${url}/empty` }, { headers: { "Accept-Encoding": "identity" } }].map(size);
  expect(await Promise.all(sizes)).toEqual([2048, 0, packed.length]);
  await expect(size({ mostBytes: 1024 })).rejects.toThrow("larger than the limit");
});

test.each(["directly", "through a proxy"])("an exact path and a large header pass %s", async (way) => {
  const { url } = await serve((request, response) =>
    response.writeHead(200, { "set-cookie": "x".repeat(20_000) }).end(request.url),
  );
  const [origin, environment] = way === "directly" ? [url, {}] : ["http://states.invalid", { http_proxy: url }];
  const { body } = await client({ environment })({ url: `${origin}/a?b`, exactPath: "/./a" });
  expect(`${body}`.replace(origin, "")).toBe("/./a?b");
});
