const QUOTE = 34;
const BACKSLASH = 92;

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 13 || code === 9;

/**
 * Walks JSON text without building a tree of it. A large state is mostly attributes that only providers read, and
 * those stay text, with their numbers exact. Every method throws an `Error` on malformed input.
 */
export class JsonReader {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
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
    const start = this.#at;
    this.#at = this.#endOfString(start);
    return this.#parse(this.#text.slice(start, this.#at)) as string;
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
    if (this.#peek() !== "n" || !this.#text.startsWith("null", this.#at)) return false;
    this.#at += 4;
    return true;
  }

  end(): void {
    if (this.#peek() !== undefined) this.fail("there is more text after the end");
  }

  fail(problem: string): never {
    let line = 1;
    for (let at = this.#text.indexOf("\n"); at >= 0 && at < this.#at; at = this.#text.indexOf("\n", at + 1)) line++;
    throw new Error(`${problem} on line ${line}`);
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
    while (isSpace(this.#text.charCodeAt(this.#at))) this.#at++;
    return this.#text[this.#at];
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

  #endOfString(start: number): number {
    const text = this.#text;
    for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
      let escapes = 0;
      while (text.charCodeAt(quote - escapes - 1) === BACKSLASH) escapes++;
      if (escapes % 2 === 0) return quote + 1;
    }
    return this.fail("the text ends inside a string that starts");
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
    this.#at = at;
    pieces.push(text.slice(start, at));
    return pieces.join("");
  }
}

const isWordPart = (code: number): boolean =>
  (code >= 45 && code <= 57) || (code >= 97 && code <= 122) || code === 43 || code === 69;
