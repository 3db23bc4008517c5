// Finds a symbol outside its module: each word that is spelt as its name is asked what it means.
import { isQueryFile, parseOnce } from "@terrace/config/internal";
import type { SourceFile } from "@terrace/diagnostics";
import { callersOf } from "../model/callers.ts";
import { type FileKind, MOST_FOLDERS } from "../model/files.ts";
import { resolve } from "../model/paths.ts";
import type { Roots } from "../model/roots.ts";
import type { Place } from "../results.ts";
import { type Cursor, cursorAt } from "../syntax/cursor.ts";
import { type Document, documentOf, seenAt } from "../syntax/documents.ts";
import { subjectAt } from "../syntax/subject.ts";
import { isSame, nameOf, type Target, targetsAt } from "./targets.ts";
import { isTakenWhole, isUntraced, readersThroughVariables } from "./whole-modules.ts";

/** A name of the target in another file than its module's. */
export interface Use extends Place {
  /** It is in a `moved` or `removed` block, and so tells where objects once were. */
  readonly isHistory: boolean;
}

/** All that was found, and why that may not be all. */
export interface Uses {
  readonly uses: readonly Use[];
  readonly doubts: readonly string[];
}

const lineOf = (path: string, { text }: SourceFile, offset: number): string =>
  `${path}:${text.slice(0, offset).split("\n").length}`;

/** The files of a module, also those of a twin that is not read. They are named by their paths. */
export const ownFiles = ({ files }: Roots, folder: string): SourceFile[] =>
  files.namesIn(folder, "module").flatMap((name) => files.readable(resolve(folder, name)) ?? []);

/** A module's folder, and then those of the modules that may reach it. */
function foldersReaching({ files }: Roots, folder: string, all: readonly string[]): string[] {
  const reaching = new Set([folder]);
  for (const at of reaching) for (const caller of callersOf(files, at, all, true)) reaching.add(caller);
  return [...reaching];
}

/** Query files share their module's names, but are not read here. */
function doubtsInQueries({ files }: Roots, folders: readonly string[], name: string): string[] {
  return folders
    .flatMap((folder) => (files.entries(folder) ?? []).filter(isQueryFile).map((entry) => resolve(folder, entry)))
    .filter((path) =>
      files
        .readable(path)
        ?.text.match(/\.[\p{ID_Continue}-]+/gu)
        ?.includes(`.${name}`),
    )
    .map((path) => `${path} may use it, and query files are not edited.`);
}

/** The files of a module's callers, its variable files, and all test and mock files. */
function pathsThatMayUse(roots: Roots, [folder, ...reaching]: readonly string[], all: readonly string[]): string[] {
  const { files } = roots;
  const pathsIn = (folders: Iterable<string>, kind: FileKind): string[] =>
    [...folders].flatMap((at) => files.namesIn(at, kind).map((name) => resolve(at, name)));
  return [
    ...pathsIn(reaching, "module"),
    ...pathsIn(all, "variables").filter((path) => roots.moduleFolderOf(path) === folder),
    ...pathsIn(all, "test"),
    ...pathsIn(all, "mock"),
  ];
}

/** In a test file, the keys of `override_module`'s `outputs` are those of the module that it stands in for. */
function isOverriddenOutput(cursor: Cursor, target: Target): boolean {
  const { blocks, attribute, expressions, written } = cursor;
  const [object, key] = expressions;
  if (blocks.at(-1)?.type !== "override_module" || attribute?.name !== "outputs" || object?.kind !== "object")
    return false;
  const address = written.attributes.get("target")?.expression;
  const [call] = address ? targetsAt(cursorAt(cursor, address.end - 1)) : [];
  const trees = call ? cursor.snapshot.treesIn(call.folder) : [];
  const isOfTarget = trees.some(({ children }) => {
    const child = call && children.get(nameOf(call));
    return child && cursor.snapshot.pathOf(child.directory) === target.folder;
  });
  return isOfTarget && target.symbol.startsWith("output.") && object.items.some((item) => item.key === key);
}

function usesIn(document: Document, path: string, target: Target, offsets: readonly number[]): Uses {
  const { file, kind } = document;
  const [uses, doubts]: [Use[], string[]] = [[], []];
  const mayHide = kind === "module" && target.symbol.startsWith("output.") && isTakenWhole(document, target);
  for (const start of offsets) {
    const end = start + nameOf(target).length;
    const cursor = cursorAt(seenAt(document, start), start + 1);
    const targets = targetsAt(cursor);
    // A word such as a resource's type means the declaration that follows it.
    const isLast = !file.text.slice(end, subjectAt(cursor)?.range.end ?? end).includes(".");
    const isOwn = targets.some((one) => isSame(one, target)) && isLast;
    const isHistory = ["moved", "removed"].includes(cursor.blocks[0]?.type ?? "");
    if (isOwn || isOverriddenOutput(cursor, target)) uses.push({ path, start, end, isHistory });
    if (isOwn && !targets.every((one) => isSame(one, target)))
      doubts.push(
        `${lineOf(path, file, start)} gives this variable to another module too. Set it in each run instead.`,
      );
    else if (!isOwn && mayHide && isUntraced(cursor, target))
      doubts.push(`${lineOf(path, file, start)} may read this output, by a way that cannot be followed.`);
  }
  const [error] =
    kind === "test" && uses.length === 0 && document.snapshot.treesIn(target.folder).length === 0
      ? []
      : parseOnce(file).diagnostics;
  if (error) doubts.push(`${lineOf(path, file, error.range?.start ?? 0)} has a syntax error.`);
  return { uses, doubts };
}

/** The uses in callers, at any depth, and in variable, test and mock files. `root` is searched besides the workspace. */
export async function usesOutside(roots: Roots, target: Target, root: string): Promise<Uses> {
  const all = roots.allFolders(root, target.folder);
  const [uses, doubts]: [Use[], string[]] = [[], []];
  if (all.length >= MOST_FOLDERS)
    doubts.push(`The workspace has over ${MOST_FOLDERS} folders, so not all were searched.`);
  const name = nameOf(target);
  const reaching = foldersReaching(roots, target.folder, all);
  doubts.push(...doubtsInQueries(roots, reaching, name));
  for (const folder of target.symbol.startsWith("output.") ? reaching.slice(1) : []) {
    const document = await documentOf(roots, ownFiles(roots, folder)[0]?.name ?? "");
    for (const path of document ? readersThroughVariables(document, target) : [])
      doubts.push(`${path} may read this output, in a variable that is given the whole module.`);
  }
  for (const path of pathsThatMayUse(roots, reaching, all)) {
    const text = roots.files.readable(path)?.text ?? "";
    const words = text.includes(name) ? [...text.matchAll(/[\p{ID_Continue}-]+/gu)] : [];
    const offsets = words.filter(([word]) => word === name).map(({ index }) => index);
    const document = offsets.length > 0 ? await documentOf(roots, path) : undefined;
    const found = document && usesIn(document, path, target, offsets);
    uses.push(...(found?.uses ?? []));
    doubts.push(...(found?.doubts ?? []));
  }
  return { uses, doubts };
}
