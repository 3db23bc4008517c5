import { type Diagnostic, lineRange, positionAt, type Range, type SourceFile } from "@terrace/diagnostics";
import { quietRange, withCause } from "@terrace/diagnostics/internal";
import { backendBlocksIn, withoutQuotedSettings } from "./backend-secrets.ts";

/** Gives the parts of a file that may hold a secret. */
export type FindSecrets = (file: SourceFile) => readonly Range[];

export const wholeOf = (file: SourceFile): Range => ({ file, start: 0, end: file.text.length });

/** A blank for each size of character in UTF-8. */
const BLANKS = [" ", "\u00a0", "\u2003", "\u{1f512}"];

/** Line ends stay, and so does what takes no column of its own. Every position in the file is then as it was. */
const blanked = (text: string): string =>
  text.replace(/(?!\u200d|\ufeff)[^\r\n\p{M}]/gu, (character) => BLANKS[Buffer.byteLength(character) - 1] as string);

function withoutParts(file: SourceFile, parts: readonly Range[]): SourceFile {
  if (parts.length === 0) return file;
  let text = "";
  for (const { start, end } of parts.toSorted((a, b) => a.start - b.start)) {
    if (end <= text.length) continue;
    const from = Math.max(start, text.length);
    text += file.text.slice(text.length, from) + blanked(file.text.slice(from, end));
  }
  return { name: file.name, text: text + file.text.slice(text.length) };
}

/** Whether any part is on one of the lines that a snippet of `range` would show. */
function sharesLine({ file, start, end }: Range, parts: readonly Range[]): boolean {
  if (parts.length === 0) return false;
  const lineAt = (offset: number): Range => lineRange(file, positionAt(file, offset).line);
  const [first, last] = [lineAt(start), lineAt(Math.max(start, end - 1))];
  return parts.some((part) => part.start <= last.end && part.end >= first.start);
}

interface Screened {
  readonly file: SourceFile;
  readonly settings: readonly Range[];
  readonly values: readonly Range[];
}

/**
 * Keeps secrets out of diagnostics. A range leads to its whole file, so hiding a snippet is not enough: a program that shows the
 * lines around one block would show the password in another. Each range is therefore moved to a copy of its file in which
 * the secrets are blank, and a diagnostic on their lines is marked, so that it is drawn without a snippet.
 */
export class Secrets {
  readonly #findValues: FindSecrets[] = [];
  readonly #settingsFiles = new Set<string>();

  /** For variables' values. It is asked at each use, as what is secret is known only once the configuration has loaded. */
  addValues(find: FindSecrets): void {
    this.#findValues.push(find);
  }

  /** All of this file is a backend's settings. Backend blocks are found without this. */
  addSettingsFile(name: string): void {
    this.#settingsFiles.add(name);
  }

  conceal(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const screen = this.#screen();
    const concealOne = (diagnostic: Diagnostic): Diagnostic => {
      const { range } = diagnostic;
      if (!range) return diagnostic;
      const { file, settings, values } = screen(range.file);
      if (file === range.file) return diagnostic;
      const moved = quietRange({ file, start: range.start, end: range.end });
      const showsSettings = sharesLine(range, settings);
      if (!showsSettings && !sharesLine(range, values)) return { ...diagnostic, range: moved };
      const wording = showsSettings ? withoutQuotedSettings(diagnostic, range) : diagnostic;
      return { ...wording, range: moved, values: undefined, concealed: true };
    };
    return diagnostics.map((one) =>
      one.cause === undefined ? concealOne(one) : withCause(concealOne(one), one.cause),
    );
  }

  /** Gives a function that moves a range to the copy of its file. */
  rangeMover(): (range: Range) => Range {
    const screen = this.#screen();
    return ({ file, start, end }) => quietRange({ file: screen(file).file, start, end });
  }

  #screen(): (file: SourceFile) => Screened {
    const screened = new Map<SourceFile, Screened>();
    return (file) => {
      let found = screened.get(file);
      if (found) return found;
      const settings = this.#settingsFiles.has(file.name) ? [wholeOf(file)] : backendBlocksIn(file);
      const values = this.#findValues.flatMap((find) => find(file));
      found = { file: withoutParts(file, [...settings, ...values]), settings, values };
      screened.set(file, found);
      return found;
    };
  }
}
