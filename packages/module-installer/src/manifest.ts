import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DEFAULT_HOST, formatModuleSource, OPENTOFU_HOST, parseVersion, satisfies } from "@terrace/addrs";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import type { Folders, ModuleLocation, ModuleRequest } from "./request.ts";

/** What was installed for one call. */
export interface InstalledModule extends ModuleLocation {
  readonly source: string;
}

/** The content of `modules.json`, by the calls' names joined with dots. The root module's key is empty. */
export type Manifest = Map<string, InstalledModule>;

const manifestPath = ({ dataDirectory, workingDirectory = "." }: Folders): string =>
  resolve(workingDirectory, dataDirectory, "modules", "modules.json");

function decodeEntry(entry: unknown): [string, InstalledModule] {
  const { Key, Source, Version, Dir }: Record<string, unknown> = Object(entry);
  if (typeof Key !== "string" || typeof Source !== "string" || typeof Dir !== "string") {
    throw new Error("an entry lacks its Key, Source or Dir");
  }
  return [
    Key,
    { source: Source, directory: Dir, version: typeof Version === "string" && Version ? Version : undefined },
  ];
}

/** Reads `modules.json`, which may be absent. Throws `DiagnosticError` if it is damaged. */
export function readManifest(folders: Folders): Manifest {
  const path = manifestPath(folders);
  try {
    const text = readFileSync(path, "utf8");
    const entries: unknown = text === "" ? [] : (JSON.parse(text)?.Modules ?? []);
    if (!Array.isArray(entries)) throw new Error("Modules is not a list");
    return new Map(entries.map(decodeEntry));
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === "ENOENT") return new Map();
    const detail = `${path} cannot be read: ${messageOf(thrown)}. Delete it and run "terrace init".`;
    throw new DiagnosticError(error("Failed to read modules manifest file", detail));
  }
}

/** Replaces `modules.json` in one step, so that an interruption leaves the old one. */
export function writeManifest(folders: Folders, manifest: Manifest): void {
  const path = manifestPath(folders);
  const Modules = [...manifest]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([Key, { source, version, directory }]) => ({ Key, Source: source, Version: version, Dir: directory }));
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, JSON.stringify({ Modules }));
    renameSync(`${path}.${process.pid}`, path);
  } catch (thrown) {
    throw new DiagnosticError(error("Failed to update module manifest", `${messageOf(thrown)}.`));
  }
}

/** Whether a call still has the source that was installed. OpenTofu records its own host for an address with none. */
export function hasSameSource({ source }: ModuleRequest, installed: InstalledModule): boolean {
  if (formatModuleSource(source) === installed.source) return true;
  if (source.kind !== "registry" || source.host !== DEFAULT_HOST) return false;
  return formatModuleSource({ ...source, host: OPENTOFU_HOST }) === installed.source;
}

/** Whether the installed version still meets a call's constraints. */
export function hasAllowedVersion({ constraints }: ModuleRequest, installed: InstalledModule): boolean {
  const version = parseVersion(installed.version ?? "");
  return !constraints || (version !== undefined && satisfies(version, constraints));
}
