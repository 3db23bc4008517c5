import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseModuleSource } from "@terrace/addrs";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import { type FetchOptions, type Folders, siteOf } from "./request.ts";

const LEFT_OUT = [".git", ".terraform"];

function copyContents(from: string, to: string): void {
  const isWanted = (path: string) => !LEFT_OUT.includes(basename(path)) && path !== to;
  const names = readdirSync(from).filter((name) => isWanted(join(from, name)));
  try {
    for (const name of names)
      cpSync(join(from, name), join(to, name), { recursive: true, verbatimSymlinks: true, filter: isWanted });
  } catch (thrown) {
    for (const name of names) rmSync(join(to, name), { recursive: true, force: true });
    throw new DiagnosticError(error("Failed to copy root module", `${messageOf(thrown)}.`));
  }
}

/** Copies the module at any source into the working directory, which must be empty. Rejects with `DiagnosticError`. */
export async function copyModule(text: string, options: Folders & FetchOptions): Promise<void> {
  const site = siteOf(options, "copyModule");
  const target = site.workingDirectory;
  const data = resolve(target, options.dataDirectory);
  const stranger = readdirSync(target).find((name) => name !== ".terraform" && join(target, name) !== data);
  if (stranger) {
    const detail = `A module is copied only into an empty directory, and this one holds ${JSON.stringify(stranger)}.`;
    throw new DiagnosticError(error("Can't populate non-empty directory", detail));
  }
  const source = parseModuleSource(text.replace(/^\.\.?$/, "$&/"));
  if (source.kind === "local") {
    const from = resolve(target, source.path);
    if (existsSync(from)) return copyContents(from, target);
    throw new DiagnosticError(error("Unreadable module directory", `There is no directory ${source.path}.`));
  }
  const fetcher = new (await import("./fetch/fetcher.ts")).Fetcher(join(data, "modules"), site, options);
  try {
    const { root, subdirectory } = await fetcher.fetch({ path: [], source, parentDirectory: "." });
    copyContents(join(root, subdirectory), target);
  } finally {
    fetcher.close();
  }
}
