// Makes ./provider.js a program that every engine can install.
import { generateKeyPairSync } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import forge from "node-forge";

export const SOURCE = "example.com/bench/api";
const PLATFORM = `${process.platform}_${process.arch.replace("x64", "amd64")}`;

function identityOfLocalhost() {
  const pem = { type: "pkcs1", format: "pem" };
  const pair = generateKeyPairSync("rsa", { modulusLength: 2048, publicKeyEncoding: pem, privateKeyEncoding: pem });
  const name = [{ name: "commonName", value: "localhost" }];
  const certificate = forge.pki.createCertificate();
  certificate.publicKey = forge.pki.publicKeyFromPem(pair.publicKey);
  certificate.validity.notAfter = new Date(Date.now() + 24 * 3600_000);
  certificate.setSubject(name);
  certificate.setIssuer(name);
  certificate.setExtensions([{ name: "subjectAltName", altNames: [{ type: 2, value: "localhost" }] }]);
  certificate.sign(forge.pki.privateKeyFromPem(pair.privateKey), forge.md.sha256.create());
  return { key: pair.privateKey, cert: forge.pki.certificateToPem(certificate).replaceAll("\r", "") };
}

/** Writes a mirror that holds the provider into `root`, and the CLI configuration that `mirrorIn` names. */
export function installProvider(root) {
  const { outputFiles } = buildSync({
    entryPoints: [join(import.meta.dirname, "provider.js")],
    bundle: true,
    platform: "node",
    alias: { "@terrace/values": join(import.meta.dirname, "../../packages/values/src/index.ts") },
    conditions: ["terrace-source"],
    define: { IDENTITY: JSON.stringify(identityOfLocalhost()) },
    write: false,
  });
  const mirror = join(root, "mirror");
  const program = join(mirror, SOURCE, "1.0.0", PLATFORM, "terraform-provider-api_v1.0.0");
  mkdirSync(dirname(program), { recursive: true });
  writeFileSync(program, `#!${process.execPath}\n${outputFiles[0].text}`, { mode: 0o755 });
  const settings = `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(mirror)}\n  }\n}\n`;
  writeFileSync(mirrorIn(root).TF_CLI_CONFIG_FILE, settings);
}

/** The environment in which an engine finds the provider. */
export const mirrorIn = (root) => ({ TF_CLI_CONFIG_FILE: join(root, "mirror.tfrc") });
