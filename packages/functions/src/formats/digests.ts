import { legacyHashLibrary, sha2Library } from "#libraries";
import { toBase64, toHex } from "./bytes.ts";

export interface Digest {
  /** For summaries: "MD5 hash in hexadecimal". */
  readonly description: string;
  of(bytes: Uint8Array): string;
}

const inHex = (name: string, hash: (bytes: Uint8Array) => Uint8Array): Digest => ({
  description: `${name} hash in hexadecimal`,
  of: (bytes) => toHex(hash(bytes)),
});
const inBase64 = (name: string, hash: (bytes: Uint8Array) => Uint8Array): Digest => ({
  description: `${name} hash in Base64`,
  of: (bytes) => toBase64(hash(bytes)),
});

export const digests = {
  md5: inHex("MD5", (bytes) => legacyHashLibrary().md5(bytes)),
  sha1: inHex("SHA-1", (bytes) => legacyHashLibrary().sha1(bytes)),
  sha256: inHex("SHA-256", (bytes) => sha2Library().sha256(bytes)),
  sha512: inHex("SHA-512", (bytes) => sha2Library().sha512(bytes)),
  base64sha256: inBase64("SHA-256", (bytes) => sha2Library().sha256(bytes)),
  base64sha512: inBase64("SHA-512", (bytes) => sha2Library().sha512(bytes)),
};
