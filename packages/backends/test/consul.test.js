import { expect, onTestFinished, test, vi } from "vitest";
import { discreet, IDENTITY, mockService, openIn, readIn } from "./mock-service.js";
import { LOCK } from "./records.js";

function answer({ path }) {
  if (path === "/v1/session/create") return [200, { ID: "one" }];
  return path.startsWith("/v1/kv/") ? [404, {}, { "x-consul-index": "1" }] : [200, { Results: [] }];
}

test("the environment gives the address, the certificates and the credentials", async () => {
  const agent = await mockService(answer);
  const variables = {
    ...{
      CONSUL_HTTP_ADDR: agent.host,
      CONSUL_HTTP_SSL: "true",
      CONSUL_CACERT: "ca.pem",
      CONSUL_TLS_SERVER_NAME: "inner.test",
    },
    ...{
      CONSUL_CLIENT_CERT: "ca.pem",
      CONSUL_CLIENT_KEY: "key",
      CONSUL_HTTP_TOKEN_FILE: "token",
      CONSUL_HTTP_AUTH: "a:b",
    },
  };
  await readIn("consul", { path: "a b/c?", datacenter: "east" }, variables, { key: IDENTITY.key, token: "mine\n" });
  expect(agent.last()).toMatchObject({
    path: "/v1/kv/a%20b/c%3F",
    query: { dc: "east" },
    peer: "tester",
    name: "inner.test",
    headers: { "x-consul-token": "mine", authorization: "Basic YTpi" },
  });
});

test("the session is renewed until the lock is released", async () => {
  const agent = await mockService(answer, { isSecure: false });
  const store = (await openIn("consul", { path: "a", address: agent.origin })).store("default");
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  await store.lock(LOCK);
  expect(agent.last("/txn").body).toContain('"Flags":3304740253564472344}');
  vi.advanceTimersByTime(7000);
  await vi.waitFor(() => expect(agent.last("/session/renew/one")).toBeDefined(), { timeout: 60_000 });
  await store.unlock();
  expect([agent.last("/session/destroy/one").method, vi.getTimerCount()]).toEqual(["PUT", 0]);
});

test.each([
  [{}, [404], "status 404"],
  [{ access_token: "marzipan" }, [403, "marzipan is unknown"], "is unknown"],
  [{ path: "a/../b" }, [200], '"path" may not'],
  [{ path: "/a" }, [200], '"path" may not'],
  [{ cert_file: "ca.pem" }, [200], "together"],
])("%j is refused where the server answers %j", async (settings, reply, words) => {
  const { host } = await mockService(() => reply, { isSecure: false });
  await expect(readIn("consul", { path: "a", address: host, ...settings })).rejects.toThrow(discreet(words));
});
