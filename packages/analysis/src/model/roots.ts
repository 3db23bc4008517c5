import { automaticVariablesFiles } from "@terrace/config";
import type { Choices, Installation, WorkspaceOptions } from "../options.ts";
import { callersOf } from "./callers.ts";
import { type Files, kindOf } from "./files.ts";
import { folderOf, isWithin, nameOf, normalise, upwardsFrom } from "./paths.ts";
import { Snapshot } from "./snapshot.ts";

/** Finds the root module that a file is seen from, and keeps each root's snapshot until something changes. */
export class Roots {
  readonly files: Files;
  /** By root. These win over the choice for all roots, and undefined stands for none. */
  readonly variableFiles = new Map<string, string | undefined>();
  choices: Choices;
  folders: readonly string[];
  readonly #installation: (root: string) => Installation;
  readonly #snapshots = new Map<string, { reached: ReadonlySet<string>; snapshot: Promise<Snapshot> }>();
  /** By a module's folder, the root from which it was last seen. Looking for one may read the whole workspace. */
  readonly #found = new Map<string, string>();

  constructor(files: Files, { root, variableFile, folders = ["."], installation = () => ({}) }: WorkspaceOptions) {
    this.files = files;
    this.choices = { root, variableFile };
    this.folders = folders.map(normalise);
    this.#installation = installation;
  }

  setText(path: string, text: string): void {
    const sourcesIn = (written = ""): string => written.match(/\bsource"?\s*[=:].*/g)?.join() ?? "";
    const keepsCalls = sourcesIn(this.files.open.get(path)) === sourcesIn(text);
    this.files.open.set(path, text);
    this.outdate(path, keepsCalls);
  }

  /** To be called after any change. `edited` is the open file, if that is all that changed. */
  outdate(edited?: string, keepsCalls = false): void {
    const module = edited !== undefined && kindOf(edited) === "module" ? folderOf(edited) : undefined;
    for (const [root, { reached }] of this.#snapshots)
      if (module === undefined || reached.has(module)) this.#snapshots.delete(root);
    if (edited === undefined || !keepsCalls) this.#found.clear();
  }

  at(folder: string): Promise<Snapshot> {
    const known = this.#snapshots.get(folder);
    if (known) return known.snapshot;
    const variableFile = this.variableFiles.has(folder) ? this.variableFiles.get(folder) : this.choices.variableFile;
    const [installation, reached] = [this.#installation(folder), new Set([folder])];
    const snapshot = Snapshot.load({ files: this.files, folder, variableFile, installation, reached });
    this.#snapshots.set(folder, { reached, snapshot });
    return snapshot;
  }

  /** Every folder of the workspace, of the chosen root, and of those that are given. */
  allFolders(...more: string[]): string[] {
    const tops = new Set([
      ...this.folders,
      ...(this.choices.root === undefined ? [] : [normalise(this.choices.root)]),
      ...more,
    ]);
    return [...new Set([...tops].flatMap((top) => this.files.foldersIn(top)))];
  }

  /** The folder of the module that a file belongs to. Variables and tests are often kept in a folder below it. */
  moduleFolderOf(path: string): string {
    const [own, kind] = [folderOf(path), kindOf(path)];
    if (kind === "module") return own;
    const folders = upwardsFrom(own).slice(kind === "test" && nameOf(own) === "tests" ? 1 : 0);
    return folders.find((folder) => this.files.namesIn(folder, "module").length > 0) ?? own;
  }

  async of(path: string): Promise<Snapshot> {
    const folder = this.moduleFolderOf(path);
    const chosen = this.choices.root === undefined ? undefined : normalise(this.choices.root);
    if (kindOf(path) !== "module") {
      const isStray = this.files.namesIn(folder, "module").length === 0;
      return this.at(isStray ? (chosen ?? folder) : folder);
    }
    for (const root of this.#candidates(folder, chosen)) {
      const snapshot = await this.at(root);
      if (snapshot.treesIn(folder).length === 0) continue;
      this.#found.set(folder, root);
      return snapshot;
    }
    return this.at(folder);
  }

  /** The roots that may reach a folder, best first. Each is worked out only if those before it do not. */
  *#candidates(folder: string, chosen: string | undefined): Generator<string> {
    if (chosen !== undefined) yield chosen;
    const last = this.#found.get(folder);
    if (last !== undefined) yield last;
    const installer = upwardsFrom(folder).find((above) => nameOf(above) === ".terraform");
    if (installer) yield folderOf(installer);
    if (this.#isRoot(folder)) return yield folder;
    // An editor may have taken the module's own folder for the workspace.
    const [all, reaching] = [
      [...new Set([...this.allFolders(), ...upwardsFrom(folder).slice(0, 4)])],
      new Set([folder]),
    ];
    const tops: string[] = [];
    for (const at of reaching) {
      // A module's own examples and wrappers are not what it is seen from, unless someone has set one up.
      const counts = (caller: string): boolean => !isWithin(at, caller) || this.#isInitialised(caller);
      const callers = this.#isRoot(at) ? [] : callersOf(this.files, at, all).filter(counts);
      if (callers.length === 0) tops.push(at);
      for (const caller of callers) reaching.add(caller);
    }
    const rank = (top: string): number => Number(this.#isInitialised(top)) * 2 + Number(isWithin(top, folder));
    yield* tops.sort((a, b) => rank(b) - rank(a));
    yield folder;
  }

  #isInitialised(folder: string): boolean {
    return this.files.entries(folder)?.includes(".terraform/") ?? false;
  }

  /** Whether a folder is plainly run by itself, whoever may call it too. */
  #isRoot(folder: string): boolean {
    return this.#isInitialised(folder) || automaticVariablesFiles(this.files.namesIn(folder, "variables")).length > 0;
  }
}
