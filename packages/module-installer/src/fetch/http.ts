import { expectSuccess, HttpError, netrcHeaders } from "@terrace/download";
import { type Job, LIMITS, type PackageAddress } from "./address.ts";
import { unpack } from "./archive.ts";

const loginFor = (url: URL, { surroundings: { workingDirectory, environment } }: Job) =>
  netrcHeaders(url, environment, { workingDirectory });

export async function getArchive(address: PackageAddress, job: Job): Promise<void> {
  const { network, destination, onProgress } = job;
  const [{ url }, saveTo] = [address, `${destination}.archive`];
  const headers = loginFor(url, job);
  expectSuccess(await network.send({ url, headers, saveTo, onProgress, mostBytes: LIMITS.mostBytes }));
  await unpack(saveTo, address, job);
}

async function metaTag(html: string): Promise<string | undefined> {
  const { Parser } = await import("htmlparser2");
  let found: string | undefined;
  function onopentag(tag: string, { name, content }: Record<string, string>): void {
    if (tag === "meta" && name?.toLowerCase() === "terraform-get") found ||= content;
  }
  new Parser({ onopentag }).end(html);
  return found;
}

/** A location that a server gave may be relative to the URL that gave it. */
export const absoluteLocation = (location: string, base: URL): string =>
  /^\.{0,2}\//.test(location) ? new URL(location, base).href : location;

/** Asks a URL that is no archive for the real source. */
export async function askForSource({ url: given }: PackageAddress, job: Job): Promise<string> {
  const url = new URL(given);
  url.search += `${url.search && "&"}terraform-get=1`;
  const response = expectSuccess(await job.network.send({ url, headers: loginFor(url, job) }));
  const location = response.headers["x-terraform-get"]?.toString() || (await metaTag(response.body.toString()));
  if (location) return absoluteLocation(location, response.url);
  throw new HttpError(given, "names no source in X-Terraform-Get. If it is an archive, add ?archive=zip or the like");
}
