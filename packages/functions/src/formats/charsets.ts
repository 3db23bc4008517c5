// Character encodings by their IANA names.
import { encodeUtf8 } from "@terrace/values";
import { problem } from "../error.ts";
import { memoized } from "../memo.ts";

interface Charset {
  /** Undefined if the encoding lacks one of the characters. */
  encode(text: string): Uint8Array | undefined;
  /** Gives U+FFFD for bytes that mean nothing. */
  decode(bytes: Uint8Array): string;
}

function decodeAs(label: string, bytes: Uint8Array): string {
  // Without `stream`, some versions of Node read windows-1252 as Latin-1.
  const decoder = new TextDecoder(label, { ignoreBOM: true });
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function encodeUtf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) view.setUint16(i * 2, text.charCodeAt(i), littleEndian);
  return new Uint8Array(view.buffer);
}

const utf16 = (order: "le" | "be"): Charset => ({
  encode: (text) => encodeUtf16(text, order === "le"),
  decode: (bytes) => decodeAs(`utf-16${order}`, bytes),
});

const markedUtf16: Charset = {
  encode: (text) => encodeUtf16(`\ufeff${text}`, false),
  decode: (bytes) =>
    decodeAs(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-16be", bytes).replace(/^\ufeff/, ""),
};

/** An encoding of one or two bytes for each character. The platform only decodes, so every code is tried once. */
function byInversion(decode: Charset["decode"], width: 1 | 2): Charset {
  let codes: Map<string, number[]> | undefined;
  const encode = (text: string) => {
    codes ??= invert(decode, width);
    const encoded = Array.from(text, (character) => codes?.get(character));
    return encoded.every((code) => code !== undefined) ? Uint8Array.from(encoded.flat()) : undefined;
  };
  return { encode, decode };
}

function invert(decode: Charset["decode"], width: 1 | 2): Map<string, number[]> {
  const codes = new Map<string, number[]>();
  for (let n = 0; n < 0x100 ** width; n = n === 0xff ? 0x8100 : n + 1) {
    const code = n < 0x100 ? [n] : [n >> 8, n & 0xff];
    const character = n < 0x80 ? String.fromCharCode(n) : decode(Uint8Array.from(code));
    if (character !== "\ufffd" && !codes.has(character)) codes.set(character, code);
  }
  return codes;
}

const codePointsBelow = (end: number) =>
  byInversion((bytes) => Array.from(bytes, (byte) => (byte < end ? String.fromCharCode(byte) : "\ufffd")).join(""), 1);

// The platform reads ISO-8859-9 and some other names as a Windows code page, so only these are left to it.
const SINGLE_BYTE = /^(?:iso-8859-(?:[2-8]|1[0345])|latin[2-46]|koi8-[ru]|ibm866|macintosh)$/;
const DOUBLE_BYTE = /^(?:shift_jis|ms_kanji|euc-jp|euc-kr|gbk|big5)$/;

const findCharset = memoized((name): Charset | null => {
  if (name === "utf-8" || name === "csutf8") return { encode: encodeUtf8, decode: (bytes) => decodeAs("utf-8", bytes) };
  if (name === "utf-16") return markedUtf16;
  if (name === "utf-16le" || name === "utf-16be") return utf16(name === "utf-16le" ? "le" : "be");
  if (/^(?:iso[-_]8859-1|latin1|l1|ibm819|cp819)$/.test(name)) return codePointsBelow(0x100);
  if (/^(?:us-ascii|us|iso646-us|ansi_x3\.4-1968)$/.test(name)) return codePointsBelow(0x80);
  // The platform fills the gaps in Windows code pages with control characters.
  if (/^windows-(?:874|125[0-8])$/.test(name))
    return byInversion((bytes) => decodeAs(name, bytes).replace(/[\x80-\x9f]/g, "\ufffd"), 1);
  if (!SINGLE_BYTE.test(name) && !DOUBLE_BYTE.test(name)) return null;
  return byInversion((bytes) => decodeAs(name, bytes), SINGLE_BYTE.test(name) ? 1 : 2);
});

export function charsetNamed(name: string, argument: number): Charset {
  const charset = findCharset(name.trim().toLowerCase());
  if (!charset) throw problem("this is not the IANA name of an encoding that Terrace supports", argument, name);
  return charset;
}
