import { textOf } from "@terrace/diagnostics";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  childrenOf,
  decodeSource,
  expressionInString,
  format,
  parse,
  parseFile,
  quote,
  readAnyBody,
  readAttributes,
  templateInString,
} from "../src/index.ts";
import { problemsOf, show } from "./printing.js";

const outline = (body) => {
  const { attributes, blocks } = readAnyBody(body, {});
  return [
    ...[...attributes.values()].map(({ name, expression }) => `${name}=${show(expression)}`),
    ...blocks.map((block) => `${textOf(block.header)}{${outline(block.body)}}`),
  ].join(" ");
};

describe("native syntax", () => {
  test("keeps blocks, labels, comments and ranges", () => {
    const result = parse('\ufeff# one\r\nb "x y" z { a = 1 } // two\n/* three */ c {\n  d {}\n}', "a.tf");
    expect(result.diagnostics).toEqual([]);
    expect(outline(result.body)).toBe('b "x y" z{a=1} c{d{}}');
    expect(result.comments.map(textOf)).toEqual(["# one", "// two", "/* three */"]);
    const { blocks } = readAnyBody(result.body, {});
    expect(blocks[0].labels).toEqual(["x y", "z"]);
    expect(blocks.map(textOf)).toEqual(['b "x y" z { a = 1 }', "c {\n  d {}\n}"]);
  });

  test.each([
    ["b {\n  a = 1\n", "a.tf:1 Unclosed configuration block"],
    ["b {\n  a = 1, c = 2\n}", "a.tf:2 Unexpected comma after argument"],
    ["b {\n  a =\n}", "a.tf:2 Invalid expression"],
    ["b { a = 1\n  c = 2 }", "a.tf:1 Invalid single-argument block definition"],
    ['b {\n  "a" = 1\n}', "a.tf:2 Invalid argument name"],
    ["b {}\n}", "a.tf:2 Argument or block definition required"],
    ['b "${x}" {}', "a.tf:1 Invalid string literal"],
    ["a = 1\na = 2", "a.tf:2 Attribute redefined"],
    ['b {\n  a = "open\n}', "a.tf:2 Invalid multi-line string"],
  ])("%j has one error", (text, problem) => expect(problemsOf(parse(text, "a.tf"))).toEqual([problem]));

  test("goes on after each broken item", () => {
    const result = parse('b {\n  a = [1 2,\n    "}", <<E\n}\nE\n  ]\n  c = 3\n  d = f(1\n}\ne = ;\nf = 4\n', "a.tf");
    expect(problemsOf(result)).toEqual([
      "a.tf:2 Missing item separator",
      "a.tf:9 Missing argument separator",
      "a.tf:10 Invalid character",
    ]);
    expect(outline(result.body)).toBe("e=invalid f=4 b{a=invalid c=3 d=invalid}");
  });

  test("stops at the nesting limit, and after many errors", () => {
    expect(problemsOf(parse(`${"b {\n".repeat(100_000)}${"}\n".repeat(100_000)}`, "a.tf"))).toEqual([
      "a.tf:501 Nesting is too deep",
    ]);
    expect(problemsOf(parse("?\n".repeat(100_000), "a.tf")).slice(25)).toEqual(["a.tf:26 Too many syntax errors"]);
  });
});

describe("JSON", () => {
  test("keeps digits, and reads escapes", () => {
    expect(outline(parse('{"//": 0, "a": [1.10e400, "\\u00e9\\ud800", {"//": null}]}', "a.tf.json").body)).toBe(
      'a=[1.10e400, "é\ufffd", {"//" = null}]',
    );
  });

  test.each([
    ["", "1 Root value must be object"],
    ['{"a": 1,\n}', "1 Trailing comma in object"],
    ['{"a": [1\n2]}', "2 Missing comma"],
    ['{\n"a": 01}', "2 Invalid JSON value"],
    ['{\n"a": "\\x"}', "2 Invalid JSON string"],
    ["{}\n{}", "2 Extraneous data after value"],
    ["[".repeat(100_000), "1 Nesting is too deep"],
  ])("error %#", (text, problem) => expect(problemsOf(parse(text, "a.json"))).toEqual([`a.json:${problem}`]));

  test("what is inside a string has ranges in the file, past its escapes", () => {
    const { attributes } = readAttributes(
      parse(String.raw`{"a": "\n\u00e9${"$"}{f(\"x\", var.b)}", "t": "list(string)"}`, "a.json").body,
    );
    const call = templateInString(attributes.get("a").expression).expression.parts[1];
    expect(childrenOf(call).map(textOf)).toEqual(['\\"x\\"', "var.b"]);
    expect(textOf(expressionInString(attributes.get("t").expression).expression.args[0])).toBe("string");
  });

  test("agrees with JSON.parse", () => {
    const plain = (node) =>
      node.kind === "tuple"
        ? node.items.map(plain)
        : node.kind === "object"
          ? Object.fromEntries(node.items.map(({ key, value }) => [key.value, plain(value)]))
          : node.kind === "number"
            ? Number(node.text)
            : node.value;
    fc.assert(
      fc.property(fc.json(), (json) => {
        expect(plain(readAttributes(parse(`{"a": ${json}}`, "a.json").body).attributes.get("a").expression)).toEqual(
          JSON.parse(json),
        );
      }),
    );
  });
});

