import { createMessage, generateKey, revokeKey, sign } from "openpgp";
import { expect, test } from "vitest";
import { signerOf } from "../src/node/install/sources/signature.ts";

test("a subkey signs for its key, unless that is revoked", async () => {
  const { privateKey: key } = await generateKey({
    userIDs: [{ name: "Test" }],
    subkeys: [{ sign: true }],
    format: "object",
  });
  const text = Buffer.from("checksums");
  const message = await createMessage({ binary: text });
  const signature = await sign({ message, signingKeys: key, detached: true, format: "binary" });
  const armor = key.toPublic().armor();
  expect(await signerOf(text, signature, ["no key", armor])).toBe(key.getKeyID().toHex().toUpperCase());
  expect(await signerOf(text, Buffer.from("no signature"), [armor])).toBeUndefined();
  expect(await signerOf(text, signature, [(await revokeKey({ key })).publicKey])).toBeUndefined();
});
