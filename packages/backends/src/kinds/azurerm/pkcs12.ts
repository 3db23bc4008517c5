import { createPrivateKey, X509Certificate } from "node:crypto";
import forge from "node-forge";
import { invalidSettings } from "../settings.ts";

const derOf = (value: forge.asn1.Asn1): Buffer => Buffer.from(forge.asn1.toDer(value).getBytes(), "binary");

/** The key in a PKCS #12 file and its own certificate, as PEM, which is all that Azure's library reads. */
export function pemOf(pkcs12: Buffer, password: string): string {
  try {
    const archive = forge.pkcs12.pkcs12FromAsn1(forge.asn1.fromDer(pkcs12.toString("binary"), false), false, password);
    const bags = archive.safeContents.flatMap(({ safeBags }) => safeBags);
    const certificates = bags
      .filter(({ type }) => type === forge.pki.oids.certBag)
      .map(({ cert, asn1 }) => new X509Certificate(derOf(cert ? forge.pki.certificateToAsn1(cert) : asn1)));
    for (const key of bags.flatMap(({ key }) => (key ? [forge.pki.privateKeyToPem(key)] : []))) {
      const own = certificates.find((certificate) => certificate.checkPrivateKey(createPrivateKey(key)));
      if (own) return `${own}\n${key}`;
    }
  } catch {
    // The library's messages speak of ASN.1, and say no more than the one below.
  }
  throw invalidSettings(
    'The client certificate must be a PKCS #12 file with an RSA key, which "client_certificate_password" opens.',
  );
}
