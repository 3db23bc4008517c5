import { lstatSync } from "node:fs";
import { join, posix, relative, resolve, sep } from "node:path";
import { formatModuleSource, type ModulePath } from "@terrace/addrs";
import { isDirectory, packageDirectory } from "./directories.ts";
import type { Draft, Fetcher } from "./fetch/fetcher.ts";
import { findLocal } from "./local.ts";
import { hasAllowedVersion, hasSameSource, type Manifest, readManifest, writeManifest } from "./manifest.ts";
import {
  type FetchOptions,
  type Folders,
  type Locate,
  type ModuleLocation,
  type ModuleRequest,
  siteOf,
} from "./request.ts";

/** How to install. */
export interface InstallerOptions extends Folders, FetchOptions {
  /** Fetches packages again although what is installed still fits. */
  readonly upgrade?: boolean | undefined;
  /** Told of each module that is new or has changed. */
  onInstalled?(path: ModulePath, location: ModuleLocation): void;
}

/** Installs modules as they are asked for. A package that replaces another waits for `save`. */
export interface ModuleInstaller {
  /** Installs a module unless what is there still fits. Calls may overlap, and each URL is fetched once. */
  readonly locate: Locate;
  /** Where to read a path before `save`. It differs only inside a package that is waiting. */
  onDisk(path: string): string;
  /** Writes `modules.json`, if any module was asked for. Call it after errors too: it then replaces no package. */
  save(): void;
}

/** Whether a call, or one that leads to it, is among `keys`. */
const isUnder = (key: string, keys: { has(key: string): boolean }): boolean =>
  key.split(".").some((_, at, names) => keys.has(names.slice(0, at + 1).join(".")));

/**
 * An installer whose `modules.json` Terraform and OpenTofu can use, and which uses theirs. It serves one walk of the
 * calls, which `save` ends. Throws `DiagnosticError` for an unknown option.
 */
export function moduleInstaller(options: InstallerOptions): ModuleInstaller {
  const site = siteOf(options, "moduleInstaller");
  const modules = resolve(site.workingDirectory, site.dataDirectory, "modules");
  const [waiting, fetched] = [new Map<string, Draft>(), new Set<string>()];
  let manifests: { readonly before: Manifest; readonly now: Manifest } | undefined;
  let fetcher: Fetcher | undefined;
  let hasFailed = false;

  function onDisk(path: string): string {
    if (waiting.size === 0) return path;
    const [key = "", ...rest] = relative(modules, resolve(site.workingDirectory, path)).split(sep);
    const draft = waiting.get(key);
    return draft ? join(draft.root, ...rest) : path;
  }

  async function fetchPackage(request: ModuleRequest, key: string): Promise<ModuleLocation> {
    const { Fetcher } = await import("./fetch/fetcher.ts");
    fetcher ??= new Fetcher(modules, site, options);
    const draft = await fetcher.fetch(request);
    const isTaken = manifests?.before.has(key) || lstatSync(join(modules, key), { throwIfNoEntry: false });
    if (isTaken) waiting.set(key, draft);
    else fetcher.place(draft, join(modules, key));
    fetched.add(key);
    return { directory: posix.join(packageDirectory(site, key), draft.subdirectory), version: draft.version };
  }

  async function locate(request: ModuleRequest): Promise<ModuleLocation> {
    if (!manifests) {
      const before = readManifest(site).set("", { source: "", directory: "." });
      manifests = { before, now: new Map(before) };
    }
    const { source, path } = request;
    const key = path.join(".");
    const before = options.upgrade || isUnder(key, fetched) ? undefined : manifests.before.get(key);
    const fits = before && hasSameSource(request, before) && hasAllowedVersion(request, before);
    if (fits && source.kind !== "local" && isDirectory(site, before.directory)) {
      return { directory: before.directory, version: before.version };
    }
    const location =
      source.kind === "local"
        ? findLocal(site, manifests.now, request, source.path, onDisk)
        : await fetchPackage(request, key);
    manifests.now.set(key, { ...location, source: formatModuleSource(source) });
    if (!fits || source.kind !== "local" || before.directory !== location.directory) {
      options.onInstalled?.(path, location);
    }
    return location;
  }

  function commit(before: Manifest, now: Manifest): void {
    const settled = [...now].filter(([key]) => !isUnder(key, waiting));
    // Entries of packages that stay are kept. A call that is new under one of them is fetched again next time.
    if (hasFailed) {
      writeManifest(site, new Map([...before, ...settled]));
      return;
    }
    // While folders change places the manifest vouches for none of them, so a crash cannot mislabel one.
    if (waiting.size > 0) writeManifest(site, new Map(settled));
    for (const [key, draft] of waiting) fetcher?.place(draft, join(modules, key));
    const isStale = (key: string) => now.get(key) === before.get(key) && isUnder(key, fetched);
    writeManifest(site, new Map([...now].filter(([key]) => !isStale(key))));
  }

  return {
    onDisk,
    locate: (request) =>
      locate(request).catch((thrown) => {
        hasFailed = true;
        throw thrown;
      }),
    save() {
      try {
        if (manifests) commit(manifests.before, manifests.now);
      } finally {
        waiting.clear();
        fetcher?.close();
      }
    },
  };
}
