import type { Diagnostic, SourceFile } from "@terrace/diagnostics";

/**
 * Decodes UTF-8, and keeps a byte-order mark. It cannot fail, so `diagnostics` is empty: bytes that are not UTF-8 become
 * U+FFFD, which `parse` refuses outside comments and `format` refuses anywhere.
 */
export const decodeSource = (bytes: Uint8Array, filename: string): { file: SourceFile; diagnostics: Diagnostic[] } => ({
  file: { name: filename, text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) },
  diagnostics: [],
});
