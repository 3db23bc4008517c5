import { type Range, textOf } from "@terrace/diagnostics";
import type { ParsedFile } from "./parse.ts";

/** The text of a parsed file or of any node, byte for byte: with its comments, blanks and any broken parts. */
export const print = (node: ParsedFile | Range): string => ("start" in node ? textOf(node) : node.file.text);
