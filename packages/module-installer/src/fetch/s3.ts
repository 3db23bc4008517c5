import { writeFileSync } from "node:fs";
import { GetObjectCommand, paginateListObjectsV2, S3Client } from "@aws-sdk/client-s3";
import { AwsConfiguration, findCredentials } from "@terrace/aws";
import { Extraction } from "@terrace/download";
import { type Job, LIMITS, type PackageAddress } from "./address.ts";
import { unpack } from "./archive.ts";

/** The bucket is in the host's name or first in the path. A host that is not Amazon's is an endpoint of its own. */
function objectAt(url: URL) {
  const amazon = /^(?:(.+)\.)?s3(?:[.-]([a-z0-9-]+))?\.amazonaws\.com(?:\.cn)?$/.exec(url.hostname);
  const path = decodeURIComponent(url.pathname).split("/").slice(1);
  const Bucket = amazon?.[1] ?? path.shift();
  if (!Bucket || !path[0]) throw new Error("it does not name a bucket and a key");
  const region = amazon?.[2] ?? url.searchParams.get("region") ?? "us-east-1";
  return { Bucket, Key: path.join("/"), region, endpoint: amazon ? undefined : url.origin };
}

function keysIn(query: URLSearchParams) {
  const [accessKeyId, secretAccessKey] = [query.get("aws_access_key_id"), query.get("aws_access_key_secret")];
  const sessionToken = query.get("aws_access_token") ?? undefined;
  return accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
}

/** Gets an archive from S3, or every object under a prefix. */
export async function getFromS3(address: PackageAddress, job: Job): Promise<void> {
  const { Bucket, Key, region, endpoint } = objectAt(address.url);
  const query = address.url.searchParams;
  const { network, onProgress, surroundings } = job;
  const aws = await AwsConfiguration.read({
    ...surroundings,
    profile: query.get("aws_profile") ?? undefined,
    send: (request) => network.send({ ...request, onProgress, mostBytes: LIMITS.mostBytes }),
  });
  const client = new S3Client({
    ...aws.client("s3", region),
    ...(endpoint && { endpoint, forcePathStyle: true }),
    credentials: keysIn(query) ?? findCredentials(aws, { sts: aws.client("sts", region) }),
    followRegionRedirects: true,
    // Our client tries again by itself.
    maxAttempts: 1,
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
