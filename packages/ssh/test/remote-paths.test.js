import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commandFor, quoted, remotePath } from "../src/remote-paths.ts";

test.skipIf(process.platform === "win32")("a shell reads a quoted path back as one word, unchanged", () => {
  const path = fc.string({ unit: fc.constantFrom(..."a '\"\\$`;&|*?~-#!(){}é/") });
  const check = (texts) => {
    const paths = texts.map((text) => remotePath(text, "unix"));
    const script = `printf '%s\\n' ${paths.map((one) => quoted(one, "unix")).join(" ")}`;
    expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(`${paths.join("\n")}\n`);
    for (const one of paths) expect(one).toMatch(/^[./]/);
  };
  fc.assert(fc.property(fc.array(path, { minLength: 20, maxLength: 20 }), check), { numRuns: 20 });
});

test.each([
  ["~", "unix", "."],
  ["~/a", "unix", "./a"],
  ["~a", "unix", "./~a"],
  ["-a", "unix", "./-a"],
  ["../a", "unix", "../a"],
  ["c:\\a", "unix", "./c:\\a"],
  ["c:\\a", "windows", "c:/a"],
])("%s on %s is %s", (path, platform, expected) => {
  expect(remotePath(path, platform)).toBe(expected);
});

test("what cannot stay text is refused", () => {
  expect(() => remotePath("a\nb", "unix")).toThrow(/line break/);
  expect(quoted("C:/Program Files/a&b", "windows")).toBe('"C:/Program Files/a&b"');
  for (const sign of '"%!$`\u201d') expect(() => quoted(`C:/a${sign}`, "windows")).toThrow(/shells would act on/);
  expect(commandFor("./a.cmd", "windows")).toBe(".\\a.cmd");
  expect(() => commandFor("C:/a b.cmd", "windows")).toThrow(/script_path on Windows/);
});
