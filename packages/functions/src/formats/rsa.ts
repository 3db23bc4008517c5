// RSA decryption with PKCS #1 v1.5 padding, which neither Web Crypto nor Node 20 offers.
import { problem } from "../error.ts";
import { fromBase64, fromHex, toHex } from "./bytes.ts";

interface PrivateKey {
  readonly modulus: bigint;
  readonly exponent: bigint;
}

const invalidKey = () => problem("this is not an unencrypted RSA private key in PEM form", 1);
const toInteger = (bytes: Uint8Array) => BigInt(`0x0${toHex(bytes)}`);

/** The contents of the DER elements that follow each other in `bytes`. */
function derElements(bytes: Uint8Array | undefined): Uint8Array[] {
  const elements = [];
  for (let at = 0; bytes && at < bytes.length; ) {
    const size = bytes[at + 1] ?? 0;
    const start = at + 2 + (size < 0x80 ? 0 : size - 0x80);
    const end = start + (size < 0x80 ? size : Number(toInteger(bytes.subarray(at + 2, start))));
    if (end > bytes.length) throw invalidKey();
    elements.push(bytes.subarray(start, end));
    at = end;
  }
  return elements;
}

/** The first fields of `bytes`, each of which follows its 32-bit length. */
function sshFields(bytes: Uint8Array | undefined): Uint8Array[] {
  const fields = [];
  for (let at = 0; bytes && at + 4 <= bytes.length; ) {
    const end = at + 4 + Number(toInteger(bytes.subarray(at, at + 4)));
    fields.push(bytes.subarray(at + 4, end));
    at = end;
  }
  return fields;
}

function keyOf(modulus: Uint8Array | undefined, exponent: Uint8Array | undefined): PrivateKey {
  if (!modulus || !exponent || toInteger(modulus) === 0n) throw invalidKey();
  return { modulus: toInteger(modulus), exponent: toInteger(exponent) };
}

function readPkcs1(der: Uint8Array | undefined): PrivateKey {
  const [, modulus, , exponent] = derElements(derElements(der)[0]);
  return keyOf(modulus, exponent);
}

// The magic text, the cipher "none", the key derivation "none" with no options, and a count of one key.
const PLAIN_OPENSSH_HEADER = "openssh-key-v1\0\0\0\0\x04none\0\0\0\x04none\0\0\0\0\0\0\0\x01";

function readOpenSsh(bytes: Uint8Array): PrivateKey {
  if (String.fromCharCode(...bytes.subarray(0, PLAIN_OPENSSH_HEADER.length)) !== PLAIN_OPENSSH_HEADER)
    throw invalidKey();
  const [, secret] = sshFields(bytes.subarray(PLAIN_OPENSSH_HEADER.length));
  const [algorithm, modulus, , exponent] = sshFields(secret?.subarray(8));
  if (!algorithm || String.fromCharCode(...algorithm.subarray(0, 8)) !== "ssh-rsa") throw invalidKey();
  return keyOf(modulus, exponent);
}

function readKey(pem: string): PrivateKey {
  const [, kind, body] = /-----BEGIN (RSA |OPENSSH |)PRIVATE KEY-----([\w\s+/=]*)-----END /.exec(pem) ?? [];
  if (body === undefined) throw invalidKey();
  const bytes = fromBase64(body.replace(/\s/g, ""), 1);
  if (kind === "OPENSSH ") return readOpenSsh(bytes);
  return readPkcs1(kind === "RSA " ? bytes : derElements(derElements(bytes)[0])[2]);
}

export function decryptRsa(ciphertext: Uint8Array, pem: string): Uint8Array {
  const { modulus, exponent } = readKey(pem);
  const failure = () => problem("the ciphertext cannot be decrypted with this key");
  const base = toInteger(ciphertext);
  if (base >= modulus) throw failure();
  let power = 1n;
  for (const bit of exponent.toString(2)) power = (((power * power) % modulus) * (bit === "1" ? base : 1n)) % modulus;
  const block = fromHex(power.toString(16).padStart(2 * Math.ceil(modulus.toString(16).length / 2), "0"));
  const paddingEnd = block.indexOf(0, 2);
  if (block[0] !== 0 || block[1] !== 2 || paddingEnd < 10) throw failure();
  return block.subarray(paddingEnd + 1);
}
