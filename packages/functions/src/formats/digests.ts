import { legacyHashLibrary, sha2Library } from "#libraries";
import { toBase64, toHex } from "./bytes.ts";

const ALGORITHMS = {
  md5: { name: "MD5", hash: (bytes: Uint8Array): Uint8Array => legacyHashLibrary().md5(bytes) },
  sha1: { name: "SHA-1", hash: (bytes: Uint8Array): Uint8Array => legacyHashLibrary().sha1(bytes) },
  sha256: { name: "SHA-256", hash: (bytes: Uint8Array): Uint8Array => sha2Library().sha256(bytes) },
  sha512: { name: "SHA-512", hash: (bytes: Uint8Array): Uint8Array => sha2Library().sha512(bytes) },
};
const NOTATIONS = { hex: { name: "hexadecimal", write: toHex }, base64: { name: "Base64", write: toBase64 } };

export interface Digest {
  /** For summaries: "MD5 hash in hexadecimal". */
  readonly description: string;
  readonly algorithm: keyof typeof ALGORITHMS;
  readonly notation: keyof typeof NOTATIONS;
  /** Writes a hash that was worked out elsewhere. */
  write(hash: Uint8Array): string;
  of(bytes: Uint8Array): string;
}

function digest(algorithm: Digest["algorithm"], notation: Digest["notation"]): Digest {
  const { name, hash } = ALGORITHMS[algorithm];
  const { name: written, write } = NOTATIONS[notation];
  return { description: `${name} hash in ${written}`, algorithm, notation, write, of: (bytes) => write(hash(bytes)) };
}

export const digests = {
  md5: digest("md5", "hex"),
  sha1: digest("sha1", "hex"),
  sha256: digest("sha256", "hex"),
  sha512: digest("sha512", "hex"),
  base64sha256: digest("sha256", "base64"),
  base64sha512: digest("sha512", "base64"),
};
