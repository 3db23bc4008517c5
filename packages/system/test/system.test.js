import {
  closeSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as system from "../src/index.ts";
import { linkOrCopyFolder, startPiped } from "../src/internal.ts";

let directory;
const at = (name) => join(directory, name);
const node = (code, options) =>
  system.run(process.execPath, ["-e", code], { workingDirectory: directory, environment: {}, ...options });

beforeEach(() => {
  directory = realpathSync(mkdtempSync(join(tmpdir(), "terrace-")));
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(directory, { recursive: true });
});

test("a write that fails leaves what was there, and nothing else", () => {
  system.writeAtomically(at("file"), "old");
  expect(() => system.writeAtomically(at("file"), 7)).toThrow(TypeError);
  mkdirSync(at("folder"));
  expect(() => system.writeAtomically(at("folder"), "new")).toThrow("EISDIR");
  expect([readdirSync(directory), readFileSync(at("file"), "utf8")]).toEqual([["file", "folder"], "old"]);
});

test("only a private write follows a link, and it leaves a device what it is", () => {
  writeFileSync(at("target"), "old");
  for (const name of ["plain", "private"]) symlinkSync("target", at(name));
  system.writePrivateFile(at("private"), "secret");
  system.writeAtomically(at("plain"), "public");
  system.writePrivateFile("/dev/null", "secret");
  expect([readFileSync(at("target"), "utf8"), statSync(at("target")).mode & 0o777]).toEqual(["secret", 0o600]);
  expect(["plain", "private"].map((name) => lstatSync(at(name)).isSymbolicLink())).toEqual([false, true]);
  expect(statSync("/dev/null").isCharacterDevice()).toBe(true);
});

test("a lock keeps out another descriptor of the same process, until it is closed", () => {
  const [first, second] = [openSync(at("file"), "w"), openSync(at("file"), "w")];
  expect([system.tryLockFile(first), system.tryLockFile(second)]).toEqual([true, false]);
  closeSync(first);
  expect(system.tryLockFile(second)).toBe(true);
  closeSync(second);
});

test("a file of several pieces has the digest of its bytes", () => {
  const bytes = Buffer.alloc(2.5 * 2 ** 20, "abcdefg");
  writeFileSync(at("file"), bytes);
  expect(system.digestFile("sha256", at("file"))).toEqual(system.digest("sha256", bytes));
  expect(system.digest("md5", "a", Buffer.from("bc")).toString("hex")).toBe("900150983cd24fb0d6963f7d28e17f72");
});

test("a program gets only the given folder and environment", async () => {
  vi.stubEnv("INHERITED", "yes");
  const code = "console.log(process.cwd(), process.env.GIVEN, process.env.INHERITED); process.exitCode = 3";
  const finished = await node(code, { environment: { GIVEN: "x" } });
  expect(finished).toEqual({ status: 3, signal: null, stdout: `${directory} x undefined\n`, stderr: "" });
});

test("only the end of long output is kept", async () => {
  const { stdout, stderr } = await node('for (const s of ["stdout", "stderr"]) process[s].write("é".repeat(5e5) + s)');
  expect([stdout, stderr]).toEqual([`${"é".repeat(65530)}stdout`, `${"é".repeat(65530)}stderr`]);
});

test("an abort ends a program, or keeps it from starting", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onOutput: () => controller.abort() };
  expect(await node("console.log(); setInterval(() => {}, 1000)", options)).toMatchObject({ signal: "SIGTERM" });
  await expect(node('require("fs").writeFileSync("ran", "")', options)).rejects.toThrow("aborted");
  expect(readdirSync(directory)).toEqual([]);
});

test("a missing program rejects", async () => {
  await expect(system.run("./none", [], system.surroundingsOf({}))).rejects.toMatchObject({ code: "ENOENT" });
});

test("a path leads where it would after cd, and is shown as it was written", () => {
  mkdirSync(at("a/b"), { recursive: true });
  symlinkSync("a/b", at("link"));
  writeFileSync(at("a/file"), "found");
  expect(system.surroundingsOf({ workingDirectory: at("link") }).workingDirectory).toBe(at("a/b"));
  expect(readFileSync(system.pathIn(directory, "link/../file"), "utf8")).toBe("found");
  let message;
  try {
    readFileSync(system.pathIn(at("a"), "../none"));
  } catch (thrown) {
    message = system.relativeMessage(thrown, at("a"));
  }
  expect(message).toBe("ENOENT: no such file or directory, open '../none'");
});

test("the home and the temporary folder never come from the process's variables", () => {
  vi.stubEnv("HOME", "/of/the/process").stubEnv("TMPDIR", "/of/the/process");
  const found = (environment) =>
    [system.homeOf, system.temporaryDirectoryOf].map((find) => find({ workingDirectory: "/w", environment }));
  expect(found({ HOME: "/h", TMPDIR: "t" })).toEqual(["/h", "/w/t"]);
  expect(found({})).not.toContain("/of/the/process");
});

test.runIf(process.platform === "linux")(
  "a user's command can open /dev/stdout, and its two streams keep their order",
  async () => {
    const script = "echo one >/dev/stdout; echo two >/dev/stderr; echo three; exit 3";
    const { outputs, ended } = await startPiped("/bin/sh", ["-c", script], {
      workingDirectory: directory,
      environment: {},
    });
    expect(Buffer.concat(await outputs[0].toArray()).toString()).toBe("one\ntwo\nthree\n");
    expect(await ended).toEqual({ status: 3, signal: null });
  },
);

test("a folder is linked, and never over something that is there", () => {
  mkdirSync(at("folder"));
  linkOrCopyFolder(at("folder"), at("link"));
  expect(realpathSync(at("link"))).toBe(at("folder"));
  expect(() => linkOrCopyFolder(at("folder"), at("link"))).toThrow("EEXIST");
});
