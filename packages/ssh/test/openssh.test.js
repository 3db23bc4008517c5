import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { sshRunner } from "../src/index.ts";
import { connectionTo, openSsh, outcome } from "./machines.js";

describe.skipIf(!process.env.SERVE_HOME && process.env.CI !== "true")("with OpenSSH", () => {
  let server;
  beforeAll(() => {
    server = openSsh();
  });
  afterAll(() => server.stop());
  beforeEach(() => {
    for (const folder of [server.home, local("")]) {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder);
    }
  });

  const local = (path) => join(server.folder, "local", path);
  const remote = (path) => readFileSync(join(server.home, path), "utf8");
  const remoteTree = () => readdirSync(server.home, { recursive: true }).sort();
  const connection = (more) => connectionTo(server.login, { timeoutMs: 30_000, ...more });
  const run = (task, more) =>
    outcome(
      { ...task, connection: connection(more) },
      { workingDirectory: local(""), environment: { HOME: local("me") } },
    );
  const upload = (source, destination) => run({ type: "file", source, destination });
  const execute = (text, more) => run({ type: "remote-exec", scripts: [{ text }] }, more);

  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(local(path)), { recursive: true });
      writeFileSync(local(path), content);
    }
  }

  test("paths stay text", async () => {
    const odd = "-a 'b' $(touch ran) `touch ran`;*";
    mkdirSync(join(server.home, odd));
    expect(await upload({ text: "é" }, `${odd}/${odd}`)).toBe("");
    expect(await execute("echo done", { scriptPath: `${odd}/${odd}.sh` })).toBe("Connected!\ndone");
    expect(remoteTree()).toEqual([odd, `${odd}/${odd}`, `${odd}/${odd}.sh`]);
    expect([remote(`${odd}/${odd}`), remote(`${odd}/${odd}.sh`)]).toEqual(["é", ""]);
  });

  test("~ is the home on either side, and a large file arrives whole", async () => {
    const bytes = randomBytes(9 << 20);
    write({ "me/blob": bytes });
    expect(await upload({ path: "~/blob" }, "~/copy")).toBe("");
    expect(readFileSync(join(server.home, "copy")).equals(bytes)).toBe(true);
  });

  test("links are followed, unless they lead in a circle", async () => {
    write({ "site/empty": "", "elsewhere/page": "a longer text" });
    symlinkSync("../elsewhere/page", local("site/file"));
    symlinkSync("../elsewhere", local("site/folder"));
    expect(await upload({ path: "site" }, "www")).toBe("");
    expect([remote("www/file"), remote("www/folder/page"), remote("www/empty")]).toEqual([
      "a longer text",
      "a longer text",
      "",
    ]);
    symlinkSync("..", local("elsewhere/up"));
    expect(await upload({ path: "site" }, "other")).toMatch(/is a link to a folder that holds it/);
  });

  test("an upload that cannot arrive as asked fails, and leaves nothing", async () => {
    write({ "two/a": "a", "two/b": "b", "odd/a\nC0644 1 b": "" });
    expect(await upload({ path: "two/" }, "missing")).toMatch(/^The host refused the upload\. \| .*missing/);
    expect(await upload({ text: "a" }, "missing/a")).toMatch(/^The host refused the upload/);
    expect(await upload({ text: "a" }, "~")).toMatch(/must end in the file's name/);
    expect(await upload({ path: "odd" }, ".")).toMatch(/holds a line break/);
    expect(await upload({ path: "absent" }, ".")).toMatch(/^The source could not be read\. \| ENOENT.*'absent'/);
    expect(remoteTree()).toEqual([]);
  });

  test("a script that fails stops the rest, and stays", async () => {
    const scripts = [{ text: "\ufeff#!/bin/sh\necho one >&2; exit 3" }, { text: "touch ran" }];
    expect(await run({ type: "remote-exec", scripts }, { scriptPath: "s" })).toBe(
      "Connected!\none\nProcess exited with status 3. | The script is at ./s on the host.",
    );
    expect([remoteTree(), remote("s")]).toEqual([["s"], "#!/bin/sh\necho one >&2; exit 3"]);
  });

  test("no script runs if one is missing", async () => {
    const scripts = [{ text: "touch ran" }, { path: "absent.sh" }];
    expect(await run({ type: "remote-exec", scripts })).toMatch(/^The script could not be read/);
  });

  test("line endings are named where they may be the cause", async () => {
    expect(await execute("#!/bin/sh\r\ntrue\r\n")).toMatch(/Windows line endings/);
  });

  test("an abort hangs up on the command", async () => {
    const controller = new AbortController();
    const text = "trap 'touch hung-up; exit' HUP; echo started; sleep 60 & wait";
    const running = sshRunner({ environment: {}, signal: controller.signal })(
      { type: "remote-exec", scripts: [{ text }], connection: connection() },
      (line) => line === "started" && controller.abort(),
    );
    await expect(running).rejects.toThrow("The run was interrupted.");
    await expect.poll(() => existsSync(join(server.home, "hung-up")), { timeout: 20_000 }).toBe(true);
  });
});
