import { decodeUtf8 } from "@terrace/values";
import { checkStringLength } from "../arguments.ts";
import { problem } from "../error.ts";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const PADDING = 0x3d;

export function toBase64(bytes: Uint8Array): string {
  const length = Math.ceil(bytes.length / 3) * 4;
  checkStringLength(length);
  const letters = new Uint8Array(length);
  for (let from = 0, to = 0; from < bytes.length; from += 3) {
    const bits = ((bytes[from] ?? 0) << 16) | ((bytes[from + 1] ?? 0) << 8) | (bytes[from + 2] ?? 0);
    for (let shift = 18; shift >= 0; shift -= 6) letters[to++] = ALPHABET.charCodeAt((bits >> shift) & 63);
  }
  return decodeUtf8(letters.fill(PADDING, Math.ceil((bytes.length * 4) / 3))) as string;
}

/** Padding is required, and line breaks are skipped. `argument` is the text's place in the call. */
export function fromBase64(text: string, argument: number): Uint8Array {
  const padded = text.replace(/[\r\n]/g, "");
  const letters = padded.slice(0, padded.length - (padded.endsWith("==") ? 2 : padded.endsWith("=") ? 1 : 0));
  if (padded.length % 4 !== 0 || /[^A-Za-z0-9+/]/.test(letters)) throw problem("this is not valid Base64", argument);
  const bytes = new Uint8Array(Math.floor((letters.length * 3) / 4));
  for (let from = 0, to = 0, bits = 0; from < letters.length; from++) {
    bits = (bits << 6) | ALPHABET.indexOf(letters.charAt(from));
    if (from % 4 !== 0) bytes[to++] = bits >> (6 - 2 * (from % 4));
  }
  return bytes;
}

export function toHex(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes) text += (byte < 16 ? "0" : "") + byte.toString(16);
  return text;
}

export function fromHex(text: string): Uint8Array {
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The result of a function as text. `what` names the bytes in the error. */
export function utf8Text(bytes: Uint8Array, what: string): string {
  checkStringLength(bytes.length / 3);
  const text = decodeUtf8(bytes);
  if (text === undefined) throw problem(`${what} is not valid UTF-8`);
  return text;
}
