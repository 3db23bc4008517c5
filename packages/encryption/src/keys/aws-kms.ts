import type { DataKeySpec, KMS } from "@aws-sdk/client-kms";
import { AWS_SIGN_IN, awsClientSettings } from "@terrace/backends/internal";
import { defineBlock } from "@terrace/schema";
import type { Surroundings } from "@terrace/system";
import { isMapping, Type, toPlain, Value, valueAt } from "@terrace/values";
import type { Arguments } from "../arguments.ts";
import { bytesOf, type KeyProviderKind } from "./key-provider.ts";

const KEY_SPECS = ["AES_128", "AES_256"];
const optional = (type: Type) => ({ type, optional: true });

async function connect({ value }: Arguments, surroundings: Surroundings): Promise<KMS> {
  const signIn = [...(isMapping(value) ? value.entries : [])].filter(([name]) =>
    [...AWS_SIGN_IN, "endpoints"].includes(name),
  );
  const [{ KMS }, settings] = await Promise.all([
    import("@aws-sdk/client-kms"),
    awsClientSettings("kms", Value.object(signIn), surroundings),
  ]);
  return new KMS(settings);
}

/** Has KMS make a data key for each run, and stores that key encrypted. It signs in as the `s3` backend does. */
export const awsKms: KeyProviderKind = {
  schema: defineBlock(
    {
      ...Object.fromEntries(AWS_SIGN_IN.map((name) => [name, optional(Type.dynamic)])),
      kms_key_id: { type: Type.string, required: true },
      key_spec: { type: Type.string, required: true },
      encryption_context: optional(Type.map(Type.string)),
    },
    {
      endpoints: { nesting: "single", block: defineBlock({ iam: optional(Type.string), sts: optional(Type.string) }) },
    },
  ),

  open(given, surroundings) {
    const [KeyId, KeySpec = ""] = [
      given.text("kms_key_id") ?? given.refuse("kms_key_id is empty"),
      given.text("key_spec"),
    ];
    if (!KEY_SPECS.includes(KeySpec)) given.refuse(`key_spec must be ${KEY_SPECS.join(" or ")}`);
    const context = (toPlain(valueAt(given.value, ["encryption_context"]) ?? Value.null()) ?? undefined) as Context;
    let client: Promise<KMS> | undefined;
    const kms = (): Promise<KMS> => {
      client ??= connect(given, surroundings);
      return client;
    };
    return {
      async fresh() {
        const made = await (await kms()).generateDataKey({
          KeyId,
          KeySpec: KeySpec as DataKeySpec,
          EncryptionContext: context,
        });
        const hint = {
          ciphertext_blob: Buffer.from(made.CiphertextBlob ?? []).toString("base64"),
          encryption_context: context,
        };
        return { key: Buffer.from(made.Plaintext ?? []), hint };
      },
      async again({ ciphertext_blob: blob, encryption_context: stored }) {
        const request = { KeyId, CiphertextBlob: bytesOf(blob), EncryptionContext: stored as Context };
        return Buffer.from((await (await kms()).decrypt(request)).Plaintext ?? []);
      },
    };
  },
};

type Context = Record<string, string> | undefined;
