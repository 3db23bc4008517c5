import { encodeUtf8 } from "../text/utf8.ts";

const NOT_ASCII = /[\u0080-\uffff]/;

/** Writes MessagePack items, each in its shortest form. */
export class MsgpackWriter {
  private buffer = new Uint8Array(512);
  private length = 0;

  finish(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  nil(): void {
    this.tagged(0xc0);
  }

  bool(truth: boolean): void {
    this.tagged(truth ? 0xc3 : 0xc2);
  }

  /** Takes any signed 64-bit integer. */
  integer(n: number | bigint): void {
    if (typeof n === "bigint" || n >= 2 ** 32 || n < -(2 ** 31))
      this.wide(n < 0 ? 0xd3 : 0xcf).setBigInt64(0, BigInt(n));
    else if (n >= -32 && n < 0x80) this.tagged(n & 0xff);
    else if (n > 0) this.sized(0xcc, n);
    else if (n >= -0x80) this.tagged(0xd0, n, 1);
    else if (n >= -0x8000) this.tagged(0xd1, n, 2);
    else this.tagged(0xd2, n, 4);
  }

  float(n: number): void {
    this.wide(0xcb).setFloat64(0, n);
  }

  string(text: string): void {
    // The encoder costs more to call than short text costs to copy.
    const bytes = text.length > 200 || NOT_ASCII.test(text) ? encodeUtf8(text) : undefined;
    const { length } = bytes ?? text;
    if (length < 32) this.tagged(0xa0 + length);
    else this.sized(0xd9, length);
    const start = this.reserve(length);
    if (bytes) this.buffer.set(bytes, start);
    else for (let i = 0; i < length; i++) this.buffer[start + i] = text.charCodeAt(i);
  }

  binary(bytes: Uint8Array): void {
    this.sized(0xc4, bytes.length);
    this.append(bytes);
  }

  arrayHeader(length: number): void {
    this.header(0x90, 0xdc, length);
  }

  mapHeader(size: number): void {
    this.header(0x80, 0xde, size);
  }

  extension(code: number, payload: Uint8Array): void {
    const fixed = [1, 2, 4, 8, 16].indexOf(payload.length);
    if (fixed >= 0) this.tagged(0xd4 + fixed);
    else this.sized(0xc7, payload.length);
    this.tagged(code);
    this.append(payload);
  }

  private header(shortTag: number, longTag: number, count: number): void {
    if (count < 16) this.tagged(shortTag + count);
    else if (count < 0x10000) this.tagged(longTag, count, 2);
    else this.tagged(longTag + 1, count, 4);
  }

  /** For the families whose three tags are followed by one, two and four bytes. */
  private sized(firstTag: number, n: number): void {
    const step = n < 0x100 ? 0 : n < 0x10000 ? 1 : 2;
    this.tagged(firstTag + step, n, 1 << step);
  }

  private tagged(tag: number, n = 0, width = 0): void {
    const start = this.reserve(1 + width);
    this.buffer[start] = tag;
    for (let i = 1; i <= width; i++) this.buffer[start + i] = n >> (8 * (width - i));
  }

  private wide(tag: number): DataView {
    this.tagged(tag);
    const start = this.reserve(8);
    return new DataView(this.buffer.buffer, start, 8);
  }

  private append(bytes: Uint8Array): void {
    const start = this.reserve(bytes.length);
    this.buffer.set(bytes, start);
  }

  private reserve(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      const larger = new Uint8Array(Math.max(this.length, 2 * this.buffer.length));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    return start;
  }
}
