import { encodeUtf8 } from "@terrace/values";
import { bcryptLibrary, legacyHashLibrary } from "#libraries";
import { problem } from "../error.ts";
import { fromBase64, fromHex, toHex, utf8Text } from "../formats/bytes.ts";
import { type Digest, digests } from "../formats/digests.ts";
import { decryptRsa } from "../formats/rsa.ts";
import { define, defineOnText, Plain } from "../plain.ts";

const { string } = Plain;

const hash = (digest: Digest) =>
  defineOnText(
    `Gives a string's ${digest.description}.`,
    (text, { host }) => host?.digestText?.(text, digest.algorithm, digest.notation) ?? digest.of(encodeUtf8(text)),
  );

export const md5 = hash(digests.md5);
export const sha1 = hash(digests.sha1);
export const sha256 = hash(digests.sha256);
export const sha512 = hash(digests.sha512);
export const base64sha256 = hash(digests.base64sha256);
export const base64sha512 = hash(digests.base64sha512);

export const bcrypt = define({
  summary: "Hashes a password with bcrypt and a random salt. The cost is 10 unless given.",
  params: [{ name: "str", type: string }],
  variadic: { name: "cost", type: Plain.integer },
  returns: string,
  impure: true,
  run(password, _, [cost = 10, extra]) {
    if (extra !== undefined) throw problem("too many arguments: this function takes 1 or 2", 2);
    if (cost > 31) throw problem("the cost must be at most 31", 1);
    if (encodeUtf8(password).length > 72) throw problem("bcrypt takes at most 72 bytes", 0);
    const { genSaltSync, hashSync } = bcryptLibrary();
    // Terraform takes a cost that is too low for the default, and writes version 2a.
    return hashSync(password, `$2a${genSaltSync(cost < 4 ? 10 : cost).slice("$2b".length)}`);
  },
});

export const rsadecrypt = define({
  summary: "Decrypts Base64 ciphertext with an RSA private key.",
  params: [
    { name: "ciphertext", type: string },
    { name: "privatekey", type: string },
  ],
  returns: string,
  run: (ciphertext, key) => utf8Text(decryptRsa(fromBase64(ciphertext, 0), key), "the decrypted data"),
});

const formatUuid = (bytes: Uint8Array) => toHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");

export const uuid = define({
  summary: "Gives a random UUID, a new one at each apply.",
  params: [],
  returns: string,
  impure: true,
  run() {
    // A browser has randomUUID only on secure pages.
    const hex = toHex(crypto.getRandomValues(new Uint8Array(16)));
    return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  },
});

// RFC 9562's namespaces differ in one digit.
const NAMESPACE_DIGITS = new Map([
  ["dns", 0],
  ["url", 1],
  ["oid", 2],
  ["x500", 4],
]);

function namespaceBytes(namespace: string): Uint8Array {
  const digit = NAMESPACE_DIGITS.get(namespace);
  if (digit !== undefined) return fromHex(`6ba7b81${digit}9dad11d180b400c04fd430c8`);
  const hex = namespace.replace(
    /^(?:urn:uuid:|\{(?=.{36}\}$))?(.{8})-(.{4})-(.{4})-(.{4})-(.{12})(?:(?<=^\{.*)\})?$/i,
    "$1$2$3$4$5",
  );
  if (!/^[0-9a-f]{32}$/i.test(hex))
    throw problem('the namespace must be "dns", "url", "oid", "x500" or a UUID', 0, namespace);
  return fromHex(hex);
}

export const uuidv5 = define({
  summary: "Gives the UUID that a name has in a namespace.",
  params: [
    { name: "namespace", type: string },
    { name: "name", type: string },
  ],
  returns: string,
  run(namespace, name) {
    const bytes = legacyHashLibrary().sha1.create().update(namespaceBytes(namespace)).update(encodeUtf8(name)).digest();
    bytes[6] = ((bytes[6] as number) & 0x0f) | 0x50;
    bytes[8] = ((bytes[8] as number) & 0x3f) | 0x80;
    return formatUuid(bytes);
  },
});
