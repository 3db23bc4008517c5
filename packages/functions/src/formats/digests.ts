import { legacyHashLibrary, sha2Library } from "#libraries";
import { toBase64, toHex } from "./bytes.ts";

const ALGORITHMS = {
  md5: { name: "MD5", hash: (bytes: Uint8Array): Uint8Array => legacyHashLibrary().md5(bytes) },
  sha1: { name: "SHA-1", hash: (bytes: Uint8Array): Uint8Array => legacyHashLibrary().sha1(bytes) },
  sha256: { name: "SHA-256", hash: (bytes: Uint8Array): Uint8Array => sha2Library().sha256(bytes) },
  sha512: { name: "SHA-512", hash: (bytes: Uint8Array): Uint8Array => sha2Library().sha512(bytes) },
};
const NOTATIONS = { hexadecimal: toHex, Base64: toBase64 };

export interface Digest {
  /** For summaries: "MD5 hash in hexadecimal". */
  readonly description: string;
  readonly algorithm: keyof typeof ALGORITHMS;
  /** Writes a hash that was worked out elsewhere. */
  write(hash: Uint8Array): string;
  of(bytes: Uint8Array): string;
}

function digest(algorithm: Digest["algorithm"], notation: keyof typeof NOTATIONS): Digest {
  const [{ name, hash }, write] = [ALGORITHMS[algorithm], NOTATIONS[notation]];
  return { description: `${name} hash in ${notation}`, algorithm, write, of: (bytes) => write(hash(bytes)) };
}

export const digests = {
  md5: digest("md5", "hexadecimal"),
  sha1: digest("sha1", "hexadecimal"),
  sha256: digest("sha256", "hexadecimal"),
  sha512: digest("sha512", "hexadecimal"),
  base64sha256: digest("sha256", "Base64"),
  base64sha512: digest("sha512", "Base64"),
};
