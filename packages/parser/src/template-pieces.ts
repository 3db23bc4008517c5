import { limits, type SourceFile } from "@terrace/diagnostics";
import { isWhitespace } from "./characters.ts";
import { SyntaxFailure, tooDeep } from "./failure.ts";
import type { Expression, Loop } from "./syntax.ts";
import { trimmed } from "./trimmed.ts";

/** A run of text that ends at a line's end or before, because `~` and indentation act on one line. */
export interface TextPiece {
  readonly kind: "text";
  readonly start: number;
  readonly end: number;
  value: string;
}

export type Piece =
  | TextPiece
  | ({ readonly start: number; readonly end: number } & (
      | { readonly kind: "value" | "if"; readonly expression: Expression }
      | { readonly kind: "for"; readonly loop: Loop }
      | { readonly kind: "else" | "endif" | "endfor" }
    ));

export function leadingWhitespace(text: string): number {
  let count = 0;
  while (count < text.length && isWhitespace(text.charCodeAt(count))) count++;
  return count;
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && isWhitespace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Removes the indentation that all lines share, for `<<-`. Blank lines neither count nor change. */
export function removeIndentation(pieces: readonly Piece[]): void {
  const lines: TextPiece[] = [];
  let shared = Number.POSITIVE_INFINITY;
  let startsLine = true;
  for (const piece of pieces) {
    const endsLine = piece.kind === "text" && piece.value.endsWith("\n");
    if (startsLine) {
      if (piece.kind !== "text") return;
      const indent = leadingWhitespace(piece.value);
      if (!endsLine || indent < piece.value.length) {
        lines.push(piece);
        shared = Math.min(shared, indent);
      }
    }
    startsLine = endsLine;
  }
  for (const line of lines) line.value = line.value.slice(shared);
}

/** Builds a template's tree: joins neighbouring texts, and matches directives with their ends. */
export function assemble(
  pieces: readonly Piece[],
  file: SourceFile,
  start: number,
  end: number,
  depth: number,
): Expression {
  const only = pieces.length === 1 ? pieces[0] : undefined;
  if (only?.kind === "value") return { kind: "interpolation", file, start, end, inner: only.expression };
  const rangeOf = (piece: Piece) => ({ file, start: piece.start, end: piece.end });
  let next = 0;

  function readParts(level: number): Expression[] {
    const parts: Expression[] = [];
    for (let piece = pieces[next]; piece; piece = pieces[next]) {
      if (piece.kind === "else" || piece.kind === "endif" || piece.kind === "endfor") break;
      next++;
      if (piece.kind === "text") parts.push(readText(piece));
      else if (piece.kind === "value") parts.push(piece.expression);
      else if (level >= limits.nesting) throw tooDeep(rangeOf(piece));
      else if (piece.kind === "for") {
        const body = readBranch(piece.end, level);
        parts.push({
          kind: "templateFor",
          file,
          start: piece.start,
          end: finish(piece, "endfor"),
          ...piece.loop,
          body,
        });
      } else if (piece.kind === "if") parts.push(readIf(piece, piece.expression, level));
    }
    return trimmed(parts);
  }

  function readText(first: TextPiece): Expression {
    let { value, end } = first;
    for (let piece = pieces[next]; piece?.kind === "text"; piece = pieces[++next]) {
      value += piece.value;
      end = piece.end;
    }
    return { kind: "literal", file, start: first.start, end, value };
  }

  function readBranch(start: number, level: number): Expression {
    const parts = readParts(level + 1);
    return { kind: "template", file, start, end: pieces[next]?.start ?? start, parts };
  }

  function readIf(opening: Piece, condition: Expression, level: number): Expression {
    const whenTrue = readBranch(opening.end, level);
    const divider = pieces[next];
    if (divider?.kind === "else") next++;
    const whenFalse = readBranch(divider?.kind === "else" ? divider.end : whenTrue.end, level);
    return {
      kind: "conditional",
      file,
      start: opening.start,
      end: finish(opening, "endif"),
      condition,
      whenTrue,
      whenFalse,
    };
  }

  function finish(opening: Piece, kind: "endif" | "endfor"): number {
    const closing = pieces[next++];
    if (closing?.kind === kind) return closing.end;
    const detail = `The ${opening.kind} directive needs its %{ ${kind} }.`;
    if (closing) throw new SyntaxFailure(`Unexpected ${closing.kind} directive`, detail, rangeOf(closing));
    throw new SyntaxFailure("Unexpected end of template", detail, { file, start: end - 1, end });
  }

  const parts = readParts(depth);
  const stray = pieces[next];
  if (stray)
    throw new SyntaxFailure(`Unexpected ${stray.kind} directive`, "No directive is open here.", rangeOf(stray));
  if (pieces.some((piece) => piece.kind !== "text")) return { kind: "template", file, start, end, parts };
  return { kind: "literal", file, start, end, value: parts[0]?.kind === "literal" ? parts[0].value : "" };
}
