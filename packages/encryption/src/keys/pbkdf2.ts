import { pbkdf2 as derive, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { defineBlock } from "@terrace/schema";
import { Type } from "@terrace/values";
import { bytesOf, type Hint, type KeyProviderKind } from "./key-provider.ts";

const SHORTEST_PASSPHRASE = 16;
const HASHES = ["sha256", "sha512"];
/** A stored count is not trusted: a damaged one could keep a run busy for hours. */
const MOST_ITERATIONS = 100_000_000;
const MOST_BYTES = 1024;

const [text, number] = [Type.string, Type.number].map((type) => ({ type, optional: true })) as [Optional, Optional];
type Optional = { type: Type; optional: true };

function keyFrom(
  passphrase: Buffer,
  { salt, iterations, hash_function: hash, key_length: length }: Hint,
): Promise<Buffer> {
  const isWhole = (given: unknown, most: number): given is number =>
    Number.isInteger(given) && Number(given) > 0 && Number(given) <= most;
  if (!isWhole(iterations, MOST_ITERATIONS) || !isWhole(length, MOST_BYTES) || !HASHES.includes(String(hash)))
    throw new Error("its stored settings are damaged");
  if (passphrase.length < SHORTEST_PASSPHRASE)
    throw new Error(`the chained key has under ${SHORTEST_PASSPHRASE} bytes`);
  return promisify(derive)(passphrase, bytesOf(salt), iterations, length, String(hash));
}

/** Derives a key from a passphrase, with a new salt for each run that writes. */
export const pbkdf2: KeyProviderKind = {
  schema: defineBlock({
    passphrase: text,
    hash_function: text,
    iterations: number,
    key_length: number,
    salt_length: number,
  }),
  takesChain: true,

  open(given, { isChained }) {
    const passphrase = Buffer.from(given.text("passphrase") ?? "");
    if (isChained === passphrase.length > 0) given.refuse("give either passphrase or chain");
    if (!isChained && passphrase.length < SHORTEST_PASSPHRASE)
      given.refuse(`the passphrase must have at least ${SHORTEST_PASSPHRASE} bytes`);
    const settings = {
      iterations: given.whole("iterations", 600_000, 200_000, MOST_ITERATIONS),
      hash_function: given.text("hash_function") ?? "sha512",
      key_length: given.whole("key_length", 32, 1, MOST_BYTES),
    };
    if (!HASHES.includes(settings.hash_function)) given.refuse(`hash_function must be ${HASHES.join(" or ")}`);
    const saltLength = given.whole("salt_length", 32, 1, MOST_BYTES);
    return {
      async fresh(chained) {
        const hint = { salt: randomBytes(saltLength).toString("base64"), ...settings };
        return { key: await keyFrom(chained ?? passphrase, hint), hint };
      },
      again: async (hint, chained) => keyFrom(chained ?? passphrase, hint),
    };
  },
};
