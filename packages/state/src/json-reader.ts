const QUOTE = 34;
const BACKSLASH = 92;
/** A position past the end of any string. */
const BEYOND = 2 ** 30 - 1;
const OPEN_STRING = "the text ends inside a string that starts";

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 13 || code === 9;

/**
 * Walks JSON text without building a tree of it. A large state is mostly attributes that only providers read, and
 * those stay text, with their numbers exact. Every method throws an `Error` on malformed input.
 */
export class JsonReader {
  /** The part of the text that is at hand. */
  #text: string;
  #at = 0;
  /** The line on which that part starts. */
  #line = 1;
  readonly #rest: Iterator<string> | undefined;

  /** The text may go on in `rest`, divided anywhere. */
  constructor(text: string, rest?: Iterator<string>) {
    this.#text = text;
    this.#rest = rest;
  }

  /** Calls `read` for each field of an object, which must consume the field's value. Null has no fields. */
  fields(read: (name: string) => void): void {
    this.#members("{", "}", () => {
      const name = this.string();
      this.#expect(":");
      read(name);
    });
  }

  /** Calls `read` for each item of an array, which must consume the item. Null has no items. */
  items(read: () => void): void {
    this.#members("[", "]", read);
  }

  string(): string {
    if (this.#peek() !== '"') this.fail("expected a string");
    let end = this.#endOfString(this.#at);
    while (end === BEYOND) end = this.#readOn() ? this.#endOfString(0) : this.fail(OPEN_STRING);
    const quoted = this.#text.slice(this.#at, end);
    this.#at = end;
    return this.#parse(quoted) as string;
  }

  /** A whole number from zero up. */
  count(): number {
    const value = this.value();
    return Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : this.fail("expected a count");
  }

  /** Any value, as `JSON.parse` gives it. */
  value(): unknown {
    return this.#parse(this.#compact());
  }

  /** Any value, as text without white space. */
  raw(): string {
    const text = this.#compact();
    this.#parse(text);
    return text;
  }

  /** Consumes a null, if that is next. */
  skipNull(): boolean {
    if (this.#peek() !== "n") return false;
    while (this.#at + 4 > this.#text.length) if (!this.#readOn()) return false;
    if (!this.#text.startsWith("null", this.#at)) return false;
    this.#at += 4;
    return true;
  }

  end(): void {
    if (this.#peek() !== undefined) this.fail("there is more text after the end");
  }

  fail(problem: string): never {
    throw new Error(`${problem} on line ${this.#currentLine()}`);
  }

  #currentLine(): number {
    let line = this.#line;
    for (let at = this.#text.indexOf("\n"); at >= 0 && at < this.#at; at = this.#text.indexOf("\n", at + 1)) line++;
    return line;
  }

  /** Drops what was consumed, and at least doubles what was not, so that a long value is scanned few times. */
  #readOn(): boolean {
    const unread = this.#text.slice(this.#at);
    const parts = [unread];
    for (let added = 0; this.#rest && added <= unread.length; ) {
      const { done, value } = this.#rest.next();
      if (done) break;
      parts.push(value);
      added += value.length;
    }
    if (parts.length === 1) return false;
    this.#line = this.#currentLine();
    this.#text = parts.join("");
    this.#at = 0;
    return true;
  }

  #members(open: string, close: string, read: () => void): void {
    if (this.skipNull()) return;
    this.#expect(open);
    if (this.#peek() !== close) {
      read();
      while (this.#peek() === ",") {
        this.#at++;
        read();
      }
    }
    this.#expect(close);
  }

  #peek(): string | undefined {
    do {
      const text = this.#text;
      for (; this.#at < text.length; this.#at++) if (!isSpace(text.charCodeAt(this.#at))) return text[this.#at];
    } while (this.#readOn());
    return undefined;
  }

  #expect(character: string): void {
    const found = this.#peek();
    if (found !== character) this.fail(found === undefined ? "the text ends too early" : `expected "${character}"`);
    this.#at++;
  }

  #parse(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      // JSON.parse quotes the text in its message, and the text may be secret.
      return this.fail("malformed JSON");
    }
  }

  /** `BEYOND` if the string does not end in the text at hand. */
  #endOfString(start: number): number {
    const text = this.#text;
    for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
      let escapes = 0;
      while (text.charCodeAt(quote - escapes - 1) === BACKSLASH) escapes++;
      if (escapes % 2 === 0) return quote + 1;
    }
    return BEYOND;
  }

  #compact(): string {
    this.#peek();
    const text = this.#text;
    const pieces: string[] = [];
    let start = this.#at;
    let at = start;
    for (let depth = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      const closes = code === 93 || code === 125;
      if (depth === 0 && (closes || code === 44 || isSpace(code))) break;
      if (code === QUOTE) at = this.#endOfString(at);
      else if (isSpace(code)) {
        // Two numbers with only space between them are malformed, and must not run together.
        const afterWord = isWordPart(text.charCodeAt(at - 1));
        pieces.push(text.slice(start, at));
        while (isSpace(text.charCodeAt(at))) at++;
        start = afterWord && isWordPart(text.charCodeAt(at)) ? at - 1 : at;
      } else {
        if (code === 91 || code === 123) depth++;
        else if (closes) depth--;
        at++;
      }
    }
    if (at >= text.length && this.#readOn()) return this.#compact();
    if (at === BEYOND) this.fail(OPEN_STRING);
    this.#at = at;
    pieces.push(text.slice(start, at));
    return pieces.join("");
  }
}

const isWordPart = (code: number): boolean =>
  (code >= 45 && code <= 57) || (code >= 97 && code <= 122) || code === 43 || code === 69;
