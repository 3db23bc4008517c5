import { createPrivateKey, type KeyObject } from "node:crypto";
import ssh2, { type ParsedKey, type ServerHostKeyAlgorithm } from "ssh2";
import { failure } from "./failure.ts";

const PRIVATE_KEY = /-----BEGIN ([A-Z ]*)PRIVATE KEY-----[\s\S]*?-----END \1PRIVATE KEY-----/;

/** The first key in a text, if it has one. */
export function keyIn(text: string | Buffer): ParsedKey | undefined {
  const parsed: ParsedKey | ParsedKey[] | Error = ssh2.utils.parseKey(text);
  return parsed instanceof Error ? undefined : [parsed].flat()[0];
}

function sized(...parts: (Buffer | string)[]): Buffer {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const size = Buffer.alloc(4);
  size.writeUInt32BE(bytes.length);
  return Buffer.concat([size, bytes]);
}

/** OpenSSH's own container, without a cipher: the only form in which ssh2 takes an Ed25519 key, and one that Node cannot write. */
function inOpenSshForm(key: KeyObject): string {
  const { d = "", x = "" } = key.export({ format: "jwk" });
  const [seed, point] = [Buffer.from(d, "base64url"), Buffer.from(x, "base64url")];
  const publicKey = Buffer.concat([sized("ssh-ed25519"), sized(point)]);
  const [checkNumbers, comment, padding, count] = [
    Buffer.alloc(8),
    sized(),
    Buffer.of(1, 2, 3, 4, 5),
    Buffer.of(0, 0, 0, 1),
  ];
  const secret = sized(checkNumbers, publicKey, sized(seed, point), comment, padding);
  const header = [Buffer.from("openssh-key-v1\0"), sized("none"), sized("none"), sized()];
  const body = Buffer.concat([...header, count, sized(publicKey), secret]).toString("base64");
  return `-----BEGIN OPENSSH PRIVATE KEY-----\n${body}\n-----END OPENSSH PRIVATE KEY-----`;
}

function fromPkcs8(pem: string): string {
  const key = createPrivateKey(pem);
  if (key.asymmetricKeyType === "ed25519") return inOpenSshForm(key);
  return key.export({ format: "pem", type: key.asymmetricKeyType === "ec" ? "sec1" : "pkcs1" }).toString();
}

/**
 * Reads a key in OpenSSH, PKCS #1, SEC 1 or PKCS #8 form, also if it is indented or has text around it. Throws, without
 * quoting the key, if it is of no use. `name` is the argument that held it.
 */
export function readPrivateKey(text: string, name: string): ParsedKey {
  const [block, kind] = PRIVATE_KEY.exec(text) ?? [];
  if (!block)
    throw failure(
      `The ${name} holds no private key. Give the key itself, as file() does, not its path or its public half.`,
    );
  const pem = block.replace(/^[ \t]+|[ \t\r]+$/gm, "");
  let problem = "";
  try {
    const parsed = ssh2.utils.parseKey(kind === "" ? fromPkcs8(pem) : pem);
    if (!(parsed instanceof Error)) return [parsed].flat()[0] as ParsedKey;
    problem = parsed.message;
  } catch {
    // The library's words may quote the key.
  }
  if (kind === "ENCRYPTED " || /passphrase/.test(problem))
    throw failure(`The ${name} is protected by a passphrase. Add it to your SSH agent, and leave the argument out.`);
  throw failure(`The ${name} is damaged, has lost its line breaks, or is not an RSA, ECDSA or Ed25519 key.`);
}

/** A key that a machine must show, and the algorithms that make it show that one among its keys. */
export interface HostKey {
  readonly bytes: Buffer;
  readonly algorithms: ServerHostKeyAlgorithm[];
}

/** Reads a line of a `.pub` file. Throws if it is none, or a certificate. */
export function readHostKey(text: string, name: string): HostKey {
  if (/-cert-v\d\d@openssh\.com /.test(text)) throw failure(`Terrace does not support SSH certificates (the ${name}).`);
  const key = keyIn(text.trim().split(/\s+/, 2).join(" "));
  if (!key) throw failure(`The ${name} is not a public key, such as "ssh-ed25519 AAAA…".`);
  return {
    bytes: key.getPublicSSH(),
    algorithms: key.type === "ssh-rsa" ? ["rsa-sha2-512", "rsa-sha2-256", "ssh-rsa"] : [key.type],
  };
}
