import { existsSync, readFileSync } from "node:fs";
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

/** Node ignores the system's authorities and `SSL_CERT_FILE`, which is where companies put their own. */
export async function tlsOptions(
  { workingDirectory, environment }: Surroundings,
  { ca, cert, key, skipVerification }: TlsSettings,
): Promise<{ secureContext: SecureContext; rejectUnauthorized: boolean }> {
  const { createSecureContext, rootCertificates } = await import("node:tls");
  const read = (path: string | undefined) => (path && existsSync(path) ? [readFileSync(path, "utf8")] : []);
  const system = read(SYSTEM_BUNDLES.find(existsSync));
  const named = new Set([environment.SSL_CERT_FILE, environment.NODE_EXTRA_CA_CERTS]);
  const own = [...named].flatMap((path) => read(path && pathIn(workingDirectory, path)));
  const authorities = ca ?? [...own, ...(system.length > 0 ? system : rootCertificates)];
  return { secureContext: createSecureContext({ ca: authorities, cert, key }), rejectUnauthorized: !skipVerification };
}
