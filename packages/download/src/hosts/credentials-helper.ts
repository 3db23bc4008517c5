import { join } from "node:path";
import { run, type Surroundings } from "@terrace/system";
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

/** Asks the `credentials_helper` program for a host's token. What it prints is never shown. */
export async function askHelper(
  { name, args }: CredentialsHelper,
  host: string,
  surroundings: Surroundings,
): Promise<string | undefined> {
  const program = programOf(name, surroundings);
  if (!program) throw new Error(`the credentials helper "${name}" is not in ${userDirectory(surroundings)}/plugins`);
  try {
    const { status, stdout } = await run(program, [...args, "get", host], surroundings);
    if (status !== 0) throw new Error("it failed");
    const { token } = JSON.parse(stdout);
    return typeof token === "string" ? token : undefined;
  } catch {
    throw new Error(`the credentials helper "${name}" failed for ${host}`);
  }
}
