import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Environment } from "../environment.ts";
import { namesIn, userDirectory } from "./cli-files.ts";
import type { CredentialsHelper } from "./settings.ts";

function programOf(name: string, environment: Environment): string | undefined {
  const plugins = join(userDirectory(environment), "plugins");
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
  environment: Environment,
): Promise<string | undefined> {
  const program = programOf(name, environment);
  if (!program) throw new Error(`the credentials helper "${name}" is not in ${userDirectory(environment)}/plugins`);
  try {
    const { stdout } = await promisify(execFile)(program, [...args, "get", host], { env: environment });
    const { token } = JSON.parse(stdout);
    return typeof token === "string" ? token : undefined;
  } catch {
    throw new Error(`the credentials helper "${name}" failed for ${host}`);
  }
}
