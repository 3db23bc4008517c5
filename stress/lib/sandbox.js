// A temporary folder in which one check runs the engine.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Job } from "./job.js";
import { succeeded } from "./verdicts.js";

const BATCH = ["-input=false", "-no-color"];
export const INIT = ["init", ...BATCH];
export const PLAN = ["plan", ...BATCH];
export const APPLY = ["apply", "-auto-approve", ...BATCH];

class Sandbox {
  #engine;
  #jobs = [];

  constructor(engine) {
    this.#engine = engine;
    this.root = realpathSync(mkdtempSync(join(tmpdir(), "stress-")));
    this.temporary = join(this.root, "t/m/p"); // Deep, so that an archive entry that climbs out stays under the root.
    mkdirSync(this.temporary, { recursive: true });
    this.reset();
  }

  /** Moves to a new, empty working directory. */
  reset() {
    this.dir = mkdtempSync(join(this.root, "work-"));
  }

  path(name) {
    return join(this.dir, name);
  }

  has(name) {
    return existsSync(this.path(name));
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  /** Starts the engine. `shell` is a line of bash in which "$@" is the command. */
  start(args, { engine = this.#engine, shell, cpuLimit } = {}) {
    const env = { ...process.env, HOME: this.root, TMPDIR: this.temporary, CHECKPOINT_DISABLE: "1" };
    const command = [...(shell ? ["bash", "-c", shell, "bash"] : []), ...engine, ...args];
    this.#jobs.push(new Job(command, { cwd: this.dir, env, cpuLimit }));
    return this.#jobs.at(-1);
  }

  run(args, options) {
    return this.start(args, options).done;
  }

  /** Runs a command that has to succeed. */
  async must(args, options) {
    return succeeded(await this.run(args, options), args[0]);
  }

  async init(files) {
    this.reset();
    this.write(files);
    await this.must(INIT);
  }

  close = () => {
    for (const job of this.#jobs) job.kill();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  };
}

export async function inSandbox(engine, check) {
  const sandbox = new Sandbox(engine);
  process.on("exit", sandbox.close);
  try {
    return await check(sandbox);
  } finally {
    process.off("exit", sandbox.close);
    sandbox.close();
  }
}
