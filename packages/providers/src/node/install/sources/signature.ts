import { config, createMessage, enums, readKeys, readSignature } from "openpgp";

/**
 * Checks a detached signature, and gives the ID of the key that made it, or nothing if none of the keys did.
 * As in Terraform a key may have expired, since old releases are not signed again. It may not be revoked.
 */
export async function signerOf(text: Uint8Array, signature: Uint8Array, armoredKeys: readonly string[]) {
  const [data = {}] = (await createMessage({ binary: text })).packets;
  const read = await readSignature({ binarySignature: signature }).catch(() => undefined);
  const keys = await Promise.all(armoredKeys.map((armoredKeys) => readKeys({ armoredKeys }).catch(() => [])));
  const rules = { ...config, rejectMessageHashAlgorithms: new Set([enums.hash.md5, enums.hash.ripemd]) };
  for (const packet of read?.packets ?? []) {
    const { signatureType: type, issuerKeyID, created } = packet;
    if (type !== enums.signature.binary && type !== enums.signature.text) continue;
    for (const key of keys.flat()) {
      const [part] = key.getKeys(issuerKeyID);
      if (!part || (await key.isRevoked())) continue;
      const checked = packet.verify(part.keyPacket, type, data, created ?? undefined, true, rules);
      if (
        await checked.then(
          () => true,
          () => false,
        )
      )
        return key.getKeyID().toHex().toUpperCase();
    }
  }
  return undefined;
}
