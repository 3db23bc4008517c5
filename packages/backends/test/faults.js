// Makes one call to a storage fail, be it to the disk or to a server.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import pg from "pg";
import { vi } from "vitest";

const DISK_WRITES = ["writeFileSync", "fdatasyncSync", "ftruncateSync", "renameSync", "rmSync"];

let plan;

/** A place where a write can fail. Throws if the plan says so. */
export function mayFail(what) {
  if (!plan || plan.lags) return;
  if (plan.only && !plan.only.includes(what) && !plan.failed) return;
  const step = plan.steps++;
  if (step === plan.at) plan.failed = what;
  if (step === plan.at || (plan.isFatal && step > plan.at))
    throw Object.assign(new Error(`injected at ${what}`), { code: "EIO", syscall: what });
}

/** A place where a read can give an earlier state. Says whether it does. */
export function mayLag() {
  if (!plan?.lags || plan.steps++ !== plan.at) return false;
  plan.failed = "stale read";
  return true;
}

/** A server may refuse a write, or take it and lose the reply. */
export async function upload(store, what = "upload") {
  mayFail(what);
  const result = await store();
  mayFail("reply");
  return result;
}

/** Runs `work` while the read numbered `at` is stale. Gives what `failingAt` does. */
export async function laggingAt(at, work) {
  plan = { at, lags: true, steps: 0 };
  try {
    await work();
    return plan.failed;
  } finally {
    plan = undefined;
  }
}

function replace(object, name, replacement) {
  const real = object[name];
  return vi.spyOn(object, name).mockImplementation(function (...args) {
    return replacement(real.bind(this), ...args);
  });
}

/**
 * Runs `work` while the write numbered `at` fails. With `isFatal` all later ones do too, which leaves what a kill would.
 * Gives the name of the write that failed, or nothing if there were not so many. `only` names the writes that count.
 */
export async function failingAt(at, isFatal, work, only) {
  const spies = [
    ...DISK_WRITES.map((name) =>
      replace(fs, name, (real, ...args) => {
        mayFail(name);
        return real(...args);
      }),
    ),
    // A write that fails has often written a part.
    replace(fs, "writeSync", (real, descriptor, bytes, offset, length, position) => {
      const isDead = isFatal && plan.failed;
      if (!isDead) real(descriptor, bytes, offset, length >> 1, position ?? 0);
      mayFail("writeSync");
      return real(descriptor, bytes, offset, length, position);
    }),
    replace(fs, "fdatasync", (real, descriptor, done) =>
      Promise.resolve("fdatasync")
        .then(mayFail)
        .then(() => real(descriptor, done), done),
    ),
    replace(pg.Client.prototype, "query", (real, text, values) =>
      text.startsWith("INSERT") ? upload(() => real(text, values)) : real(text, values),
    ),
  ];
  syncBuiltinESMExports();
  plan = { at, isFatal, only, steps: 0 };
  try {
    await work();
    return plan.failed;
  } finally {
    plan = undefined;
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
}
