import { existsSync } from "node:fs";
import { posix } from "node:path";
import { digest } from "@terrace/system";
import type { Remote } from "../../storage.ts";
import { decodeBase64, placeOf, readNamedText } from "../credentials.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { Bucket } from "./bucket.ts";
import { type Encryption, GcsStorage } from "./storage.ts";

const KEY_BYTES = 32;

function encryptionOf(settings: Settings): Encryption {
  const { surroundings } = settings;
  const given = settings.text("encryption_key", "GOOGLE_ENCRYPTION_KEY");
  const kmsKeyName = settings.text("kms_encryption_key", "GOOGLE_KMS_ENCRYPTION_KEY");
  if (given && kmsKeyName) throw invalidSettings('Give only one of "encryption_key" and "kms_encryption_key".');
  if (!given) return { headers: {}, query: kmsKeyName ? { kmsKeyName } : {} };
  const isPath = existsSync(placeOf(surroundings, given));
  const key = decodeBase64("encryption_key", isPath ? readNamedText(surroundings, "encryption_key", given) : given);
  if (key.length !== KEY_BYTES)
    throw invalidSettings(
      `The setting "encryption_key" must be ${KEY_BYTES} bytes in base64, or name a file with that.`,
    );
  const headers = {
    "x-goog-encryption-algorithm": "AES256",
    "x-goog-encryption-key": key.toString("base64"),
    "x-goog-encryption-key-sha256": digest("sha256", key).toString("base64"),
  };
  return { headers, query: {} };
}

/** States as objects of Cloud Storage, each at `PREFIX/WORKSPACE.tfstate`. */
export function gcsRemote(settings: Settings): Remote {
  const bucket = new Bucket(settings);
  const encryption = encryptionOf(settings);
  const prefix = posix.join(settings.text("prefix")?.replace(/^\/+/, "") ?? "", "_").slice(0, -1);
  return {
    server: bucket.endpoint.href,
    storage: (workspace) => new GcsStorage(bucket, prefix + workspace, encryption),
    list: async () =>
      (await bucket.names(prefix)).flatMap((name) => /^([^/]+)\.tfstate$/.exec(name.slice(prefix.length))?.[1] ?? []),
  };
}
