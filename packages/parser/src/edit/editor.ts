import { DiagnosticError, error, type Range, span } from "@terrace/diagnostics";
import { isIdentifier } from "../characters.ts";
import { type ParsedFile, parse, parseExpression } from "../parse.ts";
import { quote } from "../quote.ts";
import { applySplices, type Splice } from "../splice.ts";
import type { Block, CallExpression, Expression, NativeBody, ObjectExpression } from "../syntax.ts";
import { braced } from "./braced.ts";
import { beyondReach, type Entry, entriesNamed, entriesOf, holdersIn, isCallOf, unwrapped } from "./entries.ts";
import { type Container, insertion } from "./insertion.ts";
import { endsInHeredoc, lineEndingOf, marginAt, refitted, removal } from "./lines.ts";
import { appending, type List, removing } from "./lists.ts";
import { beside, lift } from "./moving.ts";

/** A block's type and labels. A final number picks one of several such blocks, counting from 0. */
export type BlockStep = readonly [type: string, ...labels: (string | number)[]];

/** An argument's name, or its name and then the keys of objects and the indexes of lists inside it. */
export type ValuePath = string | readonly [name: string, ...keys: (string | number)[]];

/** Where a block goes: next to another, or to the end of a block's body or, for `[]`, of the file. */
export type BlockPlace =
  | { readonly before: readonly BlockStep[] }
  | { readonly after: readonly BlockStep[] }
  | { readonly into: readonly BlockStep[] };

const refusal = (detail: string, range?: Range) => new DiagnosticError(error("Cannot edit the file", detail, range));
const labelsOf = (step: BlockStep): string[] => step.slice(1).filter((part) => typeof part === "string");
const headerOf = (step: BlockStep): string => [step[0], ...labelsOf(step).map(quote)].join(" ");

// First in an object, a bare `for` would begin a loop.
const keyText = (key: string): string => (isIdentifier(key) && key !== "for" ? key : quote(key));

function stepsOf(path: ValuePath): string[] {
  const steps = typeof path === "string" ? [path] : path;
  if (steps.length === 0) throw refusal("A path begins with the name of an argument.");
  if (steps.some((step) => typeof step !== "string" && !(Number.isInteger(step) && step >= 0)))
    throw refusal("A path holds names, and indexes that are whole numbers from 0.");
  return steps.map(String);
}

/** The text of one expression, with nothing around it. */
function checked(expression: string): string {
  const source = expression.trim();
  const { diagnostics, expression: parsed } = parseExpression(`${source}\n`, "<new value>");
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
  if (parsed.end < source.length) throw refusal("The new value cannot end with a comment.");
  return source;
}

const argumentsOf = (call: CallExpression): List => ({ ...span(call), items: call.args });

function childBlock(body: NativeBody, step: BlockStep): Block | undefined {
  const header = headerOf(step);
  const found = body.blocks.filter(({ type, labels }) => type === step[0] && headerOf([type, ...labels]) === header);
  const position = step.at(-1);
  if (typeof position === "number") return found[position];
  if (found[1])
    throw refusal(`There are ${found.length} blocks ${header}. Add a number to choose one.`, found[1].header);
  return found[0];
}

/**
 * Changes a file in native syntax, and leaves every other byte as it is. `blocks` leads to a body, and is empty for
 * the file's own. A change that is ambiguous or would not parse throws `DiagnosticError` and changes nothing.
 */
export class Editor {
  #parsed: ParsedFile;

