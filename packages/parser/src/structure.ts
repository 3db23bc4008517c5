import { type Diagnostic, error, placeOf, type Range, type SourceFile } from "@terrace/diagnostics";
import { EMBEDDED, readExpression } from "./expressions.ts";
import { diagnosticOf, SyntaxFailure } from "./failure.ts";
import { endOfBrokenItem, salvageValue } from "./recovery.ts";
import { Scanner } from "./scanner.ts";
import type { Attribute, Block, NativeBody } from "./syntax.ts";
import { readQuoted } from "./templates.ts";
import { trimmed } from "./trimmed.ts";

/** Past this many, a file is probably not configuration at all. */
const MOST_ERRORS = 25;

/**
 * Reads the arguments and blocks of a file in native syntax. A broken one gets one error, and the rest are kept.
 *
 * A file with errors is read twice. The errors are those of the first reading, which follows the grammar alone. The tree
 * is that of the second, which also guesses from the layout what the writer meant, as an editor needs. So a guess never
 * causes or hides an error, and costs a sound file nothing.
 */
export function parseNative(
  file: SourceFile,
  quotedNames: boolean,
): { body: NativeBody; comments: Range[]; diagnostics: Diagnostic[] } {
  const reader = new StructureReader(file, { quotedNames, guesses: false });
  let body = reader.readFile();
  if (reader.diagnostics.length > 0 && !quotedNames) {
    body = new StructureReader(file, { quotedNames, guesses: true }).readFile();
  }
  return { body, comments: reader.scanner.comments, diagnostics: reader.diagnostics };
}

class StructureReader {
  readonly scanner: Scanner;
  readonly diagnostics: Diagnostic[] = [];
  /** A broken item that ran to the end of the file explains the blocks that it left open. */
  private skippedToEnd = false;
  private readonly quotedNames: boolean;
  private readonly guesses: boolean;
  /** What follows a block that was never closed, and belongs at the top. */
  private strayed: Pick<NativeBody, "attributes" | "blocks"> = { attributes: [], blocks: [] };

  constructor(file: SourceFile, { quotedNames, guesses }: { quotedNames: boolean; guesses: boolean }) {
    this.quotedNames = quotedNames;
    this.guesses = guesses;
    this.scanner = new Scanner(file);
    this.scanner.readsSequences = !quotedNames;
  }

  readFile(): NativeBody {
    this.scanner.next();
    const body = this.readItems(undefined);
    const { attributes, blocks } = this.strayed;
    if (blocks.length === 0) return body;
    return { ...body, attributes: [...body.attributes, ...attributes], blocks: [...body.blocks, ...blocks] };
  }

  /** Stops on the closing brace of the block whose opening brace is at `opening`, or at the end of the file. */
  private readItems(opening: number | undefined): NativeBody {
    const { scanner } = this;
    const { file, depth } = scanner;
    const attributes: Attribute[] = [];
    const blocks: Block[] = [];
    while (!scanner.at("end") && !(scanner.at("}") && opening !== undefined)) {
      if (scanner.accept("newline")) continue;
      const { start } = scanner;
      let name: string | undefined;
      let nameRange: Range | undefined;
      let valueStart: number | undefined;
      try {
        name = this.readName();
        nameRange = scanner.range(start, scanner.previousEnd);
        if (scanner.accept("=")) {
          valueStart = scanner.previousEnd;
          this.skipLooseLineEnds();
          const expression = readExpression(scanner);
          this.expectLineEnd("argument");
          attributes.push({ file, start, end: expression.end, name, nameRange, expression });
        } else if (this.guesses && (scanner.at("newline") || scanner.at("end") || scanner.at("}"))) {
          const { end } = nameRange;
          const expression = { kind: "invalid", file, start: end, end } as const;
          attributes.push({ file, start, end, name, nameRange, expression, broken: "nameOnly" });
        } else {
          blocks.push(this.readBlock(name, nameRange));
          this.expectLineEnd("block definition");
        }
      } catch (thrown) {
        const end = this.recover(diagnosticOf(thrown), start, depth);
        if (name === undefined || nameRange === undefined || valueStart === undefined) continue;
        const expression = salvageValue(file, valueStart, end, depth);
        attributes.push({ file, start, end, name, nameRange, expression, broken: "value" });
      }
    }
    if (opening !== undefined && scanner.at("end") && !this.skippedToEnd) {
      const detail = "The file ends before this block is closed. A brace may be missing further down.";
      this.report(error("Unclosed configuration block", detail, scanner.range(opening, opening + 1)));
    }
    if (!this.quotedNames && !this.guesses) this.reportRepeats(attributes);
    const kept = this.quotedNames ? [...new Map(attributes.map((one) => [one.name, one])).values()] : attributes;
    const body: NativeBody = {
      kind: "native",
      file,
      start: opening ?? 0,
      end: scanner.end,
      attributes: trimmed(kept),
      blocks,
    };
    return this.guesses && opening !== undefined && scanner.at("end") ? this.endUnclosed(body) : body;
  }

