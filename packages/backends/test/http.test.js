import { once } from "node:events";
import { createServer } from "node:http";
import { parseJson, valueFromJson } from "@terrace/values";
import { expect, onTestFinished, test } from "vitest";
import { httpRemote } from "../src/kinds/http/remote.ts";
import { Settings } from "../src/kinds/settings.ts";
import { LOCK } from "./records.js";

const CALLS = {
  get: (storage) => storage.get(),
  put: (storage) => storage.put(Buffer.from("{}")),
  lock: (storage) => storage.tryLock(LOCK),
  unlock: (storage) => storage.unlock(LOCK),
};

test.each([
  [200, ["get", "put", "lock", "unlock"]],
  [201, ["put"]],
  [202, []],
  [204, ["get", "put"]],
  [404, ["get"]],
])("the status %i is success for %j alone", async (status, expected) => {
  const server = createServer((_, response) => response.writeHead(status).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}`;
  const given = valueFromJson(parseJson(JSON.stringify({ address, lock_address: address, unlock_address: address })));
  const storage = httpRemote(new Settings(given, { workingDirectory: ".", environment: {} })).storage("default");
  const passed = [];
  for (const [name, call] of Object.entries(CALLS))
    await call(storage).then(
      () => passed.push(name),
      () => {},
    );
  expect(passed).toEqual(expected);
});
