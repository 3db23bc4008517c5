import { cpSync, renameSync, rmSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { formatModulePath, formatModuleSource } from "@terrace/addrs";
import { DiagnosticError, error, isDiagnosticError, messageOf, warning } from "@terrace/diagnostics";
import { type Network, onceEach, openNetwork, redactUrls, stagingDirectory, swapIn } from "@terrace/download";
import type { Surroundings } from "@terrace/system";
import type { FetchOptions, ModuleRequest } from "../request.ts";
import { getPackage } from "./getters.ts";
import { findInRegistry } from "./registry.ts";
import { findSubdirectory } from "./subdirectory.ts";
import { takingTurns } from "./turns.ts";

/** A call's own copy of a package, which is not in its place yet. */
export interface Draft {
  readonly root: string;
  readonly subdirectory: string;
  readonly version: string | undefined;
}

/** Fetches packages side by side into a staging folder, each URL once. */
export class Fetcher {
  readonly #options: FetchOptions;
  readonly #surroundings: Surroundings;
  readonly #network: Network;
  readonly #staging: string;
  readonly #packages = onceEach<Promise<string>>();
  /** Where each folder that was moved has gone, so that a later call can copy it. */
  readonly #moved = new Map<string, string>();
  // An ssh server drops connections once ten are waiting to sign in.
  readonly #turns = { git: takingTurns(8), other: takingTurns(32) };
  #names = 0;

  constructor(parent: string, { workingDirectory, environment }: Surroundings, options: FetchOptions) {
    this.#options = options;
    this.#surroundings = { workingDirectory, environment };
    this.#network = options.network ?? openNetwork(this.#surroundings);
    this.#staging = stagingDirectory(parent);
  }

  /** Rejects with `DiagnosticError`. */
  async fetch(request: ModuleRequest): Promise<Draft> {
    const { source, path, range } = request;
    try {
      if (source.kind === "local") throw new Error("a local path is not a package");
      const found = source.kind === "registry" ? await findInRegistry(this.#network, source, request) : undefined;
      const url = found?.url ?? formatModuleSource({ ...source, subdirectory: "" });
      this.#options.onDownload?.(path, found ? `${found.name} ${found.version}` : redactUrls(url));
      const root = this.#ownCopy(await this.#packages(url, () => this.#download(url, request)));
      const subdirectory = findSubdirectory(root, posix.join(".", found?.subdirectory ?? "", source.subdirectory));
      return { root, subdirectory, version: found?.version };
    } catch (thrown) {
      if (isDiagnosticError(thrown)) throw thrown;
      const name = path.length > 0 ? formatModulePath(path) : "The module";
      const detail = `${name} cannot be installed from ${formatModuleSource(source)} because ${messageOf(thrown)}`;
      throw new DiagnosticError(error("Failed to download module", `${redactUrls(detail).replace(/\.$/, "")}.`, range));
    }
  }

  /** Puts a draft in its place, and whatever was there out of the way. */
  place({ root }: Draft, destination: string): void {
    swapIn(root, destination);
    this.#moved.set(root, destination);
  }

  close(): void {
    rmSync(this.#staging, { recursive: true, force: true });
  }

  #newName(): string {
    return join(this.#staging, `${this.#names++}`);
  }

  async #download(url: string, { range }: ModuleRequest): Promise<string> {
    const strays: string[] = [];
    const destination = this.#newName();
    const progress = this.#options.watchTransfer?.();
    const job = {
      destination,
      surroundings: this.#surroundings,
      network: this.#network,
      onProgress: progress?.update ?? (() => {}),
      onStrayLink: (name: string) => void strays.push(JSON.stringify(name)),
    };
    const inTurn = this.#turns[url.startsWith("git:") ? "git" : "other"];
    const root = await inTurn(() => getPackage(url, job)).finally(progress?.end);
    if (strays.length > 0) {
      const names = strays.slice(0, 5).join(", ") + (strays.length > 5 ? ` and ${strays.length - 5} more` : "");
      const detail = `These links in ${redactUrls(url)} lead out of the package, and were not unpacked: ${names}.`;
      this.#options.onWarning?.(warning("Links left out of a module package", detail, range));
    }
    return root;
  }

  /** The first call takes the download itself. The others copy it, without git's history. */
  #ownCopy(downloaded: string): string {
    const [root, first] = [this.#newName(), this.#moved.get(downloaded)];
    if (first) {
      const filter = (path: string) => basename(path) !== ".git";
      cpSync(this.#moved.get(first) ?? first, root, { recursive: true, verbatimSymlinks: true, filter });
    } else {
      renameSync(downloaded, root);
      this.#moved.set(downloaded, root);
    }
    return root;
  }
}
