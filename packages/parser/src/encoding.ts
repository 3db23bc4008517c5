import { type Diagnostic, error, type SourceFile, warning } from "@terrace/diagnostics";
import { parseFile } from "./parse.ts";

const REPLACEMENT = "\ufffd";

function wideEncodingOf([a, b, c, d]: Uint8Array): string | undefined {
  if (a === 0 && b === 0) return (c === 0xfe && d === 0xff) || (c === 0 && d) ? "UTF-32BE" : undefined;
  if ((a === 0xff && b === 0xfe) || (b === 0 && d === 0)) return c === 0 && d === 0 ? "UTF-32LE" : "UTF-16LE";
  return (a === 0xfe && b === 0xff) || (a === 0 && c === 0) ? "UTF-16BE" : undefined;
}

function isOnlyInComments(file: SourceFile): boolean {
  let at = file.text.indexOf(REPLACEMENT);
  for (const comment of parseFile(file).comments) {
    if (at >= comment.start && at < comment.end) at = file.text.indexOf(REPLACEMENT, comment.end);
  }
  return at < 0;
}

/** With no line feed in it, a file that begins with a comment would silently be all comment. */
function loneReturns(file: SourceFile): Diagnostic[] {
  const start = file.name.endsWith(".json") || file.text.includes("\n") ? -1 : file.text.indexOf("\r");
  const detail = "Lines end with CR alone, so this file is read as one line. Save it with LF or CRLF.";
  return start < 0 ? [] : [warning("Unsupported line endings", detail, { file, start, end: start + 1 })];
}

/**
 * Decodes UTF-8, and keeps a byte-order mark. Another encoding is an error that names it. Stray bytes that are only
 * in comments are a warning. With any diagnostic, the text is not exact and must not be written back.
 */
export function decodeSource(bytes: Uint8Array, filename: string): { file: SourceFile; diagnostics: Diagnostic[] } {
  const summary = "Invalid character encoding";
  const wide = wideEncodingOf(bytes);
  if (wide) {
    const file = { name: filename, text: "" };
    return {
      file,
      diagnostics: [error(summary, `This file is in ${wide}. Save it as UTF-8.`, { file, start: 0, end: 0 })],
    };
  }
  const decode = (fatal: boolean) => ({
    name: filename,
    text: new TextDecoder("utf-8", { fatal, ignoreBOM: true }).decode(bytes),
  });
  try {
    const file = decode(true);
    return { file, diagnostics: loneReturns(file) };
  } catch {
    const file = decode(false);
    const start = file.text.indexOf(REPLACEMENT);
    const detail = "These bytes are not UTF-8. The file may be in Latin-1 or Windows-1252: save it as UTF-8.";
    const report = isOnlyInComments(file) ? warning : error;
    return { file, diagnostics: [report(summary, detail, { file, start, end: start + 1 })] };
  }
}
