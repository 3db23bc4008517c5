import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const LAUNCHER = fileURLToPath(new URL("../bin/code-cache.js", import.meta.url));
const FOLDER = "cache/terrace/code";

const bundleSaying = (word) => ({ "dist/bundle": `(function () { console.log("${word}"); })` });

/** A bundle with no cache beside it, as on a Node other than the one that built it. */
function launcher() {
  const box = sandbox({
    ...bundleSaying("one"),
    "run.cjs": `require(${JSON.stringify(LAUNCHER)}).run("dist/bundle");`,
  });
  const launch = (args, env) =>
    execFileSync(process.execPath, ["run.cjs", ...args], {
      cwd: box.path("."),
      env: { XDG_CACHE_HOME: box.path("cache"), ...env },
      encoding: "utf8",
    }).trim();
  const caches = () => (box.has(FOLDER) ? readdirSync(box.path(FOLDER)).sort() : []);
  return { ...box, launch, caches };
}

test("plans, applies and tests each leave a cache of their own, and other commands none", () => {
  const { launch, caches } = launcher();
  launch(["version"]);
  launch(["plan"], { TERRACE_CACHE: "off" });
  expect(caches()).toEqual([]);
  for (const args of [["-chdir=a", "plan"], ["destroy"], ["apply"], ["test"]]) launch(args);
  expect(caches().map((name) => name.split("-").at(-1))).toEqual(["apply.code", "plan.code", "test.code"]);
});

test("a changed bundle of the same length does not run the old one's code", () => {
  const { launch, write } = launcher();
  expect(launch(["plan"])).toBe("one");
  write(bundleSaying("two"));
  expect(launch(["plan"])).toBe("two");
});

test("a damaged cache is not run, and is made anew", () => {
  const { launch, caches, path } = launcher();
  launch(["plan"]);
  const file = path(`${FOLDER}/${caches()[0]}`);
  writeFileSync(file, readFileSync(file, "latin1").replace("one", "bad"), "latin1");
  expect(readFileSync(file, "latin1")).toContain("bad");
  expect(launch(["plan"])).toBe("one");
  expect(readFileSync(file, "latin1")).not.toContain("bad");
});
