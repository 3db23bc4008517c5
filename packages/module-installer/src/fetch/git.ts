import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Environment, run } from "@terrace/system";
import { type Job, type PackageAddress, takeParameter } from "./address.ts";

const SCHEMES_WITH_HOST = ["https:", "http:", "ssh:", "git:"];
/** Their address is a command to run or an open file, and no repository. */
const REFUSED_SCHEMES = ["ext:", "fd:"];
/** Long, because git may be waiting for a password. */
const STALL_MS = 300_000;
/** Set inside git hooks, where they would point every command at the user's own repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX)$/;

/** What git said, without its progress. */
const complaintIn = (output: string): string =>
  output
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !/\r|^Cloning into|, done\.\s*$/.test(line))
    .join("\n")
    .replace(/\.$/, "");

async function git(args: readonly string[], workingDirectory: string, environment: Environment): Promise<void> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), STALL_MS);
  const options = { workingDirectory, environment, signal: stall.signal, onOutput: () => timer.refresh() };
  const finished = await run("git", args, options).catch(() => undefined);
  clearTimeout(timer);
  if (!finished) throw new Error("git could not be started. It must be installed and on the PATH");
  if (stall.signal.aborted) throw new Error(`git stalled: nothing came for ${STALL_MS / 1000} s`);
  if (finished.status !== 0) throw new Error(`git ${args[0]} failed:\n${complaintIn(finished.stderr.slice(-4096))}`);
}

/** Nothing in an address may be read as an option by git or by ssh. */
function check(url: URL, ref: string | undefined, depth: string | undefined): void {
  if (REFUSED_SCHEMES.includes(url.protocol)) throw new Error(`git sources name a repository, and not ${url.protocol}`);
  if (SCHEMES_WITH_HOST.includes(url.protocol) && url.hostname === "") throw new Error("it names no host");
  if ([url.username, url.hostname].some((part) => /^(-|%2d)/i.test(part))) {
    throw new Error("its user or host starts with a dash");
  }
  if (ref?.startsWith("-")) throw new Error("its ref starts with a dash");
  if (depth && !/^\d+$/.test(depth)) throw new Error("its depth is not a whole number");
}

/** A tag wins over a branch of its name, though `git checkout` would prefer the default branch. */
async function checkOut(ref: string, workingDirectory: string, environment: Environment): Promise<void> {
  const tag = `refs/tags/${ref}`;
  const { status } = await run("git", ["show-ref", "--verify", "--quiet", tag], { workingDirectory, environment });
  await git(["checkout", "--quiet", status === 0 ? tag : ref, "--"], workingDirectory, environment);
}

/** Clones a repository with the user's own git, so that their keys, helpers and URL rewrites apply. */
export async function getRepository(
  { url: given, written }: PackageAddress,
  { destination, surroundings }: Job,
): Promise<void> {
  const url = new URL(given);
  const [ref, depth, key] = ["ref", "depth", "sshkey"].map((name) => takeParameter(url, name));
  check(url, ref, depth);
  // An `insteadOf` rule and a helper match the text, so it is not normalised.
  const address = written.replaceAll(" ", "%20") + url.search;
  const inherited = Object.entries(surroundings.environment).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const env: Record<string, string | undefined> = {
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: "60",
    ...Object.fromEntries(inherited),
  };
  const keyFile = `${destination}.key`;
  if (key) {
    // A query turns the plus signs of base64 into spaces.
    writeFileSync(keyFile, Buffer.from(key.replaceAll(" ", "+"), "base64"), { mode: 0o600 });
    env.TERRACE_SSH_KEY = keyFile;
    env.GIT_SSH_COMMAND = `${env.GIT_SSH_COMMAND || "ssh"} -i "$TERRACE_SSH_KEY"`;
  }
  const shallow = Number(depth) > 0 ? [`--depth=${depth}`] : [];
  const branch = ref && shallow.length > 0 ? [`--branch=${ref}`] : [];
  try {
    await git(
      ["clone", "--progress", ...shallow, ...branch, "--", address, destination],
      surroundings.workingDirectory,
      env,
    );
    if (ref && branch.length === 0) await checkOut(ref, destination, env);
    if (existsSync(join(destination, ".gitmodules"))) {
      await git(["submodule", "update", "--init", "--recursive", "--progress", ...shallow], destination, env);
    }
  } finally {
    rmSync(keyFile, { force: true });
  }
}
