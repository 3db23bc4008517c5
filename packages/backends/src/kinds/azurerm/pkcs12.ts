import { createPrivateKey, X509Certificate } from "node:crypto";
import forge from "node-forge";
import { invalidSettings } from "../settings.ts";

const derOf = (value: forge.asn1.Asn1): Buffer => Buffer.from(forge.asn1.toDer(value).getBytes(), "binary");

/** AES takes a password as UTF-8, but the file's MAC and the older ciphers as UTF-16, and the library has one form for all. */
function opened(pkcs12: Buffer, password: string): forge.pkcs12.Pkcs12Pfx {
  const whole = forge.asn1.fromDer(pkcs12.toString("binary"), false);
  try {
    return forge.pkcs12.pkcs12FromAsn1(whole, false, password);
  } catch {
    const withoutMac = { ...whole, value: whole.value.slice(0, 2) };
    return forge.pkcs12.pkcs12FromAsn1(withoutMac, false, forge.util.encodeUtf8(password));
  }
}

/** The key in a PKCS #12 file and its own certificate, as PEM, which is all that Azure's library reads. */
export function pemOf(pkcs12: Buffer, password: string): string {
  try {
    const bags = opened(pkcs12, password).safeContents.flatMap(({ safeBags }) => safeBags);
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
