import { generateKeyPairSync, randomBytes, sign } from "node:crypto";

/** A key and its certificate, both in PEM. */
export interface ClientIdentity {
  readonly key: string;
  readonly cert: string;
}

const Tag = { integer: 2, bits: 3, oid: 6, text: 12, time: 24, sequence: 48, set: 49, version: 160 } as const;

function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const content = Buffer.concat(parts);
  const size = content.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.from([tag, ...length]), content]);
}

const time = (hoursFromNow: number): Buffer =>
  der(Tag.time, Buffer.from(new Date(Date.now() + hoursFromNow * 3600_000).toISOString().replace(/[-:T]|\.\d+/g, "")));

const certificatePem = (bytes: Buffer): string =>
  `-----BEGIN CERTIFICATE-----\n${bytes.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END CERTIFICATE-----\n`;

/** Makes a self-signed X.509 certificate for one plugin process to trust. Node can sign, but has no builder for these. */
export function createIdentity(): ClientIdentity {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const ecdsaWithSha256 = der(Tag.sequence, der(Tag.oid, Buffer.from("2a8648ce3d040302", "hex")));
  const commonName = der(Tag.oid, Buffer.from("550403", "hex"));
  const name = der(Tag.sequence, der(Tag.set, der(Tag.sequence, commonName, der(Tag.text, Buffer.from("localhost")))));
  const signed = der(
    Tag.sequence,
    der(Tag.version, der(Tag.integer, Buffer.of(2))),
    der(Tag.integer, Buffer.of(1), randomBytes(15)),
    ecdsaWithSha256,
    name,
    der(Tag.sequence, time(-1), time(24 * 365)),
    name,
    publicKey.export({ type: "spki", format: "der" }),
  );
  const signature = der(Tag.bits, Buffer.of(0), sign("sha256", signed, privateKey));
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
    cert: certificatePem(der(Tag.sequence, signed, ecdsaWithSha256, signature)),
  };
}
