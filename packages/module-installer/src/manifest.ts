import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { DEFAULT_HOST, formatModuleSource, OPENTOFU_HOST, parseVersion, satisfies } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { codeOf, relativeMessage, writeAtomically } from "@terrace/system";
import type { ModuleLocation, ModuleRequest, Site } from "./request.ts";

/** What was installed for one call. */
export interface InstalledModule extends ModuleLocation {
  readonly source: string;
}

/** The content of `modules.json`, by the calls' names joined with dots. The root module's key is empty. */
export type Manifest = Map<string, InstalledModule>;

const manifestName = ({ dataDirectory }: Site): string => join(dataDirectory, "modules", "modules.json");
const manifestPath = (site: Site): string => resolve(site.workingDirectory, manifestName(site));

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
export function readManifest(site: Site): Manifest {
  const path = manifestPath(site);
  try {
    const text = readFileSync(path, "utf8");
    const entries: unknown = text === "" ? [] : (JSON.parse(text)?.Modules ?? []);
    if (!Array.isArray(entries)) throw new Error("Modules is not a list");
    return new Map(entries.map(decodeEntry));
  } catch (thrown) {
    if (codeOf(thrown) === "ENOENT") return new Map();
    const detail = `${manifestName(site)} cannot be read: ${relativeMessage(thrown, site.workingDirectory)}. Delete it and run "terrace init".`;
    throw new DiagnosticError(error("Failed to read modules manifest file", detail));
  }
}

/** Replaces `modules.json` in one step, so that an interruption leaves the old one. */
export function writeManifest(site: Site, manifest: Manifest): void {
  const path = manifestPath(site);
  const Modules = [...manifest]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([Key, { source, version, directory }]) => ({ Key, Source: source, Version: version, Dir: directory }));
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, JSON.stringify({ Modules }));
  } catch (thrown) {
    throw new DiagnosticError(
      error("Failed to update module manifest", `${relativeMessage(thrown, site.workingDirectory)}.`),
    );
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
