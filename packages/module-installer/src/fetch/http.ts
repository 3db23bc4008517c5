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

function metaTag(html: string): string | undefined {
  const tag = html.match(/<meta\s[^<>]*>/gi)?.find((candidate) => /\sname=["']?terraform-get["'\s]/i.test(candidate));
  return /\scontent=(["'])(.*?)\1/is.exec(tag ?? "")?.[2]?.replaceAll("&amp;", "&");
}

/** A location that a server gave may be relative to the URL that gave it. */
export const absoluteLocation = (location: string, base: URL): string =>
  /^\.{0,2}\//.test(location) ? new URL(location, base).href : location;

/** Asks a URL that is no archive for the real source. */
export async function askForSource({ url: given }: PackageAddress, job: Job): Promise<string> {
  const url = new URL(given);
  url.search += `${url.search && "&"}terraform-get=1`;
  const response = expectSuccess(await job.network.send({ url, headers: loginFor(url, job) }));
  const location = response.headers["x-terraform-get"]?.toString() || metaTag(response.body.toString());
  if (location) return absoluteLocation(location, response.url);
  throw new HttpError(given, "names no source in X-Terraform-Get. If it is an archive, add ?archive=zip or the like");
}