  constructor(text: string, filename = "main.tf") {
    this.#parsed = parse(text, filename);
    if (this.#parsed.body.kind !== "native") throw refusal("Only native syntax can be edited, and this is JSON.");
    if (this.#parsed.diagnostics.length > 0) throw new DiagnosticError(this.#parsed.diagnostics);
  }

  /** The file as it now stands. */
  get text(): string {
    return this.#parsed.file.text;
  }

  /** An argument's expression, or that of a key or an item inside it. */
  get(blocks: readonly BlockStep[], path: ValuePath): Expression | undefined {
    let node: NativeBody | Expression | undefined = this.#findBody(blocks);
    for (const step of stepsOf(path)) node = node && entriesNamed(node, step).at(-1)?.value;
    return node as Expression | undefined;
  }

  /**
   * Sets an argument, or a key or an item inside it, to the text of an expression. Objects missing on the way are made.
   * In `merge(…)`, a key is set where it is last written, and a new one goes into the last object, or one that is added.
   */
  set(blocks: readonly BlockStep[], path: ValuePath, expression: string): this {
    const source = refitted(checked(expression), "", "", lineEndingOf(this.text));
    const line = endsInHeredoc(source) ? lineEndingOf(this.text) : "";
    let node: NativeBody | Expression = this.#bodyAt(blocks);
    const steps = stepsOf(path);
    for (const [depth, step] of steps.entries()) {
      const entry: Entry | undefined = entriesNamed(node, step).at(-1);
      if (!entry) {
        const nest = (inner: string, key: string, at: number) =>
          `{ ${keyText(key)} = ${inner}${at === 0 ? line : ""} }`;
        return this.#add(
          node,
          step,
          steps
            .slice(depth + 1)
            .reverse()
            .reduce(nest, source),
        );
      }
      node = entry.value;
    }
    const isLastOnLine = /^[ \t]*\r?\n/.test(this.text.slice(node.end));
    return this.#apply([{ start: node.start, end: node.end, text: isLastOnLine ? source : source + line }]);
  }

  /**
   * Adds the text of an expression to the end of a list, in that list's layout. In `concat(…)` that is the last list, or one
   * that is added. A list that is absent is made.
   */
  append(blocks: readonly BlockStep[], path: ValuePath, expression: string): this {
    const source = checked(expression);
    const alone = `[${source}${endsInHeredoc(source) ? "\n" : ""}]`;
    const found = this.get(blocks, path);
    if (!found) return this.set(blocks, path, alone);
    const node = unwrapped(found);
    const list = isCallOf(node, "concat") ? unwrapped(node.args.at(-1) ?? node) : node;
    if (list.kind === "tuple") return this.#apply(appending(list, source));
    if (isCallOf(node, "concat")) return this.#apply(appending(argumentsOf(node), alone));
    throw refusal("This is not written as a list, so nothing can be appended to it.", found);
  }

  /**
   * Removes an argument or a key, with the comment at the end of its line, or a list's item, with the comments above it too.
   * An absent one is no error, but it throws where the value is computed, and so may hold it. In `merge(…)`, the key goes
   * from every object that is written there.
   */
  remove(blocks: readonly BlockStep[], path: ValuePath): this {
    const before = this.#parsed;
    try {
      for (let entry = this.#toRemove(blocks, path); entry; entry = this.#toRemove(blocks, path)) {
        const { holder, range } = entry;
        if (holder.kind === "tuple") return this.#apply(removing(holder, range, this.#parsed.comments));
        this.#apply([removal(range)]);
      }
      return this;
    } catch (thrown) {
      this.#parsed = before;
      throw thrown;
    }
  }

  /** The block at the end of the path. */
  getBlock(blocks: readonly BlockStep[]): Block | undefined {
    let block: Block | undefined;
    for (const step of blocks) {
      block = childBlock((block ?? this.#parsed).body as NativeBody, step);
      if (!block) break;
    }
    return block;
  }

  /** Replaces what is between a block's braces, or adds the block at the end of its parent. */
  setBlock(blocks: readonly BlockStep[], content = ""): this {
    const step = blocks.at(-1);
    if (!step || !isIdentifier(step[0])) throw refusal("A block's type must be a name.");
    const inner = parse(`${content.replace(/^\s*\n/, "").trimEnd()}\n`, "<new block>");
    if (inner.diagnostics.length > 0) throw new DiagnosticError(inner.diagnostics);
    const existing = this.getBlock(blocks);
    if (existing) {
      const { start, end } = existing.body;
      return this.#apply([
        { start, end, text: braced(inner.file, marginAt(this.text, start), lineEndingOf(this.text)) },
      ]);
    }
    const container = this.#container(this.#bodyAt(blocks.slice(0, -1)));
    const write = (margin: string, ending: string): string =>
      `${container.items.length > 0 ? ending : ""}${margin}${headerOf(step)} ${braced(inner.file, margin, ending)}`;
    return this.#apply(insertion(container, write));
  }

  /** Removes a block. An absent one is no error. */
  removeBlock(blocks: readonly BlockStep[]): this {
    const block = this.getBlock(blocks);
    if (block) return this.#apply([removal(block)]);
    const [step] = blocks.slice(-1);
    if (!step) throw refusal("A path of blocks cannot be empty.");
    const argument = step.length === 1 && this.get(blocks.slice(0, -1), step[0]);
    if (argument) throw refusal(`"${step[0]}" is an argument, not a block. Use remove.`, argument);
    return this;
  }

  /** Moves a block, with the comments straight above it. Both paths are read before it moves. */
  moveBlock(blocks: readonly BlockStep[], place: BlockPlace): this {
    const [side, target] = Object.entries(place)[0] ?? [];
    if (!target || Object.keys(place).length > 1 || (side !== "before" && side !== "after" && side !== "into"))
      throw refusal("A block's new place is one of: before, after, into.");
    const block = this.#blockAt(blocks);
    const other = side === "into" ? this.#bodyAt(target) : this.#blockAt(target);
    const isFile = other === this.#parsed.body;
    if (!isFile && other.start >= block.start && other.end <= block.end)
      throw refusal("A block cannot move into itself, or next to itself.", block.header);
    const { comments } = this.#parsed;
    const moved = lift(block, comments);
    if (side !== "into") return this.#apply([moved.removal, beside(moved, side, other, comments)]);
    const container = this.#container(other as NativeBody);
    if (container.items.at(-1) === block) return this;
    const write = (margin: string, ending: string): string =>
      (container.items.length > 0 ? ending : "") + moved.write(margin, ending);
    return this.#apply([moved.removal, ...insertion(container, write)]);
  }

  #findBody(blocks: readonly BlockStep[]): NativeBody | undefined {
    return (blocks.length === 0 ? this.#parsed : this.getBlock(blocks))?.body as NativeBody | undefined;
  }

  #blockAt(blocks: readonly BlockStep[]): Block {
    const block = this.getBlock(blocks);
    if (!block) throw refusal(`There is no block ${blocks.map(headerOf).join(" > ")}.`);
    return block;
  }

