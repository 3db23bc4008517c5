import { automaticVariablesFiles } from "@terrace/config";
import { format } from "@terrace/parser";
import { problemsOf } from "./checks/problems.ts";
import { completionsAt } from "./features/completion.ts";
import { definitionAt } from "./features/definition.ts";
import { hoverAt } from "./features/hover.ts";
import { inlayHintsOf } from "./features/inlay-hints.ts";
import { declarationsLike } from "./features/search.ts";
import { signatureAt } from "./features/signatures.ts";
import { symbolsOf } from "./features/symbols.ts";
import { Files, filesInMemory, kindOf } from "./model/files.ts";
import { normalise, relative, resolve } from "./model/paths.ts";
import { Roots } from "./model/roots.ts";
import type { Choices, WorkspaceOptions } from "./options.ts";
import { referencesAt, renameAt, renameableAt } from "./renaming/rename.ts";
import type {
  Completions,
  Declared,
  Hover,
  InlayHint,
  Outline,
  Place,
  Problem,
  Renaming,
  Signature,
  Span,
  VariableFiles,
} from "./results.ts";
import { cursorAt, cursorInDraft } from "./syntax/cursor.ts";
import { type Document, documentOf, seenAt } from "./syntax/documents.ts";

const NOT_IN_LANGUAGE = { refusal: "This is no file of the Terraform language." };

/**
 * What an editor asks about a folder of configurations. Each file is seen from one root module, whose variables and calls
 * give it its values. No mistake in a file makes a call reject, and a file that is not in the language has no answers.
 * Work is done when it is asked for, and is kept until the next change.
 */
export class Workspace {
  readonly #files: Files;
  readonly #roots: Roots;

  constructor(options: WorkspaceOptions = {}) {
    this.#files = new Files(options.files ?? filesInMemory({}));
    this.#roots = new Roots(this.#files, options);
  }

  /** Opens a file or changes it. The text stands in for what is saved, and the file need not be saved at all. */
  setText(path: string, text: string): void {
    this.#roots.setText(normalise(path), text);
  }

  /** Goes back to what is saved. A file that is not saved is gone. */
  close(path: string): void {
    this.#files.open.delete(normalise(path));
    this.refresh([path]);
  }

  /** Says that these saved files or folders have changed, or without a list that any may have. */
  refresh(paths?: readonly string[]): void {
    this.#files.forget(paths?.map(normalise));
    this.#roots.outdate();
  }

  /** A file's text, open or saved, which is what the offsets of all answers count in. */
  text(path: string): string | undefined {
    return this.#files.readable(normalise(path))?.text;
  }

  /** Replaces the folders in which a module's callers are looked for. */
  setFolders(folders: readonly string[]): void {
    this.#roots.folders = folders.map(normalise);
    this.#roots.outdate();
  }

  /** Replaces both choices, and forgets those of `chooseVariableFile`. */
  choose({ root, variableFile }: Choices): void {
    this.#roots.choices = { root, variableFile };
    this.#roots.variableFiles.clear();
    this.#roots.outdate();
  }

