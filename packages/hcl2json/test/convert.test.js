// The expected results are those of @cdktf/hcl2json 0.21.0, found by running it, unless a test says that they differ.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { convertFiles, parse } from "../src/index.ts";
import { file } from "./generate.js";

test.each([
  ["[1.50, 01, -1, -0, 1e400, !true, null]", [1.5, 1, -1, -0, Number.POSITIVE_INFINITY, false, null]],
  ["12345678901234567890123", 1.2345678901234568e22],
  ['[--1, (1), 1 + 2, -"1", a.*.b[0]]', ["${--1}", "${(1)}", "${1 + 2}", '${-"1"}', "${a.*.b[0]}"]],
  ["f(\na, # c\nb...)", "${f(\na, # c\nb...)}"],
  ['["${1}", "${[a]}", "${b ? 1 : 2}"]', [1, ["${a}"], "${b ? 1 : 2}"]],
  ['"a${1.50}${null}${"b${c}"}${-1} ${~ d}"', "a1.5nullb${c}${-1}${d}"],
  ['"$${a} %%{b} \\u0024{c} $$ e\\u0301\\n"', "$${a} %%{b} $${c} $$ é\n"],
  ['"a${b ? "x" : c ? 1 : ""}"', "a%{if b}x%{else}%{if c}1%{endif}%{endif}"],
  ['"%{ for k,v in b[0] }${v}%{ endfor }%{if a}${null}%{endif}"', "%{for k, v in b[0]}${v}%{endfor}"],
  ["<<-E\r\n  a\r\n   ${b}\\n\r\n  E", "a\r\n ${b}\\n\r\n"],
  ['{ b = 1, a.b = 2, (c) = 3, "x${d}" = 4, 1.50 = 5, b = 6 }', { "${(c)}": 3, 1.5: 5, "a.b": 2, b: 6, "x${d}": 4 }],
  ['"\ufffd\ud800"', "\ufffd\ufffd"],
])("converts %j", async (source, wanted) => {
  expect(await parse("a.tf", `x = ${source}\n`)).toStrictEqual({ x: wanted });
});

test.each([
  ["\ufeffb x {}\nb x { k = 1 }\na {}", '{"a":[{}],"b":{"x":[{},{"k":1}]}}'],
  ["a {}\na = 1", '{"a":1}'],
  [
    '__proto__ x { a = { "😀" = 1, "～" = 2, __proto__ = 3 } }',
    '{"__proto__":{"x":[{"a":{"__proto__":3,"～":2,"😀":1}}]}}',
  ],
  ["# a\rb", "{}"],
])("lays out %j", async (source, json) => expect(JSON.stringify(await parse("a.tf.json", source))).toBe(json));

test.each([
  ["a {", "parse config: [a.tf:1,3-4: Unclosed configuration block; "],
  ["a=1\na=2", "parse config: [a.tf:2,1-2: Attribute redefined; "],
  ["a x {}\na {}", "convert to HCL: a.tf:2"],
  ["a {}\na x {}", "convert to HCL: a.tf:2"],
  ["a = -true", "a.tf:1,6-10: Invalid operand; "],
  ["a = 1e1000000000", "convert to HCL: a.tf:1"],
  [undefined, "must be a string"],
])("rejects %j", (source, message) => expect(parse("a.tf", source)).rejects.toThrow(message));

test("any text converts to plain data, or is rejected with its place", () =>
  fc.assert(
    fc.asyncProperty(file, (text) =>
      parse("a.tf", text).then(
        (result) => void expect(JSON.stringify(structuredClone(result))).toBe(JSON.stringify(result)),
        ({ message }) => void expect(message).toMatch(/^(parse config: \[|convert to HCL: )a\.tf:\d/),
      ),
    ),
  ));

function converted(files) {
  const folder = mkdtempSync(join(tmpdir(), "terrace-hcl2json-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "folder.tf"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return convertFiles(folder);
}

test("a folder's files are joined, and its JSON is merged in", async () => {
  const json = '{"r": {"x": [{"n": 3}], "empty": {}}, "s": {"k": 2}}';
  const files = { "b.tf": "r x { n = 2 }", "a.tf": "s = 1\nr x { n = 1 }", "c.tf.json": json, "d.tfvars": "no = 1" };
  expect(await converted(files)).toStrictEqual({ r: { x: [{ n: 1 }, { n: 2 }, { n: 3 }] }, s: { k: 2 } });
  expect(await converted({})).toStrictEqual({});
});

test("unlike the original, a folder's errors name their file, and JSON cannot reach a prototype", async () => {
  await expect(converted({ "a.tf": "a = 1", "b.tf": "\ufeffa = 2" })).rejects.toThrow(
    "[b.tf:1,1-2: Attribute redefined",
  );
  await expect(converted({ "a.tf.json": "{" })).rejects.toThrow("a.tf.json: ");
  const result = await converted({ "a.tf.json": '\ufeff{"__proto__": {"polluted": 1}}' });
  expect([Object.keys(result), {}.polluted]).toEqual([["__proto__"], undefined]);
});
