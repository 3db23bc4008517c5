// Signs that a file was saved in a way that its text does not survive. They can be anywhere, also inside strings.
import { type Diagnostic, error, type Range, type SourceFile } from "@terrace/diagnostics";

const REPLACEMENT = "\ufffd";

/** The error for the first U+FFFD that is in none of the comments, which are in the order written. */
export function undecodedBytes(file: SourceFile, comments: readonly Range[]): Diagnostic | undefined {
  let start = file.text.indexOf(REPLACEMENT);
  for (const comment of comments) {
    if (start < comment.start) break;
    if (start < comment.end) start = file.text.indexOf(REPLACEMENT, comment.end);
  }
  const detail =
    "The bytes here are not UTF-8. The file may be in UTF-16, Latin-1 or Windows-1252: save it as UTF-8. For the character U+FFFD itself, write \\ufffd in a quoted string.";
  return start < 0 ? undefined : error("Invalid character encoding", detail, { file, start, end: start + 1 });
}

/** With no line feed to end it, a comment would silently take in the rest of the file. */
export function loneReturns(file: SourceFile): Diagnostic | undefined {
  const start = file.text.includes("\n") ? -1 : file.text.search(/\r[^\r]/);
  const detail = "Lines end with CR alone, so this file would be read as one line. Save it with LF or CRLF.";
  return start < 0 ? undefined : error("Unsupported line endings", detail, { file, start, end: start + 1 });
}
