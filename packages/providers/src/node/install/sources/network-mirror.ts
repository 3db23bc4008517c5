import { formatVersion, type ProviderAddress, parseVersion } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { HttpError, jsonOf, type Network, redactUrls } from "@terrace/download";
import { downloadPackage, type ProviderSource } from "./source.ts";

/** A server that follows the network mirror protocol. It signs nothing, so any URL but `https:` throws `DiagnosticError`. */
export function networkMirror(location: string, network: Network): ProviderSource {
  const name = redactUrls(location);
  if (!URL.canParse(location) || new URL(location).protocol !== "https:") {
    throw new DiagnosticError(error("Invalid URL for provider installation source", `${name} is not an https: URL.`));
  }
  const base = new URL(location.replace(/\/?$/, "/"));

  async function read(address: ProviderAddress, file: string) {
    const response = await network.send({
      url: new URL(`./${address}/${file}`, base),
      headers: await network.headersFor(base.host),
    });
    return { url: response.url, json: response.status === 404 ? {} : jsonOf(response) };
  }

  return {
    name,
    async versions(address) {
      const { json } = await read(address, "index.json");
      return Object.keys(Object(json.versions)).flatMap((text) => parseVersion(text) ?? []);
    },
    async fetch(request) {
      const { url: from, json } = await read(request.address, `${formatVersion(request.version)}.json`);
      const archive: { url?: unknown; hashes?: unknown } | undefined = Object(json.archives)[request.platform];
      if (!archive) return undefined;
      if (typeof archive.url !== "string") throw new HttpError(from, "gives no URL for the package");
      const url = new URL(archive.url, from);
      const headers = url.origin === base.origin ? await network.headersFor(base.host) : {};
      await downloadPackage(network, { url, headers }, request);
      const promised = Array.isArray(archive.hashes) ? archive.hashes.map(String) : [];
      return { kind: "archive", path: request.saveTo, promised };
    },
  };
}
