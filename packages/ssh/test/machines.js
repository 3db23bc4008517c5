// Servers for the tests, all on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ssh2 from "ssh2";
import { onTestFinished } from "vitest";
import { sshRunner } from "../src/index.ts";

export const HOST = "127.0.0.1";
const SERVE = join(import.meta.dirname, "../../../scripts/serve");

export const newKey = (type = "ecdsa") => ssh2.utils.generateKeyPairSync(type, { bits: type === "rsa" ? 2048 : 256 });

/** Listens until the test ends, and gives the port. */
export async function listening(server) {
  await once(server.listen(0, HOST), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** A server in this process that only signs users in. `accepts` decides each attempt, and `attempts` lists them. */
export async function doorman(accepts, { hostKeys = [newKey()], onClient } = {}) {
  const attempts = [];
  const server = new ssh2.Server({ hostKeys: hostKeys.map((key) => key.private) }, (client) => {
    client.on("error", () => {});
    client.on("authentication", async (attempt) => {
      attempts.push(attempt.method);
      if (await accepts(attempt)) attempt.accept();
      else attempt.reject();
    });
    onClient?.(client);
  });
  return { login: { host: HOST, port: await listening(server), user: "web" }, attempts };
}

export const connectionTo = (target, more) => ({
  target,
  timeoutMs: 0,
  platform: "unix",
  scriptPath: "./script_%RAND%.sh",
  ...more,
});

/** Runs a task, and gives its lines of output, followed by its failure if it has one. */
export async function outcome(task, options) {
  const lines = [];
  try {
    await sshRunner({ environment: {}, ...options })(task, (line) => lines.push(line));
  } catch (thrown) {
    lines.push([thrown.message, thrown.cause].filter(Boolean).join(" | "));
  }
  return lines.join("\n");
}

export const signInTo = (target, more, options) =>
  outcome({ type: "remote-exec", scripts: [], connection: connectionTo(target, more) }, options);

/** OpenSSH, whose commands run in `home`. Local files go in `folder`. */
export function openSsh() {
  const folder = mkdtempSync(join(tmpdir(), "terrace-ssh-"));
  execFileSync(process.execPath, [SERVE, "sshd"], { cwd: folder });
  const { host, port, user, private_key, home } = JSON.parse(readFileSync(join(folder, "sshd/settings.json"), "utf8"));
  const login = { host, port, user, privateKey: private_key };
  return { folder, home, login, stop: () => rmSync(folder, { recursive: true }) };
}
