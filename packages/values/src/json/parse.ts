import { limits } from "@terrace/diagnostics";
import { limitError, ValueError } from "../error.ts";
import { type Json, JsonNumber } from "./json.ts";

// A type's JSON takes two levels for each of its own, and documents wrap it further.
const MAX_DEPTH = 2 * limits.nesting + 50;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

type RepeatHandler = (earlier: Json, later: Json) => void;

/**
 * Reads JSON without losing digits or the order of keys. Throws `ValueError` with the line and column at fault.
 * Of a repeated key the last value wins, unless `onRepeat` throws.
 */
export function parseJson(text: string, onRepeat?: RepeatHandler): Json {
  return new JsonReader(text, onRepeat).document();
}

class JsonReader {
  private readonly text: string;
  private readonly onRepeat: RepeatHandler | undefined;
  private at = 0;

  constructor(text: string, onRepeat: RepeatHandler | undefined) {
    this.text = text;
    this.onRepeat = onRepeat;
  }

  document(): Json {
    const json = this.value(0);
    if (this.peek() !== "") throw this.expected("the end of the text");
    return json;
  }

  /** The next character that is not white space. */
  private peek(): string {
    const { text } = this;
    let { at } = this;
    for (; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit !== 0x20 && unit !== 0x0a && unit !== 0x0d && unit !== 0x09) break;
    }
    this.at = at;
    return text.charAt(at);
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private value(depth: number): Json {
    if (depth > MAX_DEPTH) throw limitError("nesting");
    switch (this.peek()) {
      case '"':
        return this.string();
      case "{":
        return this.object(depth + 1);
      case "[":
        return this.array(depth + 1);
      case "t":
        return this.word("true", true);
      case "f":
        return this.word("false", false);
      case "n":
        return this.word("null", null);
      default:
        return this.number();
    }
  }

  private word(word: string, json: Json): Json {
    if (!this.text.startsWith(word, this.at)) throw this.expected("a value");
    this.at += word.length;
    return json;
  }

  private number(): Json {
    const start = this.at;
    NUMBER.lastIndex = start;
    if (!NUMBER.test(this.text)) throw this.expected("a value");
    this.at = NUMBER.lastIndex;
    return new JsonNumber(this.text.slice(start, this.at));
  }

  private string(): string {
    const { text, at: start } = this;
    let escaped = false;
    let end = start + 1;
    for (let unit = text.charCodeAt(end); unit !== QUOTE; unit = text.charCodeAt(++end)) {
      if (unit === BACKSLASH) {
        escaped = true;
        end++;
      } else if (!(unit >= 0x20)) {
        this.at = Math.min(end, text.length);
        throw this.expected("a closing quote");
      }
    }
    const content = escaped ? this.unescape(text.slice(start, end + 1)) : text.slice(start + 1, end);
    this.at = end + 1;
    return content;
  }

  private unescape(quoted: string): string {
    try {
      return JSON.parse(quoted) as string;
    } catch {
      throw this.expected("a string with valid escapes");
    }
  }

  private array(depth: number): Json {
    const items: Json[] = [];
    this.at++;
    if (this.take("]")) return items;
    do items.push(this.value(depth));
    while (this.take(","));
    if (!this.take("]")) throw this.expected('"," or "]"');
    return items;
  }

  private object(depth: number): Json {
    const entries = new Map<string, Json>();
    this.at++;
    if (this.take("}")) return entries;
    do {
      if (this.peek() !== '"') throw this.expected("a quoted key");
      const key = this.string();
      if (!this.take(":")) throw this.expected('":"');
      const json = this.value(depth);
      if (this.onRepeat && entries.has(key)) this.onRepeat(entries.get(key) as Json, json);
      entries.set(key, json);
    } while (this.take(","));
    if (!this.take("}")) throw this.expected('"," or "}"');
    return entries;
  }

  private expected(what: string): ValueError {
    const lines = this.text.slice(0, this.at).split("\n");
    const place = `line ${lines.length}, column ${(lines.at(-1) ?? "").length + 1}`;
    return new ValueError(`invalid JSON at ${place}: expected ${what}`);
  }
}
