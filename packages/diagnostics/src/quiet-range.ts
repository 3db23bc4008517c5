import { type Position, positionAt, type Range, type SourceFile } from "./source.ts";

/** A range without its file's text, as Terraform's JSON has it. */
export interface PlainRange {
  readonly filename: string;
  readonly start: Position;
  readonly end: Position;
}

/** The plain form of a range or of a syntax node's place. */
export const plainRange = ({ file, start, end }: Range): PlainRange => ({
  filename: file.name,
  start: positionAt(file, start),
  end: positionAt(file, end),
});

// Worked out on demand, since `try` makes and drops errors as a matter of course.
const LINE = {
  enumerable: true,
  get(this: Range): number {
    return positionAt(this.file, this.start).line;
  },
};

/**
 * A file holds secrets that have nothing to do with a message about it. So this range gives its `file` to whoever asks,
 * but not to what copies or prints properties: JSON and logs get its plain form, and a clone its name, offsets and line.
 */
class QuietRange implements Range {
  readonly #file: SourceFile;
  readonly filename: string;
  readonly start: number;
  readonly end: number;

  constructor({ file, start, end }: Range) {
    this.#file = file;
    this.filename = file.name;
    this.start = start;
    this.end = end;
    Object.defineProperty(this, "line", LINE);
  }

  get file(): SourceFile {
    return this.#file;
  }

  toJSON(): PlainRange {
    return plainRange(this);
  }

  [Symbol.for("nodejs.util.inspect.custom")](): PlainRange {
    return plainRange(this);
  }
}

/** The range to put in a diagnostic: the same place, but no log, JSON or clone of it holds the file's text. */
export const quietRange = (range: Range): Range => new QuietRange(range);