test("any text gives a tree and a bounded number of errors, all inside the file", () => {
  const fragments = [
    "a",
    " ",
    "\n",
    "\r\n",
    "=",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    '"',
    "${",
    "%{",
    "~}",
    "if ",
    "for ",
    "<<E\n",
    "E\n",
    "\\",
    "/*",
    "*/",
    "#",
    ".",
    "*",
    "?",
    ":",
    ",",
    "1",
    "😀",
  ];
  const noise = fc.array(fc.constantFrom(...fragments), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      fc.constantFrom("", "a = ", 'b {\na = "', '{"a":'),
      noise,
      fc.constantFrom("a.tf", "a.tf.json"),
      (start, rest, name) => {
        const { file, diagnostics } = parse(start + rest, name);
        expect(diagnostics.length).toBeLessThanOrEqual(26);
        expect(
          diagnostics.filter(
            ({ range }) => !(range.start >= 0 && range.start <= range.end && range.end <= file.text.length),
          ),
        ).toEqual([]);
      },
    ),
    { numRuns: 3000 },
  );
});

describe("encodings", () => {
  const problems = (bytes, name = "a.tf") => parseFile(decodeSource(new Uint8Array(bytes), name).file).diagnostics;

  test("UTF-8 is kept exactly", () => {
    expect(decodeSource(Buffer.from('\ufeffa = "é"'), "a.tf")).toEqual({
      file: { name: "a.tf", text: '\ufeffa = "é"' },
      diagnostics: [],
    });
  });

  test.each([
    [Buffer.from("\ufeffa = 1\nb = 2\n", "utf16le"), "a.tf"],
    [Buffer.from("\ufeff# a\nb = 2\n", "utf16le").swap16(), "a.tf"],
    [Buffer.from("\ufeff{}", "utf16le"), "a.tf.json"],
    [Buffer.from("a = 1", "utf16le"), "a.tf"],
    [Buffer.from('# é\na = "é"', "latin1"), "a.tf"],
    [Buffer.from("a = <<E\n# é\nE\n", "latin1"), "a.tf"],
    [Buffer.from("café = 1", "latin1"), "a.tf"],
    [Buffer.from('{ "a": "é" }', "latin1"), "a.tf.json"],
  ])("another one is an error that names the cause (%#)", (bytes, name) => {
    expect(problems(bytes, name)).toMatchObject([{ severity: "error", detail: expect.stringContaining("as UTF-8") }]);
  });

  test("stray bytes in comments are read, but never formatted", () => {
    const bytes = Buffer.from("# é\na=1 /* é */", "latin1");
    const { text } = decodeSource(bytes, "a.tf").file;
    expect(problems(bytes)).toEqual([]);
    expect(format(text)).toMatchObject({ text, diagnostics: [{ summary: "Invalid character encoding" }] });
  });

  test("U+FFFD can be written as an escape", () => {
    expect(parse(`a = ${quote("\ufffd")}`, "a.tf")).toMatchObject({
      body: { attributes: [{ expression: { value: "\ufffd" } }] },
      diagnostics: [],
    });
  });

  test.each(["# c\ra = 1\r", "a = 1\rb = 2"])("lines that end with CR alone are an error: %j", (text) => {
    expect(problems(Buffer.from(text))).toMatchObject([{ summary: "Unsupported line endings" }]);
  });
});

test("quoted names and commas are read only on request", () => {
  const text = 'a {\n  "b/c" = 1,\n  d { "e" = 2, f = 3 }\n}\n';
  const { body, diagnostics } = parse(text, "rc", { quotedNames: true });
  expect([outline(body), diagnostics]).toEqual(["a{b/c=1 d{e=2 f=3}}", []]);
  expect(parse(text, "rc").diagnostics[0].summary).toBe("Invalid argument name");
});

test("an error in a JSON string's template has its place in the file", () => {
  const text = '{ "a": "\\t${1 + *}" }';
  const [{ range }] = templateInString(parse(text, "a.tf.json").body.value.items[0].value).diagnostics;
  expect([range.file.text, range.start]).toEqual([text, text.indexOf("*")]);
});
