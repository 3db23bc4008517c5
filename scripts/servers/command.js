// The command `serve`: installs a server, and leaves a process behind that watches over it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { servers } from "./servers.js";

// Cases run with an empty HOME, so the cache and the package managers' settings come from the account's own.
const HOME = userInfo().homedir;
const CACHE = process.env.SERVE_HOME ?? join(process.env.XDG_CACHE_HOME ?? join(HOME, ".cache"), "terrace-serve");
const LIFE_MS = 30 * 60_000;

function install(name) {
  const { conda, npm } = servers[name];
  if (!conda && !npm) return;
  const prefix = join(CACHE, name);
  const command = conda
    ? ["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...conda]
    : [
        "npm",
        "install",
        "--prefix",
        prefix,
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--no-update-notifier",
        "--loglevel=error",
        ...npm,
      ];
  mkdirSync(CACHE, { recursive: true });
  const script = 'test -e "$0/.complete" || { "$@" && touch "$0/.complete"; }';
  execFileSync("flock", [`${prefix}.lock`, "sh", "-c", script, prefix, ...command], {
    env: { ...process.env, HOME },
    stdio: ["ignore", 2, 2],
  });
}

async function start(name) {
  const dir = resolve(name);
  if (existsSync(dir)) throw new Error(`${name} exists already in this folder`);
  install(name);
  mkdirSync(dir, { mode: 0o700 });
  const log = openSync(join(dir, "log"), "a");
  const watcher = spawn(process.execPath, [process.argv[1], "watch", name], {
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  const [message] = await Promise.race([once(watcher, "message"), once(watcher, "exit")]);
  if (message !== "ready")
    throw new Error(`${name} did not start:\n${readFileSync(join(dir, "log"), "utf8").slice(-2000)}`);
  process.exit(0);
}

async function watch(name) {
  const dir = resolve(name);
  const path = (file) => join(dir, file);
  const children = [];
  process.on("exit", () => {
    for (const child of children) child.kill("SIGKILL");
  });
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => process.exit());
  writeFileSync(path("pid"), `${process.pid}\n`);
  setInterval(() => existsSync(path("pid")) || process.exit(), 100);
  setTimeout(process.exit, LIFE_MS);

  const write = (file, text) => writeFileSync(path(file), text, { mode: 0o600 });
  const lines = (settings, line) =>
    Object.entries(settings)
      .map(([key, value]) => `${line(key, value)}\n`)
      .join("");
  const { backend, env } = await servers[name].start({
    prefix: join(CACHE, name),
    path,
    write,
    freePorts,
    run: (program, ...args) => execFileSync(program, args, { cwd: dir, stdio: "pipe", encoding: "utf8" }),
    launch(program, args, more = {}) {
      const child = spawn(program, args, {
        cwd: dir,
        env: { PATH: process.env.PATH, HOME: dir, ...more },
        stdio: "inherit",
      });
      children.push(child.on("exit", () => process.exit(1)));
    },
    async until(ready) {
      while (
        !(await Promise.resolve()
          .then(ready)
          .catch(() => false))
      )
        await sleep(100);
    },
  });
  if (backend)
    write(
      "config.tfbackend",
      lines(backend, (key, value) => `${key} = ${JSON.stringify(value)}`),
    );
  if (env)
    write(
      "env",
      lines(env, (key, value) => `export ${key}='${String(value).replaceAll("'", "'\\''")}'`),
    );
  process.send("ready");
}

async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

async function stop(name) {
  rmSync(join(name, "pid"));
  await sleep(300);
}

export async function main(args) {
  const [verb, name] = args.length === 1 ? ["start", ...args] : args;
  const command = { start, stop, install, watch }[verb];
  try {
    if (!command || !Object.hasOwn(servers, name))
      throw new Error(`usage: serve [stop|install] ${Object.keys(servers).join("|")}`);
    await command(name);
  } catch (error) {
    console.error(`serve: ${error.message}`);
    process.exit(2);
  }
}
