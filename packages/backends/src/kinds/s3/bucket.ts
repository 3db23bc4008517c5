import type { ObjectCannedACL, PutObjectRequest, S3 } from "@aws-sdk/client-s3";
import { digest } from "@terrace/system";
import { invalidSettings, type Settings } from "../settings.ts";
import type { LockSlot } from "./locks.ts";

export const isNamed = (thrown: unknown, ...names: string[]): boolean =>
  thrown instanceof Error && names.includes(thrown.name);

type Options = Partial<Omit<PutObjectRequest, "Body">>;

/** What reading and writing an object need for encryption, and what writing alone does. */
function objectOptions(settings: Settings): { reading: Options; writing: Options } {
  const customerKey = settings.text("sse_customer_key", "AWS_SSE_CUSTOMER_KEY");
  const kmsKey = settings.text("kms_key_id");
  if (customerKey && kmsKey) throw invalidSettings('Give only one of "kms_key_id" and "sse_customer_key".');
  if (customerKey && !/^[A-Za-z\d+/]{43}=$/.test(customerKey)) {
    throw invalidSettings('The setting "sse_customer_key" must be 32 bytes in base64.');
  }
  const plain = { ACL: settings.text("acl") as ObjectCannedACL | undefined, ContentType: "application/json" };
  // As in Terraform, a key does nothing without `encrypt`.
  if (!settings.flag("encrypt")) return { reading: {}, writing: plain };
  if (customerKey) {
    const reading = { SSECustomerAlgorithm: "AES256", SSECustomerKey: customerKey };
    return { reading, writing: { ...plain, ...reading } };
  }
  return {
    reading: {},
    writing: { ...plain, ServerSideEncryption: kmsKey ? "aws:kms" : "AES256", SSEKMSKeyId: kmsKey },
  };
}

/** The objects of one bucket, with the backend's encryption and access settings. */
export class Bucket {
  readonly name: string;
  readonly #s3: S3;
  readonly #options: ReturnType<typeof objectOptions>;
  readonly #checksums: boolean;

  constructor(s3: S3, settings: Settings) {
    this.name = settings.required("bucket");
    this.#s3 = s3;
    this.#options = objectOptions(settings);
    this.#checksums = !settings.flag("skip_s3_checksum");
  }

  async get(Key: string): Promise<Buffer | undefined> {
    try {
      const { Body } = await this.#s3.getObject({ ...this.#options.reading, Bucket: this.name, Key });
      return Body && Buffer.from(await Body.transformToByteArray());
    } catch (thrown) {
      if (isNamed(thrown, "NoSuchKey")) return undefined;
      throw thrown;
    }
  }

  async put(Key: string, Body: Buffer, IfNoneMatch?: "*"): Promise<void> {
    const checksum: Options = this.#checksums
      ? { ChecksumAlgorithm: "SHA256", ChecksumSHA256: digest("sha256", Body).toString("base64") }
      : {};
    await this.#s3.putObject({ ...this.#options.writing, ...checksum, Bucket: this.name, Key, Body, IfNoneMatch });
  }

  async delete(Key: string): Promise<void> {
    await this.#s3.deleteObject({ Bucket: this.name, Key });
  }

  async keys(Prefix: string): Promise<string[]> {
    const keys: string[] = [];
    let ContinuationToken: string | undefined;
    do {
      const page = await this.#s3.listObjectsV2({ Bucket: this.name, Prefix, ContinuationToken });
      for (const { Key = "" } of page.Contents ?? []) keys.push(Key);
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
    return keys;
  }

  /** The object that `use_lockfile` keeps beside a state. */
  lockOf(stateKey: string): LockSlot {
    const key = `${stateKey}.tflock`;
    return {
      create: (text) =>
        this.put(key, Buffer.from(text), "*").then(
          () => true,
          (thrown) => !isNamed(thrown, "PreconditionFailed", "ConditionalRequestConflict") && Promise.reject(thrown),
        ),
      read: async () => (await this.get(key))?.toString(),
      remove: () => this.delete(key),
    };
  }
}
