import {
  DEFAULT_HOST,
  formatVersion,
  OPENTOFU_HOST,
  type ProviderAddress,
  parseVersion,
  providerParts,
} from "@terrace/addrs";
import { expectSuccess, HttpError, jsonOf, type Network } from "@terrace/download";
import { hashFile } from "../package-hash.ts";
import { downloadPackage, type ProviderSource } from "./source.ts";

const listOf = (json: unknown): unknown[] => (Array.isArray(json) ? json : []);

/** What a registry says of one package. */
interface Release {
  readonly json: Record<string, unknown>;
  /** A field that must be there. */
  text(field: string): string;
  url(field: string): URL;
}

/** The list of checksums, once its signature holds and it names this package. */
async function checkedSums(network: Network, host: string, release: Release) {
  const get = async (field: string) => expectSuccess(await network.send({ url: release.url(field) })).body;
  const keys = listOf(Object(release.json.signing_keys).gpg_public_keys).map((key) => String(Object(key).ascii_armor));
  // OpenTofu's registry lacks the keys of many authors, and vouches for their checksums itself.
  if (keys.length === 0 && host !== OPENTOFU_HOST)
    throw new Error("the registry gives no key to check its signature with");
  const [list, signature] = await Promise.all([get("shasums_url"), keys.length > 0 && get("shasums_signature_url")]);
  const signer = signature ? await (await import("./signature.ts")).signerOf(list, signature, keys) : undefined;
  if (signature && !signer)
    throw new Error("the signature of its checksums was not made by a key that the registry gives");
  const lines = [...list.toString().matchAll(/^([\da-f]{64})\s+\*?(.+?)\s*$/gim)];
  const sums = new Map(lines.map(([, sum = "", file]) => [file, sum.toLowerCase()]));
  const sum = release.text("shasum").toLowerCase();
  if (sums.get(release.text("filename")) !== sum) throw new Error("its checksum is not the one in the signed list");
  return { sum, signer, hashes: Array.from(sums.values(), (other) => `zh:${other}`) };
}

/**
 * The registry that a provider's address names. `fetch` rejects unless the package is in a list of checksums that the
 * registry's key has signed. Terraform's public registry offers nothing, as its terms reserve it.
 */
export function originRegistry(network: Network): ProviderSource {
  async function ask(address: ProviderAddress, ...path: string[]): Promise<Release | undefined> {
    const { host, namespace, type } = providerParts(address);
    if (host === DEFAULT_HOST && !network.isOverridden(host)) return undefined;
    const response = await network.ask(host, "providers.v1", [namespace, type, ...path]);
    if (response.status === 404) return undefined;
    const json = jsonOf(response);
    function text(field: string): string {
      const value = json[field];
      if (typeof value === "string" && value) return value;
      throw new HttpError(response.url, `gives no ${field}`);
    }
    return { json, text, url: (field) => new URL(text(field), response.url) };
  }

  return {
    name: "its registry",
    isRegistry: true,
    async versions(address) {
      const listing = await ask(address, "versions");
      return listOf(listing?.json.versions).flatMap((entry) => parseVersion(String(Object(entry).version)) ?? []);
    },
    async fetch(request) {
      const { address, version, platform, saveTo } = request;
      const release = await ask(address, formatVersion(version), "download", ...platform.split("_"));
      if (!release) return undefined;
      const protocols = listOf(release.json.protocols).map(String);
      if (protocols.length > 0 && !protocols.some((protocol) => /^[56](\.|$)/.test(protocol))) {
        throw new Error(
          `version ${formatVersion(version)} speaks plugin protocol ${protocols.join(", ")}, and not 5 or 6`,
        );
      }
      const { sum, signer, hashes } = await checkedSums(network, providerParts(address).host, release);
      await downloadPackage(network, { url: release.url("download_url") }, request);
      if (hashFile(saveTo) !== sum) throw new Error("the download does not match its checksum in the registry");
      return { kind: "archive", path: saveTo, hashes, signer };
    },
  };
}
