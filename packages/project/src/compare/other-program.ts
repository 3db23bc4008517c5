import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf, type Environment, start } from "@terrace/system";
import { linkOrCopyFolder } from "@terrace/system/internal";
import { type Json, parseJson, stringifyJson } from "@terrace/values";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { at, textAt } from "../json-parts.ts";

/** The user's Terraform or OpenTofu. */
export interface OtherProgram {
  readonly program: string;
  readonly name: "Terraform" | "OpenTofu";
  readonly version: string;
}

export interface Reply {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Extra arguments could make it write, and its log holds secrets. */
const WITHHELD = /^TF_(CLI_ARGS|LOG)/;

/** Runs it where the command was typed. Rejects with Node's error if it cannot be started. */
export async function runOther(
  session: Session,
  program: string,
  args: readonly string[],
  added: Environment = {},
): Promise<Reply> {
  const { surroundings, frontend, interrupts } = session;
  const kept = Object.entries(surroundings.environment).filter(([name]) => !WITHHELD.test(name));
  const { originalDirectory = surroundings.workingDirectory } = frontend;
  const entering =
    originalDirectory === surroundings.workingDirectory ? [] : [`-chdir=${surroundings.workingDirectory}`];
  session.stopIfInterrupted();
  const { child, ended, stderr } = start(program, [...entering, ...args], {
    workingDirectory: originalDirectory,
    environment: { ...Object.fromEntries(kept), CHECKPOINT_DISABLE: "1", ...added },
    signal: interrupts.signal,
  });
  const pieces: Buffer[] = [];
  child.stdout.on("data", (piece) => pieces.push(piece));
  const { status } = await session.timed(`${program} ${args[0]}`, () => ended);
  session.stopIfInterrupted("The comparison was interrupted. Nothing was changed.");
  return { succeeded: status === 0, stdout: Buffer.concat(pieces).toString(), stderr: stderr() };
}

/** Undefined if it is not JSON. The parser's message could quote a secret. */
export function jsonIn(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** The named program, or else `terraform` or `tofu` from the `PATH`. One that is Terrace under that name would agree with anything. */
export async function findOther(session: Session, named: string | undefined): Promise<OtherProgram> {
  const faults: string[] = [];
  for (const program of named ? [named] : ["terraform", "tofu"]) {
    const reply = await runOther(session, program, ["version"]).catch((thrown) => {
      if (!codeOf(thrown)) throw thrown;
      faults.push(
        codeOf(thrown) === "ENOENT" ? `${program} was not found` : `${program} could not be run (${codeOf(thrown)})`,
      );
    });
    if (!reply) continue;
    const [, name, version = ""] = /^(Terraform|OpenTofu) v(\S+)/m.exec(reply.stdout) ?? [];
    if (/\bTerrace v/.test(reply.stdout)) faults.push(`${program} is Terrace itself`);
    else if (name === "Terraform" || name === "OpenTofu") return { program, name, version };
    else faults.push(`${program} is neither Terraform nor OpenTofu`);
  }
  throw failure("No program to compare with", `${faults.join(", and ")}. Name one with -with=PROGRAM.`);
}

/** A data directory for it to write in, with copies of the real one's files and links to its modules and providers. */
export function lendDataDirectory(session: Session, copy: string): void {
  const original = session.onDisk(session.dataDirectory);
  mkdirSync(copy);
  for (const name of existsSync(original) ? readdirSync(original) : []) {
    const [from, to] = [join(original, name), join(copy, name)];
    const entry = statSync(from, { throwIfNoEntry: false });
    if (entry?.isDirectory()) linkOrCopyFolder(from, to);
    else if (entry?.isFile()) copyFileSync(from, to);
  }
}

/** The titles and places of its errors. Their details quote source text and values, so they are left out. */
export function errorsIn({ stdout, stderr }: Reply): string[] {
  const streamed = stdout.split("\n").flatMap((line) => {
    const diagnostic = at(jsonIn(line), "diagnostic");
    if (textAt(diagnostic, "severity") !== "error") return [];
    const [file, row] = [textAt(diagnostic, "range", "filename"), at(diagnostic, "range", "start", "line")];
    return `${textAt(diagnostic, "summary")}${file && row ? ` (${file}:${stringifyJson(row)})` : ""}`;
  });
  return [...streamed, ...Array.from(stderr.matchAll(/^Error: (.*)$/gm), ([, title = ""]) => title)];
}
