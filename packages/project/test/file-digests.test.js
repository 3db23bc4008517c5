import crypto from "node:crypto";
import { renameSync, statSync, utimesSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { rememberingDigests } from "../src/configuration/file-digests.ts";
import { folder } from "./folder.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const large = (letter) => letter.repeat(100_000);
const hashOf = (algorithm, text) => crypto.createHash(algorithm).update(text).digest();
const aMinuteLater = () => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });

/** Gives a function that tells how many hashes of an algorithm have been begun since. */
function counting(algorithm) {
  const { mock } = vi.spyOn(crypto, "createHash");
  return () => mock.calls.filter(([name]) => name === algorithm).length;
}

test("a plan reads an archive once, however many instances hash it", async () => {
  const main = 'resource "terraform_data" "a" {\n  count = 5\n  input = filesha512("code.zip")\n}\n';
  const { project } = await folder({ "main.tf": main, "code.zip": large("a") });
  aMinuteLater();
  const hashes = counting("sha512");
  await project.plan();
  expect(hashes()).toBe(1);
});

test("each algorithm has its own answer", async () => {
  const { path } = await folder({ "code.zip": large("a") });
  const digest = rememberingDigests();
  aMinuteLater();
  for (const algorithm of ["md5", "sha1", "md5"])
    expect(digest(algorithm, path("code.zip"))).toEqual(hashOf(algorithm, large("a")));
});

test("a file that was replaced is read again, also with its size and time of writing kept", async () => {
  const { path } = await folder({ "code.zip": large("a"), "next.zip": large("b") });
  for (const name of ["code.zip", "next.zip"]) utimesSync(path(name), 0, 0);
  const digest = rememberingDigests();
  aMinuteLater();
  digest("md5", path("code.zip"));
  renameSync(path("next.zip"), path("code.zip"));
  expect(digest("md5", path("code.zip"))).toEqual(hashOf("md5", large("b")));
});

test("a file that was just written is read each time", async () => {
  const { path } = await folder({ "code.zip": large("a") });
  const digest = rememberingDigests();
  vi.useFakeTimers({ toFake: ["Date"], now: statSync(path("code.zip")).ctimeMs + 1000 });
  const hashes = counting("md5");
  digest("md5", path("code.zip"));
  digest("md5", path("code.zip"));
  expect(hashes()).toBe(2);
});
