// What the recorded expressions cannot show: impure results, limits, and properties.
import { constants, generateKeyPairSync, publicEncrypt } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { identical, parseJson, Value, valueFromJson } from "@terrace/values";
import { compareSync } from "bcryptjs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { power } from "../src/formats/power.ts";
import { call } from "./calling.js";

const text = fc.string({ unit: "binary" }).map(Value.string);

test("bcrypt, uuid and timestamp have their forms", () => {
  const hash = call("bcrypt", "password", 4).value;
  expect(hash).toMatch(/^\$2a\$04\$/);
  expect(compareSync("password", hash)).toBe(true);
  expect(call("uuid").value).toMatch(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
  expect(call("timestamp").value).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
});

test.each(["pkcs1", "pkcs8"])("rsadecrypt reads a %s key", (type) => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const ciphertext = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from("é!"));
  expect(call("rsadecrypt", ciphertext.toString("base64"), privateKey.export({ type, format: "pem" })).value).toBe(
    "é!",
  );
});

test("rsadecrypt reads an OpenSSH key, and refuses bad input", () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const jwk = privateKey.export({ format: "jwk" });
  const field = (bytes) =>
    Buffer.concat([Buffer.from([0, 0, bytes.length >> 8, bytes.length & 255]), Buffer.from(bytes)]);
  const fields = (...parts) => Buffer.concat(parts.map(field));
  const [n, e, ...secrets] = ["n", "e", "d", "qi", "p", "q"].map((name) => [0, ...Buffer.from(jwk[name], "base64url")]);
  const file = Buffer.concat([
    Buffer.from("openssh-key-v1\0"),
    fields("none", "none", ""),
    Buffer.from([0, 0, 0, 1]),
    fields(fields("ssh-rsa", e, n), Buffer.concat([Buffer.alloc(8), fields("ssh-rsa", n, e, ...secrets, "")])),
  ]);
  const label = "OPENSSH PRIVATE KEY-----";
  const pem = `-----BEGIN ${label}\n${file.toString("base64")}\n-----END ${label}\n`;
  const ciphertext = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from("é!"));
  expect(call("rsadecrypt", ciphertext.toString("base64"), pem).value).toBe("é!");
  expect(() => call("rsadecrypt", "AQ==", pem)).toThrow("cannot be decrypted");
  expect(() => call("rsadecrypt", "AQ==", "no key")).toThrow("not an unencrypted RSA private key");
});

test("uuid differs each time, and uuidv5 never", () => {
  expect(call("uuid").value).not.toBe(call("uuid").value);
  expect(call("uuidv5", "dns", "www.example.com").value).toBe("2ed6657d-e927-568b-95e1-2665a8aea6a2");
});

test("extreme input is refused by naming the limit", () => {
  const thousand = call("range", 1000);
  const aliases = Array.from({ length: 10 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(10).fill(`*a${i}`)}]`);
  expect(() => call("setproduct", thousand, thousand, thousand)).toThrow("limit of 20,000,000 values");
  expect(() => call("yamldecode", `a0: &a0 [x]\n${aliases.join("\n")}`)).toThrow("limit of 20,000,000 values");
  expect(() => call("format", "%1000000000s", "x")).toThrow("limit of 100,000,000 characters");
  expect(() => call("indent", 1e9, "a\nb")).toThrow("limit of 100,000,000 characters");
  expect(call("regexall", "^(a+)+$", `${"a".repeat(10_000)}!`).items).toEqual([]);
});

test("a long list that is searched again and again gives the same answers", () => {
  const list = call("range", 100);
  for (let n = 98; n < 102; n++) expect(call("contains", list, n).value).toBe(n < 100);
  expect(call("contains", list, "1").value).toBe(false);
});

test("text survives Base64, URL escapes and gzip", () => {
  fc.assert(
    fc.property(text, fc.nat(300), (part, times) => {
      const given = Value.string(part.value.repeat(times));
      expect(call("base64encode", given).value).toBe(Buffer.from(given.value).toString("base64"));
      expect(call("base64decode", call("base64encode", given)).value).toBe(given.value);
      expect(call("urldecode", call("urlencode", given)).value).toBe(given.value);
      const zipped = call("base64gzip", given);
      expect(gunzipSync(Buffer.from(zipped.value, "base64")).toString()).toBe(given.value);
      expect(call("base64gunzip", zipped).value).toBe(given.value);
    }),
    { numRuns: 40 },
  );
});

test("data survives JSON and YAML", () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      const given = valueFromJson(parseJson(json));
      return ["json", "yaml"].every((format) =>
        identical(call(`${format}decode`, call(`${format}encode`, given)), given),
      );
    }),
  );
});

describe("pow", () => {
  test("of whole numbers is the exact result, rounded once", () => {
    fc.assert(
      fc.property(fc.integer({ min: -1000, max: 1000 }), fc.integer({ min: 0, max: 100 }), (base, exponent) => {
        expect(power(base, exponent)).toBe(Number(BigInt(base) ** BigInt(exponent)));
      }),
    );
  });

  test("of ten is the number as written", () => {
    for (let exponent = -323; exponent <= 308; exponent++) expect(power(10, exponent)).toBe(Number(`1e${exponent}`));
  });

  test.each([
    [1 + 2 ** -52, 2 ** 52, Math.E],
    [-1, 2 ** 70, 1],
    [1, Number.POSITIVE_INFINITY, 1],
    [2, 1024, Number.POSITIVE_INFINITY],
    [2, -2000, 0],
    [-8, 0.5, Number.NaN],
  ])("of %d and %d is %d", (base, exponent, expected) => {
    const found = power(base, exponent);
    expect(Object.is(found, expected) || Math.abs(found - expected) < 1e-15).toBe(true);
  });
});
