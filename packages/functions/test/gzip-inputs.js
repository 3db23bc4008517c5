import { createHash } from "node:crypto";

const noise = (size) => createHash("shake256", { outputLength: size }).update("seed").digest();

const KINDS = {
  same: (size) => "a".repeat(size),
  noise: (size) => noise(size).toString("base64"),
  words: (size) => Array.from(noise(size), (byte) => `${(byte * byte).toString(36)}${byte % 9 ? " " : "\n"}`).join(""),
};

/** Texts from empty to 1 MB, by name. The sizes lie around the ends of the compressor's window and blocks. */
export const gzipInputs = () =>
  [0, 1, 300, 32_768, 65_535, 65_537, 1_048_576].flatMap((size) =>
    Object.entries(KINDS).map(([kind, make]) => [`${kind}-${size}`, () => make(Math.max(size, 1)).slice(0, size)]),
  );
