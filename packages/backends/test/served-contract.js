// The rest of contract.test.js for the backends of served.js. It runs in that file, so that each server starts once.
import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { failingAt } from "./faults.js";
import { instance, intent, LOCK, made, namesIn, stateOf } from "./records.js";

/** Of two parts, even after gzip. */
function largeState(type, name) {
  const [state, large] = [stateOf(), instance(name)];
  large.current.attributes = JSON.stringify({
    id: randomBytes(type === "consul" ? 450_000 : 1_060_000).toString("base64"),
  });
  state.put(large);
  return state;
}

const idIn = ({ message }) => /ID: +(\S+)/.exec(message)[1];

/** `current` gives the running test's storage. */
export function describeServed(type, current) {
  const names = async (store = current().open()) => namesIn((await store.read()).state);

  test("workspaces are listed over several pages, and one is deleted under its lock with all that it has", async () => {
    const { backend, stored } = current();
    for (const name of ["blue", "green", "red"]) await backend.createWorkspace(name, LOCK);
    expect(await backend.workspaces()).toEqual(["default", "blue", "green", "red"]);
    const store = backend.store("blue");
    await store.lock(LOCK);
    await backend.deleteWorkspace("blue");
    await store.unlock();
    expect(await backend.workspaces()).toEqual(["default", "green", "red"]);
    expect((await stored()).join()).toMatch(/^(?!.*blue).*green/);
  });

  test("force-unlock takes only the ID that a refusal shows, and frees the lock at once", async () => {
    const { open } = current();
    await expect(open().forceUnlock("1")).rejects.toThrow("it is not locked");
    const [holder, next] = [open(), open()];
    await holder.lock(LOCK);
    const id = await open().lock(LOCK).catch(idIn);
    await expect(open().forceUnlock("1")).rejects.toThrow(`its lock has the ID ${id}, not 1`);
    await open().forceUnlock(id);
    await next.lock(LOCK);
    await holder.unlock().catch(() => {});
    await expect(open().lock(LOCK)).rejects.toThrow("Another run is using");
    await next.unlock();
  });

  test("a lost lock that nobody has taken is taken again, to store the results", async () => {
    const { open, breakLock } = current();
    const store = open();
    await store.lock(LOCK);
    await store.record(made("a"));
    await breakLock(await open().lock(LOCK).catch(idIn));
    await store.checkpoint();
    await expect(store.record(intent("b"))).rejects.toThrow("The state lock was lost");
    await store.unlock();
    expect(await current().get()).toContain('"name": "a"');
    await store.lock(LOCK).then(() => store.unlock());
  });

  test("a first state that is taken back leaves none, and the lock stays", async () => {
    const store = current().open();
    await store.lock(LOCK);
    await failingAt(0, false, () => expect(store.save(stateOf("a"))).rejects.toThrow("status 403"), ["reply"]);
    expect((await current().open().read()).exists).toBe(false);
    await expect(current().open().lock(LOCK)).rejects.toThrow("Another run is using");
    await store.unlock();
  });

  const WRONG = {
    azurerm: [{ access_key: "marzipan" }, { container_name: "absent" }],
    gcs: [{ access_token: "marzipan" }, { bucket: "absent" }],
    consul: [{ access_token: "marzipan" }],
    kubernetes: [{ token: "marzipan" }],
  };
  test.each(WRONG[type])("with %j, reading fails and gives no empty state", async (settings) => {
    const store = (await current().backendWith(settings)).store("default");
    await expect(store.read()).rejects.toThrow(/^(?!.*marzipan).*answered with status 40/s);
  });

  if (type === "consul" || type === "kubernetes")
    test("a write of several parts that is cut short leaves the old state or the new, even without the journal", async () => {
      const { open, files, stored } = current();
      await open().save(largeState(type, "v0"));
      const outcomes = new Set();
      for (let at = 0, failed = true; failed; at++) {
        const [before, store] = [await names(), open()];
        failed = await failingAt(at, true, () => store.save(largeState(type, `v${at + 1}`)).catch(() => {}), [
          "upload",
        ]);
        await store.unlock();
        for (const file of files(".journal")) rmSync(file);
        const after = await names();
        expect([before, [`v${at + 1}`]]).toContainEqual(after);
        outcomes.add(after[0] === before[0] ? "old" : "new");
      }
      expect([...outcomes]).toEqual(["old", "new"]);
      await open().save(stateOf("small"));
      expect(await current().get()).toContain('"name": "small"');
      if (type === "kubernetes") expect(await stored()).toEqual([current().name]);

      await open().save(largeState(type, "last"));
      const hash = type === "consul" && JSON.parse(await current().get())["current-hash"];
      const part = hash
        ? `/kv/${current().name}/tfstate.${hash}/1`
        : `/api/v1/namespaces/default/secrets/${current().name}-part-1`;
      await current().ask("DELETE", part);
      await expect(names()).rejects.toThrow("it is damaged");
    });

  if (type === "consul") {
    test("a gzipped state is read whatever the setting, and `lock = false` takes no lock", async () => {
      const store = (await current().backendWith({ gzip: true, lock: false })).store("default");
      await store.lock(LOCK);
      await store.save(stateOf("a"));
      expect([(await current().get())[0], await names(), await current().stored()]).toEqual([
        "\x1f",
        ["a"],
        [current().name],
      ]);
    });

    test("the delay after a session's end is waited out", async () => {
      const [first, second] = [current().open(), current().open()];
      await first.lock(LOCK);
      await current().ask("PUT", `/session/destroy/${await second.lock(LOCK).catch(idIn)}`);
      await second.lock(LOCK);
      await first.unlock();
      await expect(first.lock(LOCK)).rejects.toThrow("Another run is using");
      await second.unlock();
    });
  }

  if (type === "azurerm")
    test("a write keeps the blob's metadata, and takes a snapshot if asked", async () => {
      const { open, ask, name, stored, backendWith } = current();
      await open().save(stateOf("a"));
      await ask("PUT", `/${name}?comp=metadata`, "", { "x-ms-meta-team": "shop" });
      const store = (await backendWith({ snapshot: true })).store("default");
      await store.lock(LOCK);
      await store.save(stateOf("b"));
      await store.unlock();
      const metadata = Object.entries((await ask("HEAD", `/${name}`)).headers).filter(([key]) =>
        key.startsWith("x-ms-meta-"),
      );
      expect([metadata, await stored("&include=snapshots")]).toEqual([[["x-ms-meta-team", "shop"]], [name, name]]);
    });

  if (type === "kubernetes")
    test("a state is still found after its labels have changed", async () => {
      await current().open().save(stateOf("a"));
      const store = (await current().backendWith({ labels: { team: "shop" } })).store("default");
      expect(await names(store)).toEqual(["a"]);
      await store.save(stateOf("b"));
      const { body } = await current().ask("GET", `/api/v1/namespaces/default/secrets/${current().name}`);
      expect(JSON.parse(body).metadata.labels).toMatchObject({ team: "shop", tfstate: "true" });
    });
}
