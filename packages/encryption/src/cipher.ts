import type { Cipher } from "@terrace/backends";
import { DiagnosticError, error, isDiagnosticError } from "@terrace/diagnostics";
import { decrypt, type Envelope, encrypt, envelopeIn, KEY_LENGTHS, VERSION, versionIn } from "./envelope.ts";
import type { KeySource } from "./keys/key-source.ts";
import { invalid } from "./settings.ts";

/** `aes_gcm`, or without keys `unencrypted`. */
export interface Method {
  readonly address: string;
  readonly keys?: KeySource;
  readonly aad: Buffer;
}

const unreadable = (filename: string, problem: string): DiagnosticError =>
  new DiagnosticError(error("Failed to decrypt", `${filename} ${problem}`));

/** Gives the plain text, or else why this method cannot. */
async function tryMethod(
  { address, keys, aad }: Required<Method>,
  { meta = {}, encrypted_data }: Envelope,
): Promise<Buffer | string> {
  try {
    const key = await keys.forReading(meta);
    if (!key)
      return `${address} uses ${keys.name}, and the file was written with ${Object.keys(meta).join(", ") || "none"}.`;
    const plain = decrypt(key, aad, Buffer.from(String(encrypted_data), "base64"));
    return plain ?? `${address} has the wrong key, or the file is damaged.`;
  } catch (thrown) {
    // A fallback may have the key that this one could not get.
    if (isDiagnosticError(thrown)) return thrown.diagnostics.map(({ detail }) => detail).join(" ");
    throw thrown;
  }
}

/** Writes with the first method, and reads with the first that fits. */
export function cipherOf([first, ...fallbacks]: readonly [Method, ...Method[]]): Cipher {
  const methods = [first, ...fallbacks];
  return {
    async sealer() {
      if (!first.keys) return undefined;
      const { key, meta } = await first.keys.forWriting();
      if (!KEY_LENGTHS.includes(key.length))
        throw new DiagnosticError(invalid(`${first.address} needs a key of 16, 24 or 32 bytes, not ${key.length}.`));
      return (plain) => {
        const data = encrypt(key, first.aad, plain).toString("base64");
        const envelope: Envelope = { ...versionIn(plain), meta, encrypted_data: data, encryption_version: VERSION };
        return Buffer.from(JSON.stringify(envelope));
      };
    },

    async open(content, filename) {
      const envelope = envelopeIn(content);
      if (!envelope) {
        if (methods.some(({ keys }) => !keys)) return { content, isOutdated: first.keys !== undefined };
        throw unreadable(
          filename,
          'is not encrypted, or is damaged. To read plain text, add a fallback with the method "unencrypted".',
        );
      }
      if (envelope.encryption_version !== VERSION)
        throw unreadable(filename, `is not encrypted in version ${VERSION} of the format.`);
      const reasons: string[] = [];
      for (const method of methods.filter((one): one is Required<Method> => one.keys !== undefined)) {
        const plain = await tryMethod(method, envelope);
        if (typeof plain === "string") {
          reasons.push(`\n  ${plain}`);
          continue;
        }
        const { serial, lineage } = versionIn(plain);
        if (serial !== envelope.serial || lineage !== envelope.lineage)
          throw unreadable(filename, "has another serial or lineage outside than inside, so it has been changed.");
        return { content: plain, isOutdated: method !== first };
      }
      throw unreadable(filename, `fits no method, and was left as it is:\n${reasons.join("")}`);
    },
  };
}
