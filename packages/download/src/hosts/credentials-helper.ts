import { join } from "node:path";
import { run, type Surroundings, start } from "@terrace/system";
import { namesIn, userDirectory } from "./cli-files.ts";
import type { CredentialsHelper } from "./settings.ts";

function programOf(name: string, surroundings: Surroundings): string | undefined {
  const plugins = join(userDirectory(surroundings), "plugins");
  const platform = `${process.platform.replace("win32", "windows")}_${process.arch.replace("x64", "amd64")}`;
  const isHelper = (file: string) => file.replace(/(_v\d.*|\.exe)$/, "") === `terraform-credentials-${name}`;
  return [plugins, join(plugins, platform)]
    .flatMap((directory) => namesIn(directory).flatMap((file) => (isHelper(file) ? join(directory, file) : [])))
    .at(-1);
}

/** Asks the `credentials_helper` program for a host's token, if it is installed. What it prints is never shown. */
export async function askHelper(
  { name, args }: CredentialsHelper,
  host: string,
  surroundings: Surroundings,
): Promise<string | undefined> {
  const program = programOf(name, surroundings);
  // One file may serve several machines, and most hosts need no token.
  if (!program) return undefined;
  try {
    const { status, stdout } = await run(program, [...args, "get", host], surroundings);
    if (status !== 0) throw new Error("it failed");
    const { token } = JSON.parse(stdout);
    return typeof token === "string" ? token : undefined;
  } catch {
    throw new Error(`the credentials helper "${name}" failed for ${host}`);
  }
}

/** Has the helper keep a host's token, or without one forget it. The token goes by standard input. */
export async function tellHelper(
  { name, args }: CredentialsHelper,
  host: string,
  token: string | undefined,
  surroundings: Surroundings,
): Promise<void> {
  const verb = token === undefined ? "forget" : "store";
  const program = programOf(name, surroundings);
  if (!program) throw new Error(`the credentials helper "${name}" is not in ${userDirectory(surroundings)}/plugins`);
  const { child, ended } = start(program, [...args, verb, host], {
    ...surroundings,
    takesInput: true,
  });
  child.stdout.resume();
  child.stdin?.on("error", () => {}).end(token && JSON.stringify({ token }));
  if ((await ended).status !== 0) throw new Error(`the credentials helper "${name}" failed for ${host}`);
}
