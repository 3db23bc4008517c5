import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeState, encodeState } from "@terrace/state";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { remoteBackend } from "../src/remote-backend.ts";
import { failingAt } from "./faults.js";
import { intent, LOCK, made, namesIn, stateOf } from "./records.js";

let directory;
let server;

beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "terrace-"));
  server = {
    path: "somewhere",
    locking: "stored",
    get: async () => server.content,
    put: async (content) => {
      server.content = content;
    },
    tryLock: async () => undefined,
    unlock: async () => {},
  };
});

afterEach(() => rmSync(directory, { recursive: true }));

const open = () => remoteBackend({ server: "test", storage: () => server }, directory, ".").store("default");
const onServer = () => decodeState(server.content.toString(), "server");
const journalPath = () => join(directory, readdirSync(directory)[0]);

/** One run of a command. Without a save, it leaves what a crash would. */
async function run(work = async (_, read) => read) {
  const store = open();
  await store.lock(LOCK);
  try {
    return await work(store, await store.read());
  } finally {
    await store.unlock();
  }
}

test("a journal cut at any byte gives every whole record and no other", async () => {
  const record = fc
    .tuple(fc.constantFrom(made, intent), fc.constantFrom("a", "b", "é"))
    .map(([make, name]) => make(name));
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 4 }), async (records) => {
      await run((store) => Promise.all(records.map((each) => store.record(each))));
      const path = journalPath();
      const bytes = readFileSync(path);
      for (let length = 0; length <= bytes.length; length++) {
        const kept = bytes.subarray(0, length);
        writeFileSync(path, kept);
        const whole = records.slice(0, Math.max(0, kept.filter((byte) => byte === 10).length - 1));
        const names = new Set(whole.flatMap(({ instance }) => instance?.address.name ?? []));
        expect(namesIn((await open().read()).state)).toEqual([...names].sort());
      }
      rmSync(path);
    }),
    { numRuns: 3 },
  );
});

test("what is recorded during an upload outlives the journal's compaction", async () => {
  await run(async (store) => {
    const { put } = server;
    await store.record(made("a"));
    server.put = (content) => Promise.all([store.record(made("b")), store.record(intent("c")), put(content)]);
    await store.checkpoint();
    server.put = put;
  });
  expect(namesIn(onServer())).toEqual(["a"]);
  expect(statSync(journalPath()).mode & 0o777).toBe(0o600);
  expect((await run()).diagnostics[0].detail).toContain("t.c (create)");
  await run((store, { state }) => store.save(state));
  expect([namesIn(onServer()), readdirSync(directory)]).toEqual([["a", "b"], []]);
});

test.each([
  ["never arrived", false],
  ["arrived without a reply", true],
])("an upload that %s is recovered, and its serial is above the server's", async (_, arrives) => {
  const { put } = server;
  const state = stateOf("a", "b");
  await run(async (store) => {
    await store.save(stateOf());
    server.put = async (content) => {
      if (arrives) await put(content);
      throw new Error("connection reset");
    };
    await store.record(made("a"));
    await expect(store.checkpoint()).rejects.toThrow("connection reset");
    await expect(store.save(state)).rejects.toThrow("connection reset");
  });
  expect(state.serial).toBeGreaterThanOrEqual(onServer().serial);
  server.put = put;
  await run((store, { state }) => store.save(state));
  expect(namesIn(onServer())).toEqual(["a", "b"]);
});

test("a server may lay the JSON out anew", async () => {
  server.put = async (content) => {
    server.content = Buffer.from(JSON.stringify(JSON.parse(content)));
  };
  await run(async (store) => {
    await store.save(stateOf("a"));
    await store.save(stateOf("a", "b"));
    await store.record(made("c"));
  });
  expect(namesIn((await run()).state)).toEqual(["a", "b", "c"]);
});

test("reads that lag behind this run's own writes are no conflict", async () => {
  await run((store) => store.save(stateOf("a")));
  const old = server.content;
  await run(async (store) => {
    server.get = async () => old;
    await store.save(stateOf("a", "b"));
    await store.save(stateOf("a", "b", "c"));
  });
  expect(namesIn(onServer())).toEqual(["a", "b", "c"]);
});

test("after a failed upload, another run's state of the same serial is still a conflict", async () => {
  await run(async (store) => {
    await store.save(stateOf());
    const { put } = server;
    server.put = () => Promise.reject(new Error("refused"));
    await expect(store.save(stateOf("ours"))).rejects.toThrow("refused");
    await put(Buffer.from(encodeState(Object.assign(stateOf("theirs"), { lineage: onServer().lineage, serial: 2 }))));
    server.put = put;
    await expect(store.save(stateOf("ours"))).rejects.toThrow("another run has changed it");
  });
  expect(namesIn(onServer())).toEqual(["theirs"]);
});

test("a journal that cannot be written does not keep the state from the server", async () => {
  await run(async (store) => {
    await store.record(made("a"));
    await failingAt(0, true, () => store.save(stateOf("a", "b")));
  });
  expect(namesIn(onServer())).toEqual(["a", "b"]);
});

test("a run that ends while we read is not taken for one that was overtaken", async () => {
  const [writer, { get }] = [open(), server];
  await writer.record(made("a"));
  server.get = async () => {
    server.get = get;
    await writer.save(stateOf("a", "b"));
    return get();
  };
  const { state, diagnostics } = await open().read();
  expect([namesIn(state), diagnostics]).toEqual([["a", "b"], []]);
});
