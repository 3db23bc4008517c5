import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeState, encodeState } from "../src/index.ts";
import { JsonReader } from "../src/json-reader.ts";
import { bytesOf, textOf } from "../src/pieces.ts";

function outcome(reader) {
  try {
    const fields = [];
    reader.fields((name) => fields.push([name, reader.skipNull() || reader.raw()]));
    reader.end();
    return fields;
  } catch (thrown) {
    return thrown.message;
  }
}

test("text gives the same fields, or the same error and line, wherever it is divided", () => {
  const data = fc.dictionary(fc.string({ unit: "grapheme" }), fc.jsonValue({ stringUnit: "grapheme" }));
  fc.assert(
    fc.property(data, fc.integer({ min: 1, max: 9 }), fc.option(fc.nat(200), { freq: 2 }), (fields, size, cut) => {
      const bytes = Buffer.from(JSON.stringify(fields, null, 1)).subarray(0, cut ?? undefined);
      expect(outcome(new JsonReader("", textOf(bytes, size)))).toEqual(outcome(new JsonReader(bytes.toString())));
    }),
  );
});

test("bytes that are written in pieces are those of the whole text", () => {
  const texts = ["a", "é😀".repeat(40_000), "", "語".repeat(70_000), "z"];
  expect(Buffer.from(texts.join("")).equals(bytesOf(texts))).toBe(true);
});

test("a large state has an object a line, and is read from its bytes", () => {
  const object = (key) =>
    `\n{"index_key":${key},"schema_version":0,"attributes":{"a":"${"é\\\\".repeat(200)}"},"sensitive_attributes":[],"identity_schema_version":0}`;
  const resource = (name) =>
    `{"mode":"managed","type":"t","name":"${name}","provider":"provider[\\"a.io/b/c\\"]","instances":[${Array.from({ length: 800 }, (_, key) => object(key))}]}`;
  const text = `{"version":4,"terraform_version":"1.15.5","serial":1,"lineage":"l","outputs":{},"resources":[${resource("a")},${resource("b")}],"check_results":null}\n`;
  expect(encodeState(decodeState(Buffer.from(text), "s")) === text).toBe(true);
});
