// All that a workspace answers is plain data, which survives `structuredClone` and JSON, and holds no sensitive value.

/** A part of a text, in the offsets that `slice` takes. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A part of a file. */
export interface Place extends Span {
  readonly path: string;
}

/** An error or a warning. One about a whole configuration has no place. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail: string;
  readonly place?: Place | undefined;
}

/** A piece of an explanation. Neither kind is markup: `code` is in the language, and `prose` is plain text. */
export interface Part {
  readonly kind: "code" | "prose";
  readonly text: string;
}

/** What there is to say about a part of a file. */
export interface Hover extends Span {
  readonly parts: readonly Part[];
}

/** One thing that could be written. */
export interface Completion {
  readonly label: string;
  readonly kind: "block" | "argument" | "attribute" | "function" | "variable" | "module" | "type" | "keyword";
  /** One line, such as a type or a signature. */
  readonly detail?: string | undefined;
  /** Plain text. */
  readonly documentation?: string | undefined;
  /** What to write. */
  readonly text: string;
  /** A fuller form of `text`, with `${1:name}` for a field, `${0}` for the last stop, and a tab for each indent. */
  readonly snippet?: string | undefined;
  readonly deprecated?: boolean | undefined;
}

/** What could stand in place of a span, best first. They are not filtered by what is already typed there. */
export interface Completions extends Span {
  readonly items: readonly Completion[];
}

/** The function that is being called. */
export interface Signature {
  readonly label: string;
  readonly documentation: string;
  /** Each one's part of the label. */
  readonly parameters: readonly Span[];
  /** The index of the parameter that is being written. Past the last one, there are too many arguments. */
  readonly active: number;
}

/** A block or a named value of a file. */
export interface Outline extends Span {
  readonly name: string;
  /** The block's type, or "local" or "argument". */
  readonly kind: string;
  readonly nameSpan: Span;
  readonly children: readonly Outline[];
}

/** Something that a module declares, by its address there. `kind` is as in an `Outline`. */
export interface Declared extends Place {
  readonly name: string;
  readonly kind: string;
}

/** One line to draw at an offset. */
export interface InlayHint {
  readonly offset: number;
  readonly label: string;
}

/** Text to put in a place. The edits of one result do not overlap, and their offsets are all those from before. */
export interface Edit extends Place {
  readonly text: string;
}

/** The edits that rename something, or why that cannot be done. */
export type Renaming = { readonly edits: readonly Edit[] } | { readonly refusal: string };

/** The variable files of a root module that are not read unasked. Their paths are relative to `root`, as for `-var-file`. */
export interface VariableFiles {
  readonly root: string;
  readonly available: readonly string[];
  readonly chosen?: string | undefined;
}
