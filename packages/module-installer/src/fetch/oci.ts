import { OciRepository } from "@terrace/download/internal";
import { type Job, LIMITS, type PackageAddress } from "./address.ts";
import { unpack } from "./archive.ts";

const [MODULE_PACKAGE, ZIP] = ["application/vnd.opentofu.modulepkg", "archive/zip"];

function referenceIn({ searchParams }: URL): { tag: string } | { digest: string } {
  const [[name, value] = ["tag", "latest"], ...others] = searchParams;
  if (others.length > 0 || (name !== "tag" && name !== "digest")) {
    throw new Error('an oci:// source takes one "tag" or one "digest", and nothing else');
  }
  return name === "tag" ? { tag: value } : { digest: value };
}

/** Gets a module package, in OpenTofu's layout, from an OCI registry. */
export async function getFromOci(address: PackageAddress, job: Job): Promise<void> {
  const { url } = address;
  const { network, surroundings, onProgress } = job;
  if (url.username || url.password)
    throw new Error("an oci:// source cannot hold a login. Use an oci_credentials block");
  const repository = new OciRepository(url.host, url.pathname.slice(1), network, surroundings);
  const { artifactType, layers } = await repository.manifest(referenceIn(url));
  if (artifactType !== MODULE_PACKAGE)
    throw new Error(`it is not a module package: its artifactType is not ${MODULE_PACKAGE}`);
  const zips = (Array.isArray(layers) ? layers : []).filter((layer) => layer?.mediaType === ZIP);
  if (zips.length !== 1) throw new Error(`it has ${zips.length} layers of the type ${ZIP}, and not one`);
  const saveTo = `${job.destination}.archive`;
  await repository.saveBlob(String(zips[0].digest), { saveTo, onProgress, mostBytes: LIMITS.mostBytes });
  await unpack(saveTo, { ...address, format: "zip" }, job);
}
