import { isConfigurationFile } from "@terrace/config";
import { isOverrideFile, parseOnce, twinOf } from "@terrace/config/internal";
import type { SourceFile } from "@terrace/diagnostics";
import { type Block, type BlockStep, Editor, type NativeBody, readAnyBody } from "@terrace/parser";
import { applySplices, lift, lineEndingOf } from "@terrace/parser/internal";
import { appended, filesOf, folderOf, isJson, type ModuleFiles, refusal, refuseSyntaxErrors } from "./files.ts";
import { mentionsIn } from "./look-up.ts";
import type { Mention } from "./mentions.ts";
import { declarationsOf, type RenameOptions, renameEdits, type TextEdit } from "./rename.ts";
import { nameOf, readAddress, readSymbol } from "./symbols.ts";

/**
 * Changes the files of one module together, and leaves every other byte as it is. A change that cannot be made whole throws
 * `DiagnosticError` and changes nothing, as does any change while a file has a syntax error.
 */
export class ModuleEditor {
  readonly #original: ReadonlyMap<string, SourceFile>;
  readonly #current: Map<string, SourceFile>;

  constructor(module: ModuleFiles) {
    this.#original = new Map(filesOf(module).map((file) => [file.name, file]));
    this.#current = new Map(this.#original);
  }

  /** All the files as they now stand. */
  get files(): SourceFile[] {
    return [...this.#current.values()];
  }

  /** The texts that are new or differ from those given, by file name. */
  get changedFiles(): Record<string, string> {
    const changed = this.files.filter(({ name, text }) => this.#original.get(name)?.text !== text);
    return Object.fromEntries(changed.map(({ name, text }) => [name, text]));
  }

  /** Renames a symbol with all its mentions. See `renameEdits`. */
  rename(from: string, to: string, options?: RenameOptions): this {
    return this.#apply(renameEdits(this, from, to, options));
  }

  /** Moves a symbol's block, with the comments straight above it, to the end of a file, which is made if need be. */
  moveBlock(address: string, filename: string): this {
    const [{ symbol, blocks, range }] = this.#declarations(readSymbol(address));
    const [block] = blocks as [Block];
    if (block.type === "locals" || blocks.length > 1)
      throw refusal(`${symbol} is inside a ${block.type} block, so it cannot move alone.`, range);
    const source = range.file;
    if (source.name === filename) return this;
    if (!isConfigurationFile(filename) || isOverrideFile(filename) || folderOf(filename) !== folderOf(source.name))
      throw refusal(`${filename} must be a .tf or .tofu file beside ${source.name}, and no override file.`);
    for (const name of [source.name, filename]) {
      refuseJson(name);
      if (this.#current.has(twinOf(name)))
        throw refusal(`Only one of ${name} and ${twinOf(name)} is read, so no block can move there or away.`);
    }
    const target = this.#current.get(filename) ?? { name: filename, text: "" };
    const ending = lineEndingOf(target.text.includes("\n") ? target.text : source.text);
    const moved = lift(block, parseOnce(source).comments);
    const end = target.text.length;
    return this.#apply([
      { file: source, ...moved.removal },
      { file: target, start: end, end, text: appended(target.text, moved.write("", ending), ending) },
    ]);
  }

  /**
   * Sets a local value, such as `local.port`, or an argument, such as `aws_instance.web.tags.Env`, to the text of an expression.
   * The address may lead through nested blocks, as `ingress[1].port` does. If an override file decides the argument, that is changed.
   */
  set(address: string, expression: string): this {
    const { symbol, rest } = readAddress(address);
    const steps = symbol.startsWith("local.") ? [nameOf(symbol), ...rest] : rest;
    if (steps.length === 0) throw refusal(`${symbol} is a block. Name an argument of it, as in ${symbol}.NAME.`);
    const declarations = this.#declarations(symbol);
    const { blocks, range } = declarations.findLast((one) => decides(one, steps)) ?? declarations[0];
    const { file } = range;
    refuseJson(file.name);
    const editor = new Editor(file.text, file.name);
    const path = pathTo(parseOnce(file).body as NativeBody, blocks);
    const [name, ...keys] = enterBlocks(editor, path, steps);
    if (typeof name !== "string") throw refusal(`${address} is not an argument.`, range);
    const { text } = editor.set(path, [name, ...keys], expression);
    return this.#apply([{ file, start: 0, end: file.text.length, text }]);
  }

  #declarations(symbol: string): [Mention, ...Mention[]] {
    refuseSyntaxErrors(this.files);
    const found = declarationsOf(mentionsIn(this), symbol);
    if (found[1]?.role === "declaration") throw refusal(`${symbol} is declared more than once.`, found[1].range);
    return found;
  }

  #apply(edits: readonly TextEdit[]): this {
    const changed = [...new Set(edits.map(({ file }) => file))].map((file) => ({
      name: file.name,
      text: applySplices(
        file.text,
        edits.filter((edit) => edit.file === file),
      ),
    }));
    refuseSyntaxErrors(changed);
    for (const file of changed) this.#current.set(file.name, file);
    return this;
  }
}

type Steps = readonly (string | number)[];

function refuseJson(name: string): void {
  if (isJson({ name })) throw refusal(`${name} is JSON, in which only names can be changed.`);
}

/** An override replaces an argument, or all nested blocks of a type. Only `lifecycle` is merged argument by argument. */
function decides({ blocks }: Mention, steps: Steps): boolean {
  const has = ({ body }: Block, [name, ...rest]: Steps): boolean => {
    const content = readAnyBody(body, { lifecycle: [] });
    const nested = content.blocks.find(({ type, labels }) => (type === "dynamic" ? labels[0] : type) === name);
    return nested ? name !== "lifecycle" || has(nested, rest) : content.attributes.has(String(name));
  };
  return has(blocks.at(-1) as Block, steps);
}

/** Each step has its number, as a file may have many `locals` blocks. */
function pathTo(root: NativeBody, blocks: readonly Block[]): BlockStep[] {
  return blocks.map((block, depth) => {
    const { blocks: siblings } = (blocks[depth - 1]?.body ?? root) as NativeBody;
    const alike = siblings.filter(({ type, labels }) => type === block.type && `${labels}` === `${block.labels}`);
    return [block.type, ...block.labels, alike.indexOf(block)];
  });
}

/** Adds to `path` the steps that name nested blocks, and gives the others. */
function enterBlocks(editor: Editor, path: BlockStep[], steps: Steps): Steps {
  const [type, next] = steps;
  if (typeof type !== "string") return steps;
  const { blocks } = (editor.getBlock(path) as Block).body as NativeBody;
  const nested = blocks.find((block) => block.type === type || (block.type === "dynamic" && block.labels[0] === type));
  if (nested?.labels.length)
    throw refusal(`An address cannot lead into a block with a label. Use an Editor.`, nested.header);
  if (!nested && (type !== "lifecycle" || path[0]?.[0] === "locals")) return steps;
  path.push(typeof next === "number" ? [type, next] : [type]);
  if (!nested) editor.setBlock(path);
  return enterBlocks(editor, path, steps.slice(typeof next === "number" ? 2 : 1));
}
