import { isConfigurationFile } from "@terrace/config";
import { isMockFile, isTestFile } from "@terrace/config/internal";
import type { SourceFile } from "@terrace/diagnostics";
import type { Host } from "@terrace/functions";
import { decodeSource } from "@terrace/parser";
import { encodeUtf8 } from "@terrace/values";
import type { FileReader } from "../options.ts";
import { folderOf, isWithin, nameOf, normalise, relative, resolve } from "./paths.ts";

/** An editor may be opened on a whole home folder. */
export const MOST_FOLDERS = 10_000;

export type FileKind = "module" | "variables" | "test" | "mock";

/** Undefined for a file that is not in the language. */
export function kindOf(path: string): FileKind | undefined {
  const name = nameOf(path);
  if (isConfigurationFile(name)) return "module";
  if (/\.tfvars(\.json)?$/.test(name)) return "variables";
  return isTestFile(name) ? "test" : isMockFile(name) ? "mock" : undefined;
}

/** What some paths put directly in a folder. */
const entriesIn = (folder: string, paths: Iterable<string>): string[] =>
  [...paths]
    .filter((path) => path !== folder && isWithin(folder, path))
    .map((path) => relative(folder, path).replace(/\/.*/s, "/"));

/** A reader of files by path. It keeps a copy of the list, so later changes to `files` are not seen. */
export function filesInMemory(
  files: ReadonlyMap<string, string | Uint8Array> | Readonly<Record<string, string | Uint8Array>>,
): FileReader {
  const entries: [string, string | Uint8Array][] = Symbol.iterator in files ? [...files] : Object.entries(files);
  const contents = new Map(entries.map(([path, content]) => [normalise(path), content]));
  return {
    readFile: (path) => contents.get(path),
    readFolder(path) {
      const names = [...new Set(entriesIn(path, contents.keys()))];
      return names.length > 0 ? names : undefined;
    },
  };
}

/** The open texts over the saved files. What was read is kept until it is forgotten. */
export class Files {
  readonly open = new Map<string, string>();
  readonly #reader: FileReader;
  readonly #texts = new Map<string, string | undefined>();
  readonly #folders = new Map<string, readonly string[] | undefined>();
  /** By path, and then by the name that a root module knows it under. */
  readonly #sources = new Map<string, Map<string, SourceFile>>();

  constructor(reader: FileReader) {
    this.#reader = reader;
  }

  forget(paths: readonly string[] = [...this.#texts.keys(), ...this.#folders.keys()]): void {
    for (const path of paths) {
      this.#texts.delete(path);
      this.#sources.delete(path);
      this.#folders.delete(path);
      this.#folders.delete(folderOf(path));
    }
  }

  /** Throws what the reader throws. */
  text(path: string): string | undefined {
    const open = this.open.get(path);
    if (open !== undefined) return open;
    if (!this.#texts.has(path)) {
      const content = this.#reader.readFile(path);
      this.#texts.set(path, typeof content === "object" ? decodeSource(content, path).file.text : content);
    }
    return this.#texts.get(path);
  }

  /** The same object for as long as the text stays, so that its parse is used again. Throws what the reader throws. */
  source(path: string, name = path): SourceFile | undefined {
    const text = this.text(path);
    if (text === undefined) return undefined;
    const byName = this.#sources.get(path) ?? new Map<string, SourceFile>();
    if (byName.get(name)?.text !== text) this.#sources.set(path, byName.set(name, { name, text }));
    return byName.get(name);
  }

  /** As `source`, but a file that cannot be read counts as absent. */
  readable(path: string, name = path): SourceFile | undefined {
    try {
      return this.source(path, name);
    } catch {
      return undefined;
    }
  }

  /** Sorted, with a slash after each folder. Undefined if there is no such folder. */
  entries(folder: string): string[] | undefined {
    if (!this.#folders.has(folder)) this.#folders.set(folder, this.#reader.readFolder(folder));
    const [saved, open] = [this.#folders.get(folder), entriesIn(folder, this.open.keys())];
    return saved || open.length > 0 ? [...new Set([...(saved ?? []), ...open])].sort() : undefined;
  }

  /** The names of a folder's files of one kind. */
  namesIn(folder: string, kind: FileKind): string[] {
    return (this.entries(folder) ?? []).filter((name) => kindOf(name) === kind);
  }

  /** A folder and all below it, nearest first, but for hidden ones and `node_modules`. It stops at `MOST_FOLDERS`. */
  foldersIn(top: string): string[] {
    const found = [top];
    for (const folder of found)
      for (const name of (found.length < MOST_FOLDERS && this.entries(folder)) || [])
        if (/^[^.].*\/$/s.test(name) && name !== "node_modules/") found.push(resolve(folder, name));
    return found;
  }

  /** These files as the functions of a root module see them. */
  hostFor(root: string): Host {
    const cwd = resolve("/", root);
    const pathOf = (written: string): string => resolve(root, relative(cwd, resolve(cwd, written)));
    const content = (written: string) => this.open.get(pathOf(written)) ?? this.#reader.readFile(pathOf(written));
    return {
      cwd,
      readFile(written) {
        const found = content(written);
        return typeof found === "string" ? encodeUtf8(found) : found;
      },
      fileKind: (written) =>
        this.entries(pathOf(written)) ? "directory" : content(written) === undefined ? undefined : "file",
      listDirectory: (written) => (this.entries(pathOf(written)) ?? []).map((name) => name.replace(/\/$/, "")),
      now: () => new Date(),
    };
  }
}