  /** Ends a body that was never closed before its first block header in column 1, or that of a body inside it. */
  private endUnclosed(body: NativeBody): NativeBody {
    const { strayed } = this;
    const first = body.blocks.find(({ start }) => body.file.text[start - 1] === "\n") ?? strayed.blocks[0];
    if (!first) return body;
    const stays = ({ start }: Range): boolean => start < first.start;
    this.strayed = {
      attributes: [...body.attributes.filter((one) => !stays(one)), ...strayed.attributes],
      blocks: [...body.blocks.filter((one) => !stays(one)), ...strayed.blocks],
    };
    const [attributes, blocks] = [body.attributes.filter(stays), body.blocks.filter(stays)];
    return { ...body, end: first.start - 1, attributes, blocks };
  }

  private readName(): string {
    const { scanner } = this;
    if (scanner.at("name")) return scanner.take();
    if (scanner.at('"') && this.quotedNames) return this.readQuotedLabel();
    if (scanner.at('"')) throw scanner.unexpected("Invalid argument name", "Write the name without quotes.");
    throw scanner.unexpected("Argument or block definition required", 'A line begins with "name =" or "name {".');
  }

  /** The older dialect does not mind a line's end inside an item. */
  private skipLooseLineEnds(): void {
    while (this.quotedNames && this.scanner.at("newline")) this.scanner.next();
  }

  private expectLineEnd(after: string): void {
    const { scanner } = this;
    if (scanner.at("newline") || scanner.at("end") || (this.guesses && scanner.at("}"))) return;
    if (this.quotedNames) {
      scanner.accept(",");
      return;
    }
    const problem = scanner.at(",") ? "Unexpected comma" : "Missing newline";
    throw scanner.unexpected(`${problem} after ${after}`, `The line must end after the ${after}.`);
  }

  private readBlock(type: string, typeRange: Range): Block {
    const { scanner } = this;
    const { file, start } = typeRange;
    const labels: string[] = [];
    const labelRanges: Range[] = [];
    for (this.skipLooseLineEnds(); !scanner.at("{"); this.skipLooseLineEnds()) {
      const labelStart = scanner.start;
      if (scanner.at("name")) labels.push(scanner.take());
      else if (scanner.at('"')) labels.push(this.readQuotedLabel());
      else if (labels.length > 0) {
        throw scanner.unexpected("Invalid block definition", 'A "{" must follow the labels, on the same line.');
      } else {
        const detail = `Write "${type} = …" for an argument, or "${type} {" on one line for a block.`;
        if (scanner.at("invalid")) throw scanner.unexpected("Invalid character", detail);
        throw new SyntaxFailure("Argument or block definition required", detail, typeRange);
      }
      labelRanges.push(scanner.range(labelStart, scanner.previousEnd));
    }
    const header = scanner.range(start, scanner.previousEnd);
    const opening = scanner.start;
    const outer = scanner.enter(true);
    scanner.next();
    const isOneLine = !this.quotedNames && !scanner.at("newline") && !scanner.at("end") && !scanner.at("}");
    const body = isOneLine && !this.guesses ? this.readOneLineBody(opening) : this.readItems(opening);
    scanner.leave(outer);
    scanner.next();
    return {
      file,
      start,
      end: body.end,
      type,
      typeRange,
      labels: trimmed(labels),
      labelRanges: trimmed(labelRanges),
      header,
      body,
    };
  }

  private readQuotedLabel(): string {
    const label = readQuoted(this.scanner, EMBEDDED);
    if (label.kind === "literal") return String(label.value);
    throw new SyntaxFailure("Invalid string literal", "A block's label is fixed text: it cannot use ${ or %{.", label);
  }

  private readOneLineBody(opening: number): NativeBody {
    const { scanner } = this;
    const { file, start } = scanner;
    const detail = "A block on one line holds one argument. For anything more, start a new line after the brace.";
    const nameRange = scanner.range();
    const name = this.readName();
    if (!scanner.accept("=")) throw scanner.unexpected("Argument definition required", detail);
    const expression = readExpression(scanner);
    if (!scanner.at("}")) throw scanner.unexpected("Invalid single-argument block definition", detail);
    const attributes = [{ file, start, end: expression.end, name, nameRange, expression }];
    return { kind: "native", file, start: opening, end: scanner.end, attributes, blocks: [] };
  }

  /** Reports a failure, moves past the item that had it, and gives that item's end. */
  private recover(problem: Diagnostic, start: number, depth: number): number {
    const { scanner } = this;
    const { text } = scanner;
    this.report(problem);
    const givesUp = this.diagnostics.length > MOST_ERRORS;
    const found = givesUp ? undefined : endOfBrokenItem(text, start, Math.max(scanner.start, start + 1));
    const end = (this.guesses ? found?.byLayout : found?.byBrackets) ?? text.length;
    this.skippedToEnd = end === text.length;
    scanner.depth = depth;
    scanner.seesNewlines = true;
    scanner.resumeAt(end);
    return end;
  }

  private reportRepeats(attributes: readonly Attribute[]): void {
    if (attributes.length < 2) return;
    const seen = new Map<string, Attribute>();
    for (const attribute of attributes) {
      const first = seen.get(attribute.name);
      if (!first) seen.set(attribute.name, attribute);
      else
        this.report(
          error("Attribute redefined", `"${first.name}" is already set at ${placeOf(first)}.`, attribute.nameRange),
        );
    }
  }

  private report(problem: Diagnostic): void {
    const count = this.diagnostics.length;
    if (count < MOST_ERRORS) this.diagnostics.push(problem);
    else if (count === MOST_ERRORS) {
      this.diagnostics.push(error("Too many syntax errors", "Errors from here on are not shown.", problem.range));
    }
  }
}
