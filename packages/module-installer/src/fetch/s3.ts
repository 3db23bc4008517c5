import { writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { GetObjectCommand, paginateListObjectsV2, S3Client } from "@aws-sdk/client-s3";
import { Extraction } from "@terrace/download";
import { type Job, LIMITS, type PackageAddress } from "./address.ts";
import { unpack } from "./archive.ts";

interface SignedRequest {
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly path: string;
  readonly query?: Record<string, string | null>;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string | Uint8Array;
}

/** Sends the SDK's requests through our client, for its proxies, retries and limits. */
const handlerOf = ({ network, onProgress }: Job) => ({
  async handle({ protocol, hostname, port, path, query = {}, method, headers, body }: SignedRequest) {
    const pairs = Object.entries(query).map(([name, value]) => [name, value ?? ""].map(encodeURIComponent).join("="));
    const url = `${protocol}//${hostname}${port ? `:${port}` : ""}${path}?${pairs.join("&")}`;
    const reply = await network.send({ url, method, headers, body, onProgress, mostBytes: LIMITS.mostBytes });
    return { response: { statusCode: reply.status, headers: reply.headers, body: Readable.from([reply.body]) } };
  },
});

/** The bucket is in the host's name or first in the path. A host that is not Amazon's is an endpoint of its own. */
function objectAt(url: URL) {
  const amazon = /^(?:(.+)\.)?s3(?:[.-]([a-z0-9-]+))?\.amazonaws\.com(?:\.cn)?$/.exec(url.hostname);
  const path = decodeURIComponent(url.pathname).split("/").slice(1);
  const Bucket = amazon?.[1] ?? path.shift();
  if (!Bucket || !path[0]) throw new Error("it does not name a bucket and a key");
  const region = amazon?.[2] ?? url.searchParams.get("region") ?? "us-east-1";
  return { Bucket, Key: path.join("/"), region, endpoint: amazon ? undefined : url.origin };
}

function credentialsIn(query: URLSearchParams) {
  const [accessKeyId, secretAccessKey] = [query.get("aws_access_key_id"), query.get("aws_access_key_secret")];
  const [sessionToken, profile] = [query.get("aws_access_token") ?? undefined, query.get("aws_profile")];
  if (accessKeyId && secretAccessKey) return { credentials: { accessKeyId, secretAccessKey, sessionToken } };
  return profile ? { profile } : {};
}

/** Gets an archive from S3, or every object under a prefix. */
export async function getFromS3(address: PackageAddress, job: Job): Promise<void> {
  const { Bucket, Key, region, endpoint } = objectAt(address.url);
  const query = address.url.searchParams;
  // The SDK would otherwise print a notice about Node 20 amid our output.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const client = new S3Client({
    region,
    ...(endpoint && { endpoint, forcePathStyle: true }),
    ...credentialsIn(query),
    followRegionRedirects: true,
    maxAttempts: 1,
    requestHandler: handlerOf(job),
  });
  async function read(Key: string, VersionId?: string): Promise<Uint8Array> {
    const { Body } = await client.send(new GetObjectCommand({ Bucket, Key, VersionId }));
    return (await Body?.transformToByteArray()) ?? new Uint8Array();
  }

  if (address.format) {
    const file = `${job.destination}.archive`;
    writeFileSync(file, await read(Key, query.get("version") ?? undefined));
    return unpack(file, address, job);
  }
  const [into, Prefix] = [new Extraction(job.destination, LIMITS), Key.replace(/\/?$/, "/")];
  let isEmpty = true;
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix })) {
    for (const { Key: name = "/" } of Contents) {
      if (name.endsWith("/")) continue;
      await into.file(name.slice(Prefix.length), 0, [await read(name)]);
      isEmpty = false;
    }
  }
  if (isEmpty) throw new Error(`the bucket ${Bucket} has nothing under ${Prefix}`);
}