  /** The folder of the root module that a file is seen from. */
  async rootOf(path: string): Promise<string> {
    return (await this.#roots.of(normalise(path))).root.folder;
  }

  /** What can be chosen for the root module of a file. */
  async variableFiles(path: string): Promise<VariableFiles> {
    const { folder: root, variableFile } = (await this.#roots.of(normalise(path))).root;
    const all = this.#files
      .foldersIn(root)
      .flatMap((folder) => this.#files.namesIn(folder, "variables").map((name) => resolve(folder, name)))
      .filter((file) => this.#roots.moduleFolderOf(file) === root)
      .map((file) => relative(root, file));
    const automatic = automaticVariablesFiles(all);
    const isThere = variableFile !== undefined && this.#files.readable(resolve(root, variableFile)) !== undefined;
    return {
      root,
      available: all.filter((name) => !automatic.includes(name)),
      chosen: isThere ? variableFile : undefined,
    };
  }

  /** Chooses a variable file, or none, for one root module alone. It is relative to that root. */
  chooseVariableFile(root: string, variableFile: string | undefined): void {
    this.#roots.variableFiles.set(normalise(root), variableFile);
    this.#roots.outdate();
  }

  /**
   * What `validate` finds in the whole root module of a file, also while files are half written. With `quick`, no provider
   * is waited for or asked to check a block, though what one has answered before is used.
   */
  async diagnostics(
    path: string,
    { quick = false }: { readonly quick?: boolean | undefined } = {},
  ): Promise<Problem[]> {
    return kindOf(path) ? problemsOf(this.#roots, await this.#roots.of(normalise(path)), !quick) : [];
  }

  /** What could be written at an offset. */
  async completions(path: string, offset: number): Promise<Completions> {
    const document = await this.#document(path, offset);
    return document ? completionsAt(document, offset) : { start: offset, end: offset, items: [] };
  }

  /** What the name at an offset is, and its value or why that is not known. */
  async hover(path: string, offset: number): Promise<Hover | undefined> {
    const document = await this.#document(path, offset);
    return document && hoverAt(cursorAt(document, offset));
  }

  /** The function whose arguments are being written at an offset. */
  async signature(path: string, offset: number): Promise<Signature | undefined> {
    const document = await this.#document(path, offset);
    const lacksArgument = /[(,]\s*$/.test(document?.file.text.slice(Math.max(0, offset - 200), offset) ?? "");
    return document && signatureAt(cursorInDraft(document, offset, lacksArgument ? "x" : ""));
  }

  /** Where the name at an offset is declared. */
  async definition(path: string, offset: number): Promise<Place | undefined> {
    const document = await this.#document(path, offset);
    const range = document && definitionAt(cursorAt(document, offset));
    return range && document.snapshot.placeOf(range);
  }

  /** The values and instances to draw in a file, or in a part of it, in order. */
  async inlayHints(path: string, within?: Span): Promise<InlayHint[]> {
    const document = await this.#document(path);
    return document ? inlayHintsOf(document, within ?? { start: 0, end: document.file.text.length }) : [];
  }

  /** A file's blocks and locals, in order. */
  async symbols(path: string): Promise<Outline[]> {
    const document = await this.#document(path);
    return document ? symbolsOf(document) : [];
  }

  /** Up to 500 declarations of the workspace's folders whose addresses hold some text, in any case. */
  search(query: string): Declared[] {
    return declarationsLike(this.#roots, query);
  }

  /** A file's text as `fmt` leaves it. One with a syntax error, or in JSON, stays as it is. */
  format(path: string): string | undefined {
    const file = kindOf(path) && this.#files.readable(normalise(path));
    return file && format(file.text, file.name).text;
  }

  /** Every place that names the same as the name at an offset, also in callers, variable files and tests. */
  async references(
    path: string,
    offset: number,
    { declaration = true }: { readonly declaration?: boolean | undefined } = {},
  ): Promise<Place[]> {
    const document = await this.#document(path, offset);
    return document ? referencesAt(this.#roots, cursorAt(document, offset), declaration) : [];
  }

  /** The name that `rename` would change, or why there is none. */
  async renameable(path: string, offset: number): Promise<Span | { readonly refusal: string }> {
    const document = await this.#document(path, offset);
    return document ? renameableAt(cursorAt(document, offset)) : NOT_IN_LANGUAGE;
  }

  /**
   * The edits that rename what is at an offset in all of the workspace's folders, with a `moved` block for a resource or a
   * module call. They are for the caller to apply, and one may be for a file that has to be made.
   */
  async rename(path: string, offset: number, name: string): Promise<Renaming> {
    const document = await this.#document(path, offset);
    return document ? renameAt(this.#roots, cursorAt(document, offset), name) : NOT_IN_LANGUAGE;
  }

  async #document(path: string, offset?: number): Promise<Document | undefined> {
    const document = await documentOf(this.#roots, normalise(path));
    return document && offset !== undefined ? seenAt(document, offset) : document;
  }
}
