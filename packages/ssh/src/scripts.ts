import { randomInt } from "node:crypto";
import type { RemoteConnection } from "@terrace/engine";
import { forwardLines } from "@terrace/system/internal";
import type { ExecOptions } from "ssh2";
import { failure } from "./failure.ts";
import type { Link } from "./link.ts";
import { commandFor, quoted, remotePath } from "./remote-paths.ts";
import { uploadAs } from "./scp.ts";

const TERMINAL: ExecOptions = { pty: { term: "xterm", cols: 80, rows: 40, modes: { ECHO: 0 } } };
const BYTE_ORDER_MARK = Buffer.from("\ufeff");
const LINE_ENDINGS = " The script has Windows line endings (CRLF), which a Unix shell takes for part of each command.";

type Output = (line: string) => void;

/** Runs a command to its end, and gives how it failed, if it did. */
async function faultOf(
  link: Link,
  command: string,
  output: Output,
  options?: ExecOptions,
): Promise<string | undefined> {
  const channel = await link.start(command, options);
  for (const stream of [channel, channel.stderr]) forwardLines(stream, output);
  const [status, signal] = await new Promise<[number | null | undefined, string | undefined]>((resolve) => {
    channel.on("close", (code?: number | null, name?: string) => resolve([code, name]));
  });
  if (status === undefined) throw link.lost("The connection ended before the command did, as when a machine restarts.");
  return status === 0 ? undefined : signal ? `was ended by ${signal}` : `exited with status ${status}`;
}

function forUnix(script: Buffer): Buffer {
  const bare = script.subarray(0, 3).equals(BYTE_ORDER_MARK) ? script.subarray(3) : script;
  return bare.toString("latin1", 0, 2) === "#!" ? bare : Buffer.concat([Buffer.from("#!/bin/sh\n"), bare]);
}

/** Uploads a script, runs it and empties it. One that fails stays on the machine, to be looked at. */
export async function runScript(
  link: Link,
  { platform, scriptPath }: RemoteConnection,
  script: Buffer,
  output: Output,
): Promise<void> {
  const isUnix = platform === "unix";
  const path = remotePath(scriptPath.replaceAll("%RAND%", String(randomInt(2 ** 31))), platform);
  const command = commandFor(path, platform);
  const upload = (bytes: Buffer) => uploadAs(link, platform, path, { name: "", bytes });
  await upload(isUnix ? forUnix(script) : script);
  const unready = isUnix && (await faultOf(link, `chmod 0777 ${quoted(path, platform)}`, output));
  if (unready) throw failure(`The script could not be made executable: chmod ${unready}.`, path);
  const fault = await faultOf(link, command, output, isUnix ? TERMINAL : {});
  if (fault)
    throw failure(
      `Process ${fault}.${isUnix && script.includes("\r\n") ? LINE_ENDINGS : ""}`,
      `The script is at ${path} on the host.`,
    );
  // The script may have begun a restart, or locked its user out, and has done its work all the same.
  if (link.isUp) await upload(Buffer.alloc(0)).catch(() => output("The script could not be emptied afterwards."));
}
