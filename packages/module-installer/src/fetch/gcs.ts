import { createReadStream } from "node:fs";
import { Extraction, expectSuccess, type HttpRequest, jsonOf } from "@terrace/download";
import { encodePath } from "@terrace/download/internal";
import { googleSignIn } from "@terrace/google";
import { type Job, LIMITS, type PackageAddress } from "./address.ts";
import { unpack } from "./archive.ts";

/** The host only marks the address as Google's: requests, and so the token, always go to Cloud Storage itself. */
function objectAt({ hostname, pathname, hash }: URL) {
  const [, bucket, name] = /^\/storage\/[^/]+\/([^/]+)\/(.+)$/s.exec(decodeURIComponent(pathname)) ?? [];
  if (!hostname.endsWith(".googleapis.com") || !bucket || !name) {
    throw new Error("it does not have the form https://www.googleapis.com/storage/v1/BUCKET/PATH");
  }
  if (!/^(#\d+)?$/.test(hash)) throw new Error('what follows "#" is not the number of a generation');
  return { bucket: encodeURIComponent(bucket), name, generation: hash.slice(1) };
}

/** Gets an archive from Google Cloud Storage, or every object under a prefix. */
export async function getFromGcs(address: PackageAddress, job: Job): Promise<void> {
  const { bucket, name, generation } = objectAt(address.url);
  const { network, surroundings, onProgress } = job;
  const emulator = surroundings.environment.STORAGE_EMULATOR_HOST;
  const { origin } = new URL(
    emulator ? emulator.replace(/^(?!\w+:\/\/)/, "http://") : "https://storage.googleapis.com",
  );
  // Google's own clients send an emulator no credentials.
  const authorize = emulator ? async () => ({}) : googleSignIn(surroundings);
  const get = async (path: string, query: Record<string, string>, request?: Partial<HttpRequest>) => {
    const url = `${origin}${path}?${new URLSearchParams(query)}`;
    return expectSuccess(await network.send({ ...request, url, exactPath: path, headers: await authorize() }));
  };
  const saveTo = `${job.destination}.archive`;
  const save = (object: string) =>
    get(`/${bucket}/${encodePath(object)}`, generation ? { generation } : {}, {
      saveTo,
      onProgress,
      mostBytes: LIMITS.mostBytes,
    });

  if (address.format) {
    await save(name);
    return unpack(saveTo, address, job);
  }
  if (generation) throw new Error("only an archive can have a generation");
  const [into, prefix] = [new Extraction(job.destination, LIMITS), name.replace(/\/?$/, "/")];
  let [isEmpty, pageToken] = [true, ""];
  do {
    const { items, nextPageToken } = jsonOf(
      await get(`/storage/v1/b/${bucket}/o`, { prefix, ...(pageToken && { pageToken }) }),
    );
    for (const object of Array.isArray(items) ? items.map((item) => String(item?.name)) : []) {
      if (object.endsWith("/")) continue;
      await save(object);
      await into.file(object.slice(prefix.length), 0, createReadStream(saveTo));
      isEmpty = false;
    }
    pageToken = typeof nextPageToken === "string" ? nextPageToken : "";
  } while (pageToken);
  if (isEmpty) throw new Error(`the bucket ${bucket} has nothing under ${prefix}`);
}
