// One command and its descendants, watched through /proc and ended by process id when they pass a limit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const WALL_LIMIT_S = Number(process.env.STEP_LIMIT_S ?? 20);
const MEMORY_LIMIT_MIB = 2048;
const OUTPUT_LIMIT_MIB = 64;
const TICKS_PER_SECOND = 100;
const POLL_MS = 50;

function readProc(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return ""; // The process has just ended.
  }
}

function liveProcesses() {
  return readdirSync("/proc")
    .filter(Number)
    .flatMap((pid) => {
      const stat = readProc(pid, "stat");
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" "); // From the state on; see proc(5).
      if (!stat || fields[0] === "Z") return [];
      const cpu = fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
      return [
        {
          pid: Number(pid),
          parent: Number(fields[1]),
          session: Number(fields[3]),
          identity: `${pid}@${fields[19]}`,
          cpu,
        },
      ];
    });
}

const residentMiB = ({ pid }) => Number(/VmRSS:\s*(\d+)/.exec(readProc(pid, "status"))?.[1] ?? 0) / 1024;

export class Job {
  stdout = "";
  stderr = "";
  cpu = 0;
  peakMiB = 0;
  /** The exit code or the name of the fatal signal, once the command has ended. */
  exit;
  /** The limit that the command passed, if any. */
  overran;
  #seen = new Set();
  #waiters = new Set();

  constructor([program, ...args], { cwd, env, cpuLimit = Infinity }) {
    const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    this.pid = child.pid;
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        if (!this.overran) this[name] += text;
        this.#wake();
      });
    }
    this.done = this.#supervise(child, cpuLimit);
  }

  get output() {
    return this.stdout + this.stderr;
  }

  /** The command's live processes. Start times are part of the identity, so a reused id is never taken for one. */
  family() {
    const all = liveProcesses();
    const family = all.filter((p) => this.#seen.has(p.identity) || (this.exit === undefined && p.session === this.pid));
    for (const member of family) family.push(...all.filter((p) => p.parent === member.pid && !family.includes(p)));
    for (const member of family) this.#seen.add(member.identity);
    return family;
  }

  providers() {
    return this.family().filter(
      ({ pid }) => pid !== this.pid && readProc(pid, "cmdline").includes("terraform-provider-"),
    );
  }

  /** Signals the engine alone or, like a terminal, its whole process group. */
  signal(name, { group = false } = {}) {
    if (this.exit === undefined) send(group ? -this.pid : this.pid, name);
  }

  kill() {
    this.signal("SIGKILL", { group: true });
    for (const { pid } of this.family()) send(pid, "SIGKILL");
  }

  /** Resolves as soon as `condition` holds; rejects if the command ends first. */
  until(condition, what) {
    return new Promise((resolve, reject) => {
      const waiter = () => {
        if (this.exit !== undefined) reject(new Error(`${this.overran ?? `exit ${this.exit}`} before ${what}`));
        else if (condition()) resolve();
        else return;
        this.#waiters.delete(waiter);
      };
      this.#waiters.add(waiter);
      waiter();
    });
  }

  #wake() {
    for (const waiter of this.#waiters) waiter();
  }

  async #supervise(child, cpuLimit) {
    const deadline = performance.now() + WALL_LIMIT_S * 1000;
    const timer = setInterval(() => this.#measure(cpuLimit, deadline), POLL_MS);
    const closed = new Promise((resolve) => child.on("close", resolve));
    const [code, signal] = await once(child, "exit").catch((error) => [error.code]);
    clearInterval(timer);
    this.family();
    this.exit = code ?? signal;
    await Promise.race([closed, sleep(1000, null, { ref: false })]); // An orphan may keep the pipes open.
    this.#wake();
    return this;
  }

  #measure(cpuLimit, deadline) {
    const family = this.family();
    this.cpu = Math.max(
      this.cpu,
      family.reduce((sum, p) => sum + p.cpu, 0),
    );
    this.peakMiB = Math.max(
      this.peakMiB,
      family.reduce((sum, p) => sum + residentMiB(p), 0),
    );
    if (this.peakMiB > MEMORY_LIMIT_MIB) this.overran ??= `over ${MEMORY_LIMIT_MIB} MiB`;
    if (this.cpu > cpuLimit) this.overran ??= `over ${cpuLimit} s of CPU`;
    if (performance.now() > deadline) this.overran ??= `still running after ${WALL_LIMIT_S} s`;
    if (this.output.length > OUTPUT_LIMIT_MIB * 2 ** 20) this.overran ??= `over ${OUTPUT_LIMIT_MIB} MiB of output`;
    if (this.overran) this.kill();
    this.#wake();
  }
}

export function send(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}
