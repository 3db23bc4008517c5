import { ValueError } from "../error.ts";
import type { ExactNumber } from "../numbers/exact-number.ts";
import { Numbers } from "../numbers/numbers.ts";
import { decodeUtf8 } from "../text/utf8.ts";

const unexpected = (what: string) => new ValueError(`invalid MessagePack: expected ${what}`);

/** Reads MessagePack items. Each method throws `ValueError` if the next item is of another sort. */
export class MsgpackReader {
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  end(): void {
    if (this.at < this.bytes.length) throw unexpected("the end of the data");
  }

  /** Consumes the next item only if it is nil. */
  takeNil(): boolean {
    if (this.bytes[this.at] !== 0xc0) return false;
    this.at++;
    return true;
  }

  /** Consumes the next item only if it is an extension. */
  takeExtension(): { code: number; payload: Uint8Array } | undefined {
    const tag = this.bytes[this.at] ?? 0;
    const isFixed = tag >= 0xd4 && tag <= 0xd8;
    if (!isFixed && (tag < 0xc7 || tag > 0xc9)) return undefined;
    this.at++;
    const length = isFixed ? 1 << (tag - 0xd4) : this.unsigned(1 << (tag - 0xc7));
    return { code: this.unsigned(1), payload: this.slice(length) };
  }

  bool(): boolean {
    const tag = this.unsigned(1);
    if (tag !== 0xc2 && tag !== 0xc3) throw unexpected("a bool");
    return tag === 0xc3;
  }

  /** An integer, a float, or a decimal in a string. */
  number(): ExactNumber {
    const tag = this.unsigned(1);
    if (tag < 0x80 || tag >= 0xe0) return Numbers.from(tag < 0x80 ? tag : tag - 0x100);
    if (tag >= 0xcc && tag <= 0xce) return Numbers.from(this.unsigned(1 << (tag - 0xcc)));
    if (tag >= 0xd0 && tag <= 0xd2) {
      const width = 1 << (tag - 0xd0);
      return Numbers.from((this.unsigned(width) << (32 - 8 * width)) >> (32 - 8 * width));
    }
    if (tag === 0xcf) return Numbers.from(this.view(8).getBigUint64(0));
    if (tag === 0xd3) return Numbers.from(this.view(8).getBigInt64(0));
    if (tag === 0xca) return Numbers.fromFloat(this.view(4).getFloat32(0));
    if (tag === 0xcb) return Numbers.fromFloat(this.view(8).getFloat64(0));
    const number = Numbers.parse(this.text(this.textLength(tag, "a number")));
    if (number === undefined) throw unexpected("a number");
    return number;
  }

  /** A string, or binary data that holds text. */
  string(): string {
    return this.text(this.textLength(this.unsigned(1), "a string"));
  }

  /** Consumes the next item only if it is this short ASCII string, which saves decoding a key that is expected. */
  takeKey(key: string): boolean {
    const { bytes, at } = this;
    if (key.length >= 32 || bytes[at] !== 0xa0 + key.length) return false;
    for (let i = 0; i < key.length; i++) {
      const unit = key.charCodeAt(i);
      if (unit >= 0x80 || bytes[at + 1 + i] !== unit) return false;
    }
    this.at += 1 + key.length;
    return true;
  }

  arrayHeader(): number {
    return this.header(0x90, 0xdc, "an array");
  }

  mapHeader(): number {
    return this.header(0x80, 0xde, "a map");
  }

  private header(shortTag: number, longTag: number, what: string): number {
    const tag = this.unsigned(1);
    if (tag >= shortTag && tag < shortTag + 16) return tag - shortTag;
    if (tag !== longTag && tag !== longTag + 1) throw unexpected(what);
    return this.unsigned(tag === longTag ? 2 : 4);
  }

  private textLength(tag: number, what: string): number {
    if (tag >= 0xa0 && tag < 0xc0) return tag - 0xa0;
    if (tag >= 0xd9 && tag <= 0xdb) return this.unsigned(1 << (tag - 0xd9));
    if (tag >= 0xc4 && tag <= 0xc6) return this.unsigned(1 << (tag - 0xc4));
    throw unexpected(what);
  }

  private text(length: number): string {
    const text = decodeUtf8(this.slice(length));
    if (text === undefined) throw unexpected("text in UTF-8");
    return text;
  }

  private unsigned(width: number): number {
    let n = 0;
    for (let i = this.advance(width); i < this.at; i++) n = n * 0x100 + (this.bytes[i] as number);
    return n;
  }

  private view(width: number): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + this.advance(width), width);
  }

  private slice(length: number): Uint8Array {
    return this.bytes.subarray(this.advance(length), this.at);
  }

  private advance(count: number): number {
    if (this.at + count > this.bytes.length) throw unexpected("more data");
    this.at += count;
    return this.at - count;
  }
}
