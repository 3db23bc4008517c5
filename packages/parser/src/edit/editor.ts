import { DiagnosticError, error, type Range, type SourceFile, span } from "@terrace/diagnostics";
import { isIdentifier } from "../characters.ts";
import { layOut } from "../format/layout.ts";
import { linesOf } from "../format/words.ts";
import { type ParsedFile, parse, parseExpression } from "../parse.ts";
import { quote } from "../quote.ts";
import { applySplices, type Splice } from "../splice.ts";
import type { Block, Expression, NativeBody } from "../syntax.ts";
import { type Container, insertion } from "./insertion.ts";
import { lineEndingOf, marginAt, removal } from "./lines.ts";

/** A block's type and labels. A final number picks one of several such blocks, counting from 0. */
export type BlockStep = readonly [type: string, ...labels: (string | number)[]];

/** An argument's name, or its name and then keys of the objects inside it. */
export type ValuePath = string | readonly [name: string, ...keys: string[]];

interface Entry {
  readonly name: string | undefined;
  readonly range: Range;
  readonly value: Expression;
}

const refusal = (detail: string, range?: Range) => new DiagnosticError(error("Cannot edit the file", detail, range));
const stepsOf = (path: ValuePath): readonly string[] => (typeof path === "string" ? [path] : path);
const labelsOf = (step: BlockStep): string[] => step.slice(1).filter((part) => typeof part === "string");
const headerOf = (step: BlockStep): string => [step[0], ...labelsOf(step).map(quote)].join(" ");

// First in an object, a bare `for` would begin a loop.
const keyText = (key: string): string => (isIdentifier(key) && key !== "for" ? key : quote(key));

function entriesOf(holder: NativeBody | Expression): Entry[] | undefined {
  if (holder.kind === "native") return holder.attributes.map((range) => ({ ...range, range, value: range.expression }));
  if (holder.kind !== "object") return undefined;
  return holder.items.map(({ key, value }) => ({
    name: key.kind === "literal" ? String(key.value) : key.kind === "number" ? key.text : undefined,
    range: span(key, value),
    value,
  }));
}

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

  /** An argument's expression, or that of a key inside it. */
  get(blocks: readonly BlockStep[], path: ValuePath): Expression | undefined {
    return this.#entry(blocks, path)?.value;
  }

  /** Sets an argument, or a key inside it, to the text of an expression. Objects missing on the way are made. */
  set(blocks: readonly BlockStep[], path: ValuePath, expression: string): this {
    const source = expression.trim();
    const { diagnostics, expression: parsed } = parseExpression(`${source}\n`, "<new value>");
    if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
    if (parsed.end < source.length) throw refusal("The new value cannot end with a comment.");
    let holder: NativeBody | Expression = this.#bodyAt(blocks);
    const steps = stepsOf(path);
    for (const [depth, step] of steps.entries()) {
      const entries = entriesOf(holder);
      if (!entries) throw refusal(`This is not written as an object, so "${step}" cannot be set in it.`, holder);
      const entry: Entry | undefined = entries.findLast(({ name }) => name === step);
      if (entry) {
        holder = entry.value;
        continue;
      }
      if (depth === 0 && !isIdentifier(step)) throw refusal(`${quote(step)} cannot be the name of an argument.`);
      const value = steps.slice(depth + 1).reduceRight((inner, key) => `{ ${keyText(key)} = ${inner} }`, source);
      const item = `${depth === 0 ? step : keyText(step)} = ${value}`;
      return this.#apply(insertion(this.#container(holder), (margin) => margin + item, entries.at(-1)?.range));
    }
    return this.#apply([{ start: holder.start, end: holder.end, text: source }]);
  }

  /** Removes an argument, or a key inside it, with the comment at the end of its line. An absent one is no error. */
  remove(blocks: readonly BlockStep[], path: ValuePath): this {
    // An object may have a key twice.
    for (let entry = this.#entry(blocks, path); entry; entry = this.#entry(blocks, path))
      this.#apply([removal(entry.range)]);
    return this;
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
    return block ? this.#apply([removal(block)]) : this;
  }

  #bodyAt(blocks: readonly BlockStep[]): NativeBody {
    const owner = blocks.length === 0 ? this.#parsed : this.getBlock(blocks);
    if (!owner) throw refusal(`There is no block ${blocks.map(headerOf).join(" > ")}.`);
    return owner.body as NativeBody;
  }

  #entry(blocks: readonly BlockStep[], path: ValuePath): Entry | undefined {
    const body = (blocks.length === 0 ? this.#parsed : this.getBlock(blocks))?.body as NativeBody | undefined;
    let entry: Entry | undefined;
    for (const step of stepsOf(path)) {
      entry = body && entriesOf(entry?.value ?? body)?.findLast(({ name }) => name === step);
      if (!entry) break;
    }
    return entry;
  }

  #container(holder: NativeBody | Expression): Container {
    const items = (entriesOf(holder) ?? []).map(({ range }) => range);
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

/** Indents by words, so that the lines of a heredoc stay as they are. */
function braced(content: SourceFile, margin: string, ending: string): string {
  if (content.text.trim() === "") return "{}";
  const laidOut = { ...content, text: layOut(content) };
  const lines = linesOf(laidOut).slice(0, -1);
  const texts = lines.map((line) => {
    const [first, last] = [line[0], line.at(-2)];
    return first && last
      ? `${margin}  ${marginAt(laidOut.text, first.start)}${laidOut.text.slice(first.start, last.end)}`
      : "";
  });
  return ["{", ...texts, `${margin}}`].join(ending);
}
