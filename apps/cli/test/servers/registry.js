// Publishes modules and providers on a web server, by the registry and network mirror protocols.
import { createHash } from "node:crypto";
import { zipSync } from "fflate";

export const PLATFORM = `${process.platform}_${process.arch.replace("x64", "amd64")}`;
export const sha256 = (data) => createHash("sha256").update(data).digest("hex");
export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

/** Publishes acme/NAME/any, and gives the path of its archive. */
export function publishModule({ routes }, name, version, files = { "main.tf": `output "v" { value = "${version}" }` }) {
  const [base, archive] = [`/modules/acme/${name}/any`, `/files/${name}-${version}.zip`];
  const versions = routes.get(`${base}/versions`)?.modules[0].versions ?? [];
  routes.set(`${base}/versions`, { modules: [{ versions: [...versions, { version }] }] });
  routes.set(`${base}/${version}/download`, (_, response) =>
    response.writeHead(204, { "x-terraform-get": archive }).end(),
  );
  routes.set(archive, zip(files));
  return archive;
}

/** A key pair that signs as a provider's author does. */
export async function makeSigner(options) {
  const { createMessage, generateKey, sign } = await import("openpgp");
  const { privateKey } = await generateKey({ userIDs: [{ name: "Test" }], format: "object", ...options });
  const how = { signingKeys: privateKey, detached: true, format: "binary", date: options?.date };
  return {
    id: privateKey.getKeyID().toHex().toUpperCase(),
    armor: privateKey.toPublic().armor(),
    sign: async (binary) => sign({ message: await createMessage({ binary }), ...how }),
  };
}

export const providerZip = (text) => zip({ "terraform-provider-thing": `#!/bin/sh\n# ${text}\n` });

/** Publishes acme/thing for two platforms, and gives the paths of what this platform needs. */
export async function publishProvider({ routes }, signer, version) {
  const [base, files] = ["/providers/acme/thing", `/files/thing/${version}`];
  const packages = [PLATFORM, "plan9_arm"].map((platform) => {
    const [os, arch] = platform.split("_");
    const filename = `terraform-provider-thing_${version}_${platform}.zip`;
    const bytes = providerZip(filename);
    return { os, arch, filename, bytes, shasum: sha256(bytes) };
  });
  const sums = Buffer.from(packages.map(({ shasum, filename }) => `${shasum}  ${filename}\n`).join(""));
  routes.set(`${files}/SUMS`, sums).set(`${files}/SUMS.sig`, await signer.sign(sums));
  for (const { bytes, ...facts } of packages) {
    routes.set(`${files}/${facts.filename}`, bytes).set(`${base}/${version}/download/${facts.os}/${facts.arch}`, {
      ...facts,
      protocols: ["5.0"],
      download_url: `${files}/${facts.filename}`,
      shasums_url: `${files}/SUMS`,
      shasums_signature_url: `${files}/SUMS.sig`,
      signing_keys: { gpg_public_keys: [{ key_id: signer.id, ascii_armor: signer.armor }] },
    });
  }
  const entry = { version, protocols: ["5.0"], platforms: packages.map(({ os, arch }) => ({ os, arch })) };
  routes.set(`${base}/versions`, { versions: [...(routes.get(`${base}/versions`)?.versions ?? []), entry] });
  return {
    release: `${base}/${version}/download/${PLATFORM.replace("_", "/")}`,
    archive: `${files}/${packages[0].filename}`,
    sums: `${files}/SUMS`,
  };
}

/** Puts version 1.0.0 of a provider on the network mirror at /mirror/, and gives the path of its archive. */
export function mirrorProvider({ routes }, address) {
  const [base, bytes] = [`/mirror/${address}`, providerZip("mirrored")];
  routes.set(`${base}/index.json`, { versions: { "1.0.0": {} } }).set(`${base}/thing.zip`, bytes);
  routes.set(`${base}/1.0.0.json`, { archives: { [PLATFORM]: { url: "thing.zip", hashes: [`zh:${sha256(bytes)}`] } } });
  return `${base}/thing.zip`;
}
