// Windows lets nothing but the locked handle read a locked file. Here the file system is made to do the same.
import fs, { mkdtempSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { localBackend } from "../src/index.ts";
import { LOCK, namesIn, stateOf } from "./records.js";

/** Makes opening a path fail, until the function that it gives is called. */
function bar(barred) {
  for (const name of ["readFileSync", "openSync", "copyFileSync", "writeFileSync"]) {
    const use = fs[name];
    vi.spyOn(fs, name).mockImplementation((path, ...rest) => {
      if (path === barred) throw Object.assign(new Error("EBUSY: resource busy or locked"), { code: "EBUSY" });
      return use(path, ...rest);
    });
  }
  syncBuiltinESMExports();
  function lift() {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  }
  onTestFinished(lift);
  return lift;
}

test("a locked state is read, backed up and saved through its own handle", async () => {
  const directory = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const path = join(directory, "terraform.tfstate");
  const open = (path) => localBackend({ path }).store("default");
  const namesAt = async (path) => namesIn((await open(path).read()).state);
  await open(path).save(stateOf("a"));

  const store = open(path);
  await store.lock(LOCK);
  const lift = bar(path);
  await expect(namesAt(path)).rejects.toThrow("EBUSY");
  expect(namesIn((await store.read()).state)).toEqual(["a"]);
  await store.save(stateOf("b"));
  await store.unlock();
  lift();
  expect([await namesAt(path), await namesAt(`${path}.backup`)]).toEqual([["b"], ["a"]]);
});
