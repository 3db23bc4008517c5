// The JSON that OpenTofu wraps around an encrypted state or plan, and AES-GCM inside it.
import { type CipherGCMTypes, createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

export const VERSION = "v0";
export const KEY_LENGTHS = [16, 24, 32];
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** By a key provider's name, base64 of the JSON from which it finds the key again. */
export type Metadata = Readonly<Record<string, string>>;

export interface Envelope {
  readonly serial?: number | undefined;
  readonly lineage?: string | undefined;
  readonly meta?: Metadata;
  readonly encrypted_data?: string;
  readonly encryption_version: string;
}

/** Undefined for anything else, such as a plain state. */
export function envelopeIn(content: Buffer): Envelope | undefined {
  if (!content.includes('"encryption_version"')) return undefined;
  try {
    const parsed = JSON.parse(new TextDecoder().decode(content));
    return parsed.encryption_version ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a file is an encrypted state or an encrypted plan. Undefined if it is not encrypted. No key is needed. */
export function envelopeKind(content: Uint8Array): "state" | "plan" | undefined {
  const envelope = envelopeIn(Buffer.from(content.buffer, content.byteOffset, content.length));
  return envelope && ("serial" in envelope ? "state" : "plan");
}

/** What an envelope repeats of a state. A plan or a journal's line is no JSON, and has neither. */
export function versionIn(plain: Buffer): Pick<Envelope, "serial" | "lineage"> {
  try {
    const { serial, lineage } = JSON.parse(new TextDecoder().decode(plain));
    return { serial, lineage };
  } catch {
    return {};
  }
}

const algorithmFor = (key: Buffer) => `aes-${key.length * 8}-gcm` as CipherGCMTypes;

export function encrypt(key: Buffer, aad: Buffer, plain: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(algorithmFor(key), key, nonce).setAAD(aad);
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Undefined if the key is wrong or the data was changed: the two cannot be told apart. */
export function decrypt(key: Buffer, aad: Buffer, data: Buffer): Buffer | undefined {
  try {
    const cipher = createDecipheriv(algorithmFor(key), key, data.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    cipher.setAAD(aad).setAuthTag(data.subarray(-TAG_BYTES));
    return Buffer.concat([cipher.update(data.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]);
  } catch {
    return undefined;
  }
}