  #bodyAt(blocks: readonly BlockStep[]): NativeBody {
    return (blocks.length === 0 ? this.#parsed : this.#blockAt(blocks)).body as NativeBody;
  }

  /** Adds an argument to a body, or a key to an object or a `merge`. */
  #add(node: NativeBody | Expression, name: string, value: string): this {
    const holder = holdersIn(node).at(-1);
    if (holder?.kind === "tuple") throw refusal(`This list has no item ${name}. To add one, use append.`, holder);
    if (holder?.kind === "native" && !isIdentifier(name))
      throw refusal(`${quote(name)} cannot be the name of an argument.`);
    const item = `${holder?.kind === "native" ? name : keyText(name)} = ${value}`;
    if (holder) {
      return this.#apply(
        insertion(this.#container(holder), (margin) => margin + item, entriesOf(holder).at(-1)?.range),
      );
    }
    const call = unwrapped(node);
    if (!isCallOf(call, "merge"))
      throw refusal(`This is not written as an object, so "${name}" cannot be set in it.`, node);
    return this.#apply(appending(argumentsOf(call), `{ ${item}${endsInHeredoc(value) ? "\n" : " "}}`));
  }

  #toRemove(blocks: readonly BlockStep[], path: ValuePath): Entry | undefined {
    const body = this.#findBody(blocks);
    const steps = stepsOf(path);
    let node: NativeBody | Expression | undefined = body;
    let entry: Entry | undefined;
    for (const step of steps) {
      const hidden = node && beyondReach(node, step);
      if (hidden)
        throw refusal(`This is not written as an object or a list, so "${step}" cannot be removed from it.`, hidden);
      entry = node && entriesNamed(node, step).at(-1);
      node = entry?.value;
    }
    const block = !this.get(blocks, steps[0] as string) && body?.blocks.find(({ type }) => type === steps[0]);
    if (block)
      throw refusal(`"${block.type}" is a block, not an argument. Name it in the path of blocks.`, block.header);
    return entry;
  }

  #container(holder: NativeBody | ObjectExpression): Container {
    const items = entriesOf(holder).map(({ range }) => range);
    if (holder.kind !== "native") return { ...span(holder), kind: "object", items };
    const all = [...items, ...holder.blocks].sort((a, b) => a.start - b.start);
    return { ...span(holder), kind: holder === this.#parsed.body ? "file" : "block", items: all };
  }

  #apply(splices: readonly Splice[]): this {
    const next = parse(applySplices(this.text, splices), this.#parsed.file.name);
    if (next.diagnostics.length > 0) throw new DiagnosticError(next.diagnostics);
    this.#parsed = next;
    return this;
  }
}
