import { type Diagnostic, limits, type SourceFile } from "@terrace/diagnostics";
import { BACKSLASH, BYTE_ORDER_MARK, LINE_FEED, QUOTE, RETURN, SPACE, TAB } from "./characters.ts";
import { diagnosticOf, SyntaxFailure, tooDeep } from "./failure.ts";
import type { Expression, JsonBody, ObjectItem } from "./syntax.ts";

const NUMBER = /-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?(?![\d.eE])/y;
const KEYWORDS = [true, false, null] as const;

/** Reads a JSON file. After an error, the tree holds all that came before it. */
export function parseJson(file: SourceFile): { body: JsonBody; diagnostics: Diagnostic[] } {
  const reader = new JsonReader(file);
  const value = reader.readRoot();
  const body: JsonBody = { kind: "json", file, start: value.start, end: value.end, value };
  return { body, diagnostics: reader.problem ? [reader.problem] : [] };
}

class JsonReader {
  problem: Diagnostic | undefined;
  private readonly file: SourceFile;
  private readonly text: string;
  private at: number;

  constructor(file: SourceFile) {
    this.file = file;
    this.text = file.text;
    this.at = this.text.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
  }

  readRoot(): Expression {
    const first = this.peek();
    if (first !== "{" && first !== "[") {
      this.problem = this.failure(
        "Root value must be object",
        "A JSON configuration file holds one object: { … }.",
      ).diagnostic;
      return { kind: "invalid", file: this.file, start: 0, end: this.text.length };
    }
    const value = this.readValue(0);
    if (!this.problem && this.peek() !== "") {
      this.problem = this.failure("Extraneous data after value", "Nothing may follow the file's one value.").diagnostic;
    }
    return value;
  }

  private peek(): string {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code !== SPACE && code !== LINE_FEED && code !== TAB && code !== RETURN) break;
    }
    return this.text.charAt(this.at);
  }

  private failure(summary: string, detail: string, start = this.at): SyntaxFailure {
    return new SyntaxFailure(summary, detail, { file: this.file, start, end: Math.min(start + 1, this.text.length) });
  }

  private readValue(depth: number): Expression {
    const first = this.peek();
    const { file, text, at: start } = this;
    if (first === '"') return this.readString();
    if (first === "{" || first === "[") {
      if (depth >= limits.nesting) throw tooDeep({ file, start, end: start + 1 });
      if (first === "[") {
        const items = this.readItems("]", () => this.readValue(depth + 1));
        return { kind: "tuple", file, start, end: this.at, items };
      }
      const items = this.readItems("}", () => this.readProperty(depth + 1));
      return { kind: "object", file, start, end: this.at, items };
    }
    NUMBER.lastIndex = start;
    if (NUMBER.test(text)) {
      this.at = NUMBER.lastIndex;
      return { kind: "number", file, start, end: this.at, text: text.slice(start, this.at) };
    }
    const value = KEYWORDS.find((keyword) => text.startsWith(String(keyword), start));
    if (value === undefined) {
      throw this.failure("Invalid JSON value", "An object, array, string, number, true, false or null is needed here.");
    }
    this.at += String(value).length;
    return { kind: "literal", file, start, end: this.at, value };
  }

  private readItems<Item>(closing: "]" | "}", readItem: () => Item): Item[] {
    const what = closing === "]" ? "array" : "object";
    const opening = this.at++;
    const items: Item[] = [];
    try {
      while (this.peek() !== closing) {
        if (this.peek() === "") throw this.failure(`Unclosed ${what}`, "The file ends before this is closed.", opening);
        if (items.length > 0) {
          if (this.peek() !== ",") throw this.failure("Missing comma", `A "," or "${closing}" is needed here.`);
          const comma = this.at++;
          if (this.peek() === closing) {
            throw this.failure(`Trailing comma in ${what}`, "JSON allows no comma after the last item.", comma);
          }
        }
        items.push(readItem());
        if (this.problem) return items;
      }
      this.at++;
    } catch (thrown) {
      this.problem = diagnosticOf(thrown);
    }
    return items;
  }

  private readProperty(depth: number): ObjectItem {
    if (this.peek() !== '"')
      throw this.failure("Invalid object property name", "A name in double quotes is needed here.");
    const key = this.readString();
    if (this.peek() !== ":") throw this.failure("Missing property value colon", 'A ":" must follow the name.');
    this.at++;
    return { key, value: this.readValue(depth) };
  }

  private readString(): Expression {
    const { file, text, at: start } = this;
    let hasEscapes = false;
    let at = start + 1;
    for (let code = text.charCodeAt(at); code !== QUOTE; code = text.charCodeAt(++at)) {
      if (!(code >= SPACE)) {
        throw this.failure(
          "Invalid JSON string",
          "This string is not closed on its line, or holds a control character.",
        );
      }
      if (code !== BACKSLASH) continue;
      hasEscapes = true;
      at++;
    }
    const end = at + 1;
    const value = hasEscapes ? this.unescape(text.slice(start, end)) : text.slice(start + 1, at);
    this.at = end;
    return { kind: "jsonString", file, start, end, value };
  }

  private unescape(quoted: string): string {
    try {
      // Half of a surrogate pair has no UTF-8 form, so it could not be sent to a provider or stored.
      return (JSON.parse(quoted) as string).replace(/\p{Surrogate}/gu, "\ufffd");
    } catch {
      throw this.failure("Invalid JSON string", "This string has an escape that JSON does not have.");
    }
  }
}
