import type { ModuleTree } from "@terrace/config";
import { parseOnce } from "@terrace/config/internal";
import type { SourceFile } from "@terrace/diagnostics";
import { readAnyBody } from "@terrace/parser";
import { type FileKind, kindOf } from "../model/files.ts";
import type { Roots } from "../model/roots.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Setting } from "./contents.ts";

/** A file, with the module in which its names are looked up. */
export interface Document extends Setting {
  readonly snapshot: Snapshot;
  readonly file: SourceFile;
  readonly kind: FileKind;
}

/** Undefined for a file that is absent or not in the language. */
export async function documentOf(roots: Roots, path: string): Promise<Document | undefined> {
  const kind = kindOf(path);
  if (!kind) return undefined;
  const snapshot = await roots.of(path);
  const [tree = snapshot.tree] = snapshot.treesIn(roots.moduleFolderOf(path));
  const file = snapshot.source(path);
  return file && { snapshot, tree, file, kind, schemas: await snapshot.schemas() };
}

/** A test file's runs, each with the module that it runs. */
export function runsOf({ snapshot, file }: Document): { name: string; start: number; end: number; tree: ModuleTree }[] {
  const { files, treeOf, root } = snapshot.tests.modules;
  const loaded = files.find(({ source }) => source.name === file.name)?.runs ?? [];
  const blocks = readAnyBody(parseOnce(file).body, { run: ["name"] }).blocks.filter(({ type }) => type === "run");
  return blocks.map(({ labels: [name = ""], start, end }) => {
    const run = loaded.find((one) => one.name === name);
    return { name, start, end, tree: run ? treeOf(run) : root };
  });
}

/** Inside a run, names are those of the module that it runs. */
export function seenAt(document: Document, offset: number): Document {
  const run = document.kind === "test" && runsOf(document).find(({ start, end }) => start <= offset && offset <= end);
  return run ? { ...document, tree: run.tree } : document;
}
