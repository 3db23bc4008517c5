import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ModuleSource, parseModuleSource } from "@terrace/addrs";
import { linkOrCopyFolder } from "@terrace/system/internal";
import { type Job, type PackageAddress, parsePackageAddress } from "./address.ts";
import { unpack } from "./archive.ts";
import { getRepository } from "./git.ts";
import { askForSource, getArchive } from "./http.ts";
import { findSubdirectory } from "./subdirectory.ts";

const MOST_REFERRALS = 10;

/** Reads the source that a server gave. It may hold a key, so a fault does not quote it. */
export function referredSource(location: string): ModuleSource & { kind: "remote" } {
  try {
    const source = parseModuleSource(location);
    if (source.kind === "remote") return source;
  } catch {
    // Reported below.
  }
  throw new Error("the server answered with a source that is not the URL of a package");
}

/** A folder is linked, so that edits to it count at once. */
async function getFile(address: PackageAddress, job: Job): Promise<void> {
  const path = fileURLToPath(address.url);
  if (address.format) return unpack(path, address, job);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${path} is not a directory`);
  linkOrCopyFolder(path, job.destination);
}

/** Gets the package at a URL, and gives the folder that holds it: the job's destination, or one beside or inside it. */
export async function getPackage(url: string, job: Job, referrals = 0): Promise<string> {
  const address = parsePackageAddress(url);
  const { getter, format, checksum } = address;
  const isHttp = getter === "http" || getter === "https";
  if (checksum && (!format || getter === "git")) throw new Error("only an archive can have a checksum");
  if (isHttp && !format) return follow(await askForSource(address, job), job, referrals + 1);
  if (isHttp) await getArchive(address, job);
  else if (getter === "git") await getRepository(address, job);
  else if (getter === "s3") await (await import("./s3.ts")).getFromS3(address, job);
  else if (getter === "gcs") await (await import("./gcs.ts")).getFromGcs(address, job);
  else if (getter === "oci") await (await import("./oci.ts")).getFromOci(address, job);
  else if (getter === "file") await getFile(address, job);
  else throw new Error(`Terrace does not support ${getter} sources, only git, http, https, s3, gcs, oci and file`);
  return job.destination;
}

/** The folder that a referral names becomes the whole package. */
async function follow(location: string, job: Job, referrals: number): Promise<string> {
  if (referrals > MOST_REFERRALS) throw new Error(`X-Terraform-Get leads on more than ${MOST_REFERRALS} times`);
  const { url, subdirectory } = referredSource(location);
  const root = await getPackage(url, job, referrals);
  if (subdirectory === "") return root;
  const inner = realpathSync(join(root, findSubdirectory(root, subdirectory)));
  // A folder of the user's own is never moved.
  if (inner.startsWith(join(realpathSync(join(job.destination, "..")), "/"))) return inner;
  linkOrCopyFolder(inner, `${job.destination}.${referrals}`);
  return `${job.destination}.${referrals}`;
}
