import type { Diagnostic, Range, SourceFile } from "@terrace/diagnostics";
import { EMBEDDED, readExpression } from "./expressions.ts";
import { diagnosticOf } from "./failure.ts";
import { parseJson } from "./json.ts";
import { Scanner } from "./scanner.ts";
import { loneReturns, undecodedBytes } from "./stray-characters.ts";
import { parseNative } from "./structure.ts";
import type { Body, Expression } from "./syntax.ts";
import { readBareTemplate } from "./templates.ts";

/** A file's tree. Every node is a range of `file.text`, so nothing that was written is lost. */
export interface ParsedFile {
  readonly file: SourceFile;
  readonly body: Body;
  readonly comments: readonly Range[];
  readonly diagnostics: readonly Diagnostic[];
}

/** An expression, which is of the kind "invalid" if there are diagnostics. */
export interface ParsedExpression {
  readonly expression: Expression;
  readonly diagnostics: readonly Diagnostic[];
}

/** Which dialect of the native syntax a file is in. */
export interface ParseOptions {
  /**
   * Reads the older dialect of `.terraformrc`: names may be in quotes, items may share a line or end in a comma, a
   * block's brace may be on the next line, the last of a repeated argument counts, and `${` and `%{` are text.
   */
  readonly quotedNames?: boolean | undefined;
}

/**
 * Parses a file: as JSON if its name ends in `.json`, otherwise as native syntax. It never throws, and always gives a tree.
 * Every diagnostic is an error, after which the tree lacks what could not be read.
 */
export const parse = (text: string, filename: string, options?: ParseOptions): ParsedFile =>
  parseText({ name: filename, text }, options);

/** As `parse`, for a file that the ranges should point to. */
export const parseFile = (file: SourceFile): ParsedFile => parseText(file);

function parseText(file: SourceFile, { quotedNames = false }: ParseOptions = {}): ParsedFile {
  const isJson = file.name.endsWith(".json");
  const parsed = isJson ? { file, comments: [], ...parseJson(file) } : { file, ...parseNative(file, quotedNames) };
  const cause = undecodedBytes(file, parsed.comments) ?? (isJson ? undefined : loneReturns(file));
  if (!cause) return parsed;
  // From there on, errors of syntax would only hide their cause.
  const earlier = parsed.diagnostics.filter(({ range }) => range && range.end <= (cause.range?.start ?? 0));
  return { ...parsed, diagnostics: [...earlier, cause] };
}

/** Parses one expression in native syntax, which may span lines. It never throws, and stops at the first error. */
export const parseExpression = (text: string, filename: string): ParsedExpression =>
  parseWhole({ name: filename, text }, (scanner) => {
    scanner.next();
    const expression = readExpression(scanner);
    if (scanner.at("end")) return expression;
    throw scanner.unexpected("Extra characters after expression", "The expression is complete before this point.");
  });

/** Parses the text of a template, such as a file for `templatefile`. It never throws, and stops at the first error. */
export const parseTemplate = (text: string, filename: string): ParsedExpression =>
  parseWhole({ name: filename, text }, (scanner) => readBareTemplate(scanner, EMBEDDED));

function parseWhole(file: SourceFile, read: (scanner: Scanner) => Expression): ParsedExpression {
  const scanner = new Scanner(file);
  scanner.seesNewlines = false;
  try {
    return { expression: read(scanner), diagnostics: [] };
  } catch (thrown) {
    return {
      expression: { kind: "invalid", file, start: 0, end: file.text.length },
      diagnostics: [diagnosticOf(thrown)],
    };
  }
}
