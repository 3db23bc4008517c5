import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { SecureContext } from "node:tls";
import { pathIn, type Surroundings } from "@terrace/system";

/** Certificates and keys, as PEM text. */
export interface TlsSettings {
  /** Trusted instead of the system's authorities. */
  readonly ca?: string | undefined;
  readonly cert?: string | undefined;
  readonly key?: string | undefined;
  /** Accepts any certificate. */
  readonly skipVerification?: boolean | undefined;
}

const SYSTEM_BUNDLES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

const SYSTEM_FOLDERS = ["/etc/ssl/certs", "/etc/pki/tls/certs"];

/** As in Go, what cannot be read, or holds no certificate, is passed over. */
function certificatesIn(path: string): string[] {
  try {
    return [readFileSync(path, "utf8")].filter((text) => text.includes("-----BEGIN CERTIFICATE-----"));
  } catch {
    return [];
  }
}

function entriesOf(folder: string): { path: string; isLink: boolean }[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.map((entry) => ({ path: join(folder, entry.name), isLink: entry.isSymbolicLink() }));
  } catch {
    return [];
  }
}

function systemAuthorities(tls: typeof import("node:tls")): readonly string[] {
  const bundle = SYSTEM_BUNDLES.find(existsSync);
  // The hundreds of links in these folders lead to what the bundle has.
  const loose = SYSTEM_FOLDERS.flatMap(entriesOf).flatMap(({ path, isLink }) =>
    isLink || path === bundle ? [] : path,
  );
  // Node can read the keychain and Windows' store from version 22.15 on.
  const { getCACertificates } = tls as { getCACertificates?(kind: "system"): string[] };
  const stored = process.platform === "linux" ? [] : (getCACertificates?.("system") ?? []);
  return [...(bundle ? certificatesIn(bundle) : tls.rootCertificates), ...loose.flatMap(certificatesIn), ...stored];
}

function namedAuthorities({ workingDirectory, environment }: Surroundings): string[] {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, SSL_CERT_DIR = "" } = environment;
  const resolved = (paths: (string | undefined)[]) =>
    paths.flatMap((path) => (path ? pathIn(workingDirectory, path) : []));
  const inFolders = resolved(SSL_CERT_DIR.split(delimiter)).flatMap(entriesOf);
  const files = [...resolved([SSL_CERT_FILE, NODE_EXTRA_CA_CERTS]), ...inFolders.map(({ path }) => path)];
  return files.flatMap(certificatesIn);
}

/** Node ignores the system's authorities, `SSL_CERT_FILE` and `SSL_CERT_DIR`, which is where companies put their own. */
export async function tlsOptions(
  surroundings: Surroundings,
  { ca, cert, key, skipVerification }: TlsSettings,
): Promise<{ secureContext: SecureContext; rejectUnauthorized: boolean }> {
  const tls = await import("node:tls");
  const authorities = ca ?? [...new Set([...namedAuthorities(surroundings), ...systemAuthorities(tls)])];
  return {
    secureContext: tls.createSecureContext({ ca: authorities, cert, key }),
    rejectUnauthorized: !skipVerification,
  };
}
