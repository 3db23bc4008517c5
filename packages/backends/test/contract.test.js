// What a store promises, whatever its storage.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { decodeState, encodeState } from "@terrace/state";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { failingAt } from "./faults.js";
import { intent, LOCK, made, namesIn, stateOf } from "./records.js";
import { SERVED, stopServers } from "./served.js";
import { describeServed } from "./served-contract.js";
import { emptyStorage, TYPES } from "./storages.js";

describe.each(TYPES)("%s", (type) => {
  let storage;
  afterAll(stopServers);
  beforeEach(async () => {
    storage = await emptyStorage(type);
  });

  /** The state as another program sees it, which knows of no journal. */
  const stored = async () => decodeState(await storage.get(), "stored");
  const writeAsAnother = async (...names) => {
    const { lineage, serial } = await stored();
    await storage.put(encodeState(Object.assign(stateOf(...names), { lineage, serial: serial + 1 })));
  };

  /** One run of a command. Without a save, it leaves what a crash would. */
  async function run(work = (_, read) => read) {
    const store = storage.open();
    await store.lock(LOCK);
    try {
      return await work(store, await store.read());
    } finally {
      await store.unlock();
    }
  }
  const recover = () => run((store, read) => store.save(read.state).then(() => read));
  const save = (...names) => run((store) => store.save(stateOf(...names)));

  test("the serial rises only with a change, the lineage stays, and no journal is left", async () => {
    expect((await run()).exists).toBe(false);
    const first = stateOf("a");
    await run((store) => store.save(first));
    await save("a");
    expect(await stored()).toMatchObject({ serial: 1, lineage: first.lineage });
    await save("b");
    expect(await stored()).toMatchObject({ serial: 2, lineage: first.lineage });
    expect([namesIn(await stored()), storage.files(".journal")]).toEqual([["b"], []]);
  });

  test("a replacement keeps its lineage, and within one the serial rises", async () => {
    const replace = (lineage, serial) =>
      run((store) => store.replace(Object.assign(stateOf("a"), { lineage, serial })));
    await replace("one", 9);
    await replace("two", 4);
    expect(await stored()).toMatchObject({ lineage: "two", serial: 4 });
    await replace("two", 1);
    expect(await stored()).toMatchObject({ lineage: "two", serial: 5 });
  });

  test("the lock keeps another run out, which may wait for it", async () => {
    const second = storage.open();
    const { waiting } = await run(async () => {
      await expect(second.lock(LOCK)).rejects.toThrow("Another run is using");
      return { waiting: second.lock({ ...LOCK, timeoutMs: 60_000 }) };
    });
    await waiting;
    await second.save(stateOf("a"));
    await second.unlock();
    expect(namesIn(await stored())).toEqual(["a"]);
  });

  test("a damaged state is never replaced", async () => {
    await save("a");
    await storage.put('{"version": 4, "resou');
    await expect(storage.open().save(stateOf("b"))).rejects.toThrow("Invalid state file");
    expect(await storage.get()).toBe('{"version": 4, "resou');
  });

  test("a journal is read by anyone, and stored only by a save", async () => {
    await save("old");
    await run((store) => Promise.all([intent("a"), intent("b"), made("a")].map((record) => store.record(record))));
    expect(statSync(storage.files(".journal")[0]).mode & 0o777).toBe(0o600);
    for (const { state, isAhead, diagnostics } of [await storage.open().read(), await run()]) {
      expect([namesIn(state), state.serial, isAhead, namesIn(await stored())]).toEqual([
        ["a", "old"],
        2,
        true,
        ["old"],
      ]);
      expect(diagnostics[0].detail).toMatch(/not stored yet.*\n\n {2}t\.b \(create\)$/s);
    }
    await recover();
    expect([(await stored()).serial, namesIn(await stored())]).toEqual([2, ["a", "old"]]);
    expect(await run()).toMatchObject({ isAhead: false, diagnostics: [] });
  });

  test("each result has a serial of its own, in the journal as in the state", async () => {
    await save("old");
    const serials = [];
    await run(async (store) => {
      for (const name of ["a", "b", "c"]) {
        await store.record(made(name));
        serials.push((await storage.open().read()).state.serial);
        if (name === "b") await store.checkpoint();
      }
    });
    expect([serials, (await stored()).serial]).toEqual([[2, 3, 4], 3]);
  });

  test("a checkpoint shows the records to others, and keeps the open intents", async () => {
    await run(async (store) => {
      await Promise.all([store.record(intent("slow")), store.record(made("a"))]);
      await store.checkpoint();
      await store.record(made("b"));
    });
    expect(namesIn(await stored())).toEqual(["a"]);
    const { state, diagnostics } = await run();
    expect([namesIn(state), diagnostics[0].detail]).toEqual([["a", "b"], expect.stringContaining("t.slow (create)")]);
  });

  test("a journal that is damaged in the middle is refused", async () => {
    await run((store) => Promise.all([store.record(made("a")), store.record(made("b"))]));
    const [path] = storage.files(".journal");
    writeFileSync(path, readFileSync(path, "utf8").replace('"name":"a"', '"name":"x"'));
    await expect(storage.open().read()).rejects.toThrow("damaged at line 2");
  });

  test("a journal is set aside, not applied, if another program has changed the state since", async () => {
    await save("a");
    await run((store) => store.record(made("b")));
    await writeAsAnother("theirs");
    await run(async (store, { state, diagnostics }) => {
      expect([namesIn(state), diagnostics[0].detail]).toEqual([["theirs"], expect.stringContaining("t.b")]);
      await store.save(stateOf("theirs", "c"));
    });
    expect([storage.files(".journal").length, storage.files(".unapplied").length]).toEqual([0, 1]);
  });

  test("an overtaken journal is set aside by a save that changes nothing, too", async () => {
    await save("a");
    await run((store) => store.record(made("b")));
    await writeAsAnother("theirs");
    await save("theirs");
    expect([(await run()).diagnostics, storage.files(".unapplied").length]).toEqual([[], 1]);
  });

  test("a state that another program wrote meanwhile is never overwritten", async () => {
    await save();
    await run(async (store) => {
      await store.record(made("ours"));
      await writeAsAnother("theirs");
      await expect(store.save(stateOf("ours"))).rejects.toThrow("another run has changed it");
      expect((await store.unsaved(stateOf("ours"))).remedy).toBe("conflict");
    });
    expect((await run()).diagnostics[0].detail).toContain("t.ours");
    expect(namesIn(await stored())).toEqual(["theirs"]);
  });

  test("the journal of a run that is still going, here in the same process, is read and left to it", async () => {
    await save("old");
    const [early, late] = [storage.open(), storage.open()];
    await early.read();
    await run(async (store) => {
      await store.record(made("a"));
      const { state, diagnostics } = await late.read();
      expect([namesIn(state), diagnostics]).toEqual([["a", "old"], []]);
      for (const other of [early, late]) {
        await expect(other.save(stateOf("other"))).rejects.toThrow("another run in this directory is writing");
        await expect(other.record(made("other"))).rejects.toThrow("another run in this directory is writing");
      }
      await store.record(made("b"));
    });
    expect(namesIn((await run()).state)).toEqual(["a", "b", "old"]);
  });

  test("a run without the lock goes on with a dead run's journal", async () => {
    await save("old");
    await run((store) => store.record(made("a")));
    const store = storage.open();
    await store.record(made("b"));
    await store.unlock();
    expect(namesIn((await run()).state)).toEqual(["a", "b", "old"]);
  });

  test.skipIf(type === "http" || type === "pg")(
    "a lock that is lost stops the run, and its results are kept",
    async () => {
      await save("old");
      const [store, other] = [storage.open(), storage.open()];
      await store.lock(LOCK);
      await store.record(made("a"));
      await storage.breakLock(await other.lock(LOCK).catch(({ message }) => /ID: +(\S+)/.exec(message)[1]));
      await other.lock({ ...LOCK, timeoutMs: 20_000 });
      await expect(store.checkpoint()).rejects.toThrow(/lock was lost|removed or replaced/);
      await expect(store.record(intent("c"))).rejects.toThrow("The state lock was lost");
      await expect(store.record(made("b"))).rejects.toThrow("The state lock was lost");
      await store.unlock();
      await expect(storage.open().lock(LOCK)).rejects.toThrow("Another run is using");
      expect(namesIn((await other.read()).state)).toEqual(["a", "b", "old"]);
      await other.unlock();
    },
  );

  test("an abort ends the wait for a lock", () =>
    run(async () => {
      const waiting = storage.open().lock({ ...LOCK, timeoutMs: 1e9, signal: AbortSignal.timeout(50) });
      await expect(waiting).rejects.toThrow("Another run is using");
    }));

  /** Works as the engine does: it stops at a record that fails, and then saves what exists. Adds what is promised to `safe`. */
  async function apply(store, safe) {
    const existing = [...safe];
    try {
      for (const name of ["a", "b"]) {
        await store.record(intent(name));
        existing.push(name);
        await store.record(made(name));
        safe.add(name);
        if (name === "a") await store.record(intent("slow")).then(() => store.checkpoint().catch(() => {}));
      }
    } finally {
      await store.save(stateOf(...existing));
      for (const name of existing) safe.add(name);
    }
  }

  // A real server is slow, and what fails on the disk is the same for every storage.
  const only = type in SERVED ? ["upload", "reply"] : undefined;
  const failing = (at, isFatal, work) => failingAt(at, isFatal, work, only);

  /** Does `round` with a failure at the first write, then at the second, and so on until it meets none. */
  async function atEachWrite(round) {
    const failed = [];
    for (let at = 0; failed.length === at; at++) failed.push(...[await round(at)].filter(Boolean));
    expect(failed).toEqual(expect.arrayContaining(only ?? ["fdatasyncSync", type === "local" ? "writeSync" : "reply"]));
  }

  async function expectRecovered(safe, before, failed) {
    const { diagnostics } = await recover();
    expect(diagnostics.map(({ summary }) => summary).join(), failed).not.toContain("not applied");
    const after = await stored();
    expect(namesIn(after), failed).toEqual(expect.arrayContaining([...safe]));
    expect([after.lineage, after.serial >= before.serial]).toEqual([before.lineage, true]);
  }

  describe.each([
    ["fails", false],
    ["is the last before a kill", true],
  ])("nothing that was acknowledged is lost if any one write %s", (_, isFatal) => {
    test("in an apply", () =>
      atEachWrite(async (at) => {
        await save("old");
        const [before, safe] = [await stored(), new Set(["old"])];
        const failed = await run((store) => failing(at, isFatal, () => apply(store, safe).catch(expectDiagnostic)));
        await expectRecovered(safe, before, `write ${at}, ${failed}`);
        return failed;
      }));

    test("in a recovery", () =>
      atEachWrite(async (at) => {
        await save("old");
        await run((store) => store.record(made("a")));
        const [before, store] = [await stored(), storage.open()];
        await store.lock(LOCK);
        const { state } = await store.read();
        const failed = await failing(at, isFatal, () => store.save(state).catch(expectDiagnostic));
        await store.unlock();
        await expectRecovered(["old", "a"], before, `write ${at}, ${failed}`);
        return failed;
      }));

    test("in an edit, which happens whole or never", () =>
      atEachWrite(async (at) => {
        await save("old", "gone");
        let isStored = true;
        const fail = (thrown) => {
          expectDiagnostic(thrown);
          isStored = false;
        };
        const failed = await run((store) => failing(at, isFatal, () => store.save(stateOf("old")).catch(fail)));
        const outcomes = isStored ? [["old"]] : [["gone", "old"], ...(isFatal ? [["old"]] : [])];
        await recover();
        expect(outcomes, `write ${at}, ${failed}`).toContainEqual(namesIn(await stored()));
        return failed;
      }));
  });

  if (type in SERVED) describeServed(type, () => storage);
});

const expectDiagnostic = (thrown) => expect(thrown.name, thrown.stack).toBe("DiagnosticError");
