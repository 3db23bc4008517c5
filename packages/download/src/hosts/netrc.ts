import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Environment, homeOf, pathIn, surroundingsOf } from "@terrace/system";

/** The header that `~/.netrc`, or the file that `NETRC` names, gives for a URL with no user of its own. None if there is no such file. */
export function netrcHeaders(
  url: URL,
  environment: Environment,
  options: { readonly workingDirectory?: string | undefined } = {},
): Record<string, string> {
  const name = process.platform === "win32" ? "_netrc" : ".netrc";
  const { workingDirectory } = surroundingsOf(options);
  const path = pathIn(workingDirectory, environment.NETRC || join(homeOf({ workingDirectory, environment }), name));
  if (url.username || !existsSync(path) || statSync(path).isDirectory()) return {};
  const words =
    readFileSync(path, "utf8")
      .replace(/^\s*#.*$/gm, "")
      .match(/\S+/g) ?? [];
  const entries: Map<string, string | undefined>[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (word === "machine" || word === "default") entries.push(new Map());
    if (word !== "default") entries.at(-1)?.set(word, words[++at]);
  }
  const entry = [url.host, url.hostname, undefined]
    .map((host) => entries.find((candidate) => candidate.get("machine") === host))
    .find(Boolean);
  if (!entry) return {};
  const pair = `${entry.get("login") ?? ""}:${entry.get("password") ?? ""}`;
  return { authorization: `Basic ${Buffer.from(pair).toString("base64")}` };
}
