import crypto from "node:crypto";
import { afterEach, expect, test, vi } from "vitest";
import { folder } from "./folder.js";

afterEach(() => vi.restoreAllMocks());

const TEXTS = ["", "plain", "é😀", "long ".repeat(100)];
const FUNCTIONS = ["md5", "sha1", "sha256", "sha512", "base64sha256", "base64sha512"];

const hashOf = (name, text) =>
  crypto
    .createHash(name.replace("base64", ""))
    .update(text)
    .digest(name.startsWith("base64") ? "base64" : "hex");

test.each([0, 1])("texts have the same hashes when Node's FIPS mode is %i", async (mode) => {
  vi.spyOn(crypto, "getFips").mockReturnValue(mode);
  const native = vi.spyOn(crypto, "hash");
  const calls = FUNCTIONS.flatMap((name) => TEXTS.map((text) => [name, text]));
  const list = calls.map(([name, text]) => `${name}("${text}")`).join(", ");
  const { project } = await folder(`output "hashes" {\n  value = [${list}]\n}\n`);
  const { outputs } = await project.apply();
  expect(outputs.hashes).toEqual(calls.map(([name, text]) => hashOf(name, text)));
  expect(native.mock.calls.some(([algorithm]) => algorithm === "md5")).toBe(mode === 0);
});
