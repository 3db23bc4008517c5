import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeState, encodeState } from "@terrace/state";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { remoteBackend } from "../src/remote-backend.ts";
import { intent, LOCK, made, namesIn, stateOf } from "./records.js";

let directory;
let server;

beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "terrace-"));
  server = {
    path: "somewhere",
    locks: true,
    get: async () => server.content,
    put: async (content) => {
      server.content = content;
    },
    tryLock: async () => undefined,
    unlock: async () => {},
  };
});

afterEach(() => rmSync(directory, { recursive: true }));

const open = () => remoteBackend({ server: "test", state: () => server }, directory).store("default");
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
  await run();
  expect(namesIn(onServer())).toEqual(["a", "b"]);
});

test("a state that another run wrote meanwhile is never overwritten", async () => {
  await run(async (store) => {
    await store.save(stateOf());
    server.content = Buffer.from(
      encodeState(Object.assign(stateOf("theirs"), { lineage: onServer().lineage, serial: 2 })),
    );
    await expect(store.save(stateOf("ours"))).rejects.toThrow("another run has changed it");
  });
  expect((await run()).diagnostics[0].detail).toContain("t.ours");
  expect(namesIn(onServer())).toEqual(["theirs"]);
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

test("a replacement keeps its lineage, and within one the serial rises", async () => {
  const replace = (lineage, serial) => run((store) => store.replace(Object.assign(stateOf("a"), { lineage, serial })));
  await replace("one", 9);
  await replace("two", 4);
  expect(onServer()).toMatchObject({ lineage: "two", serial: 4 });
  await replace("two", 1);
  expect(onServer()).toMatchObject({ lineage: "two", serial: 5 });
});
