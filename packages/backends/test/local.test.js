import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeState } from "@terrace/state";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { backendKind, localBackend } from "../src/index.ts";
import { FileStorage } from "../src/kinds/local/storage.ts";
import { SealedStorage } from "../src/sealed-storage.ts";
import { intent, LOCK, made, namesIn, stateOf } from "./records.js";

let directory;
let path;
let journal;

beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "terrace-"));
  path = join(directory, "terraform.tfstate");
  journal = join(directory, ".terraform.tfstate.journal");
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
  rmSync(directory, { recursive: true });
});

const open = (settings) => localBackend({ path, ...settings }).store("default");
const inFile = (file = path) => decodeState(readFileSync(file, "utf8"), file);

/** One run of a command. Without a save, it leaves what a crash would. */
async function run(work, settings) {
  const store = open(settings);
  await store.lock(LOCK);
  try {
    return await work(store, await store.read());
  } finally {
    await store.unlock();
  }
}

describe("saving", () => {
  test("raises the serial only with a change, and keeps the lineage and the state from before the run", async () => {
    const first = stateOf("a");
    await run((store) => store.save(first));
    expect(first).toMatchObject({ serial: 1, lineage: inFile().lineage });
    await run((store) => store.save(stateOf("a")));
    expect(readdirSync(directory)).toEqual(["terraform.tfstate"]);
    await run(async (store) => {
      await store.save(stateOf("a", "b"));
      await store.save(stateOf("c"));
    });
    expect(inFile()).toMatchObject({ serial: 3, lineage: first.lineage });
    expect([namesIn(inFile()), namesIn(inFile(`${path}.backup`))]).toEqual([["c"], ["a"]]);
  });

  test("keeps the inode, and closes every file to others", async () => {
    await run((store) => store.save(stateOf("a")));
    chmodSync(path, 0o644);
    const { ino } = statSync(path);
    await run(async (store) => {
      await store.save(stateOf("b"));
      await store.record(made("c"));
    });
    expect(statSync(path).ino).toBe(ino);
    expect([path, `${path}.backup`, journal].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  });

  test("elsewhere leaves the state that was read", async () => {
    await run((store) => store.save(stateOf("a")));
    const stateOut = join(directory, "out", "new.tfstate");
    await run((store, { state }) => store.save(state), { stateOut, backup: "-" });
    expect([inFile().serial, inFile(stateOut).serial, namesIn(inFile(stateOut))]).toEqual([1, 2, ["a"]]);
  });

  test("refuses a state that could not be read again, and keeps the results", async () => {
    await run((store) => store.save(stateOf("a")));
    const limit = vi.spyOn(SealedStorage.prototype, "largest", "get").mockReturnValue(statSync(path).size);
    await run(async (store) => {
      await store.record(made("b"));
      await expect(store.save(stateOf("a", "b"))).rejects.toThrow("past the limit");
      expect(namesIn(decodeState((await store.unsaved(stateOf("a", "b"))).content, "unsaved"))).toEqual(["a", "b"]);
    });
    limit.mockRestore();
    expect([namesIn(inFile()), namesIn((await open().read()).state)]).toEqual([["a"], ["a", "b"]]);
  });

  test("fails if the file was replaced, and the next run recovers the new state", async () => {
    await run((store) => store.save(stateOf("a")));
    const old = readFileSync(path);
    await run(async (store) => {
      await store.record(made("b"));
      rmSync(path);
      mkdirSync(path);
      await expect(store.save(stateOf("a", "b"))).rejects.toThrow("removed or replaced");
    });
    rmSync(path, { recursive: true });
    writeFileSync(path, old);
    expect(namesIn((await open().read()).state)).toEqual(["a", "b"]);
  });
});

describe("the lock", () => {
  test("says how to go on where the addon does not load", async () => {
    vi.spyOn(process, "arch", "get").mockReturnValue("none");
    await expect(open().lock(LOCK)).rejects.toThrow(/Files cannot be locked here.*-lock=false/);
    await open().save(stateOf("a"));
    expect(namesIn(inFile())).toEqual(["a"]);
  });

  test("names its holder, lasts through reading, and leaves nothing behind", async () => {
    await run(() => expect(open().lock(LOCK)).rejects.toThrow(/Operation: +OperationTypeApply/));
    expect(readdirSync(directory)).toEqual([]);
  });

  test("is waited for, and then held on the file that others see", async () => {
    const [first, second] = [open(), open()];
    await first.lock(LOCK);
    const waiting = second.lock({ ...LOCK, timeoutMs: 60_000 });
    await new Promise(setImmediate);
    await first.unlock();
    await waiting;
    await second.save(stateOf("a"));
    await second.unlock();
    expect(namesIn(inFile())).toEqual(["a"]);
  });
});

describe("the journal", () => {
  test("cut at any byte gives every whole record and no other", async () => {
    await run((store) => store.save(stateOf("a")));
    const ends = [];
    await run(async (store) => {
      for (const name of ["b", "c"]) {
        await store.record(intent(name));
        await store.record(made(name));
        ends.push([name, statSync(journal).size]);
      }
    });
    const bytes = readFileSync(journal);
    for (let length = 0; length <= bytes.length; length++) {
      writeFileSync(journal, bytes.subarray(0, length));
      const whole = ends.filter(([, end]) => end <= length).map(([name]) => name);
      expect(namesIn((await open().read()).state)).toEqual(["a", ...whole]);
    }
  });

  test("mends a state file whose write was cut short", async () => {
    for (const state of [stateOf("before"), stateOf("a")]) await run((store) => store.save(state));
    vi.spyOn(FileStorage.prototype, "put").mockImplementationOnce(() => {
      writeFileSync(path, '\0 "version": 4, "ser');
      throw new Error("power cut");
    });
    await run(async (store) => {
      await store.record(made("b"));
      await expect(store.checkpoint()).rejects.toThrow("power cut");
      await store.record(made("c"));
    });
    await run((store, { state }) => store.save(state));
    expect([namesIn(inFile()), namesIn(inFile(`${path}.backup`))]).toEqual([["a", "b", "c"], ["a"]]);
  });

  test("reaches the state file on a timer, and keeps the open intents", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await run(async (store) => {
      await Promise.all([store.record(intent("slow")), store.record(made("a"))]);
      await vi.advanceTimersByTimeAsync(5000);
      expect(namesIn(inFile())).toEqual(["a"]);
      await store.record(made("b"));
    });
    const { state, diagnostics } = await open().read();
    expect(namesIn(state)).toEqual(["a", "b"]);
    expect(diagnostics[0].detail).toContain("t.slow (create)");
  });
});

test("each workspace has its own state, and no name leads out of their directory", async () => {
  const backend = localBackend({ path, workspaceDirectory: join(directory, "spaces") });
  await backend.createWorkspace("blue");
  const store = backend.store("blue");
  await store.save(stateOf("a"));
  await store.unlock();
  expect(namesIn(inFile(join(directory, "spaces/blue/terraform.tfstate")))).toEqual(["a"]);
  expect(await backend.workspaces()).toEqual(["default", "blue"]);
  expect((await backend.store("default").read()).exists).toBe(false);
  for (const name of ["..", ".", "", "a/b"])
    await expect(backend.deleteWorkspace(name)).rejects.toThrow("Invalid workspace name");
  await backend.deleteWorkspace("blue");
  expect(await backend.workspaces()).toEqual(["default"]);
});

test("another type of backend is refused by name", () => {
  expect(() => backendKind("oss")).toThrow('no "oss" backend');
});
