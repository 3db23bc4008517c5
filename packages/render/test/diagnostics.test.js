import { error, warning } from "@terrace/diagnostics";
import { expect, test } from "vitest";
import { diagnosticToJson, renderDiagnostics } from "../src/index.ts";

function rangeOf(text, part, name = "main.tf") {
  return { file: { name, text }, start: text.indexOf(part), end: text.indexOf(part) + part.length };
}

const SOURCE = 'output "o" {\n  value = ["é", var.gone]\n}\n';
const undeclared = {
  ...error("Undeclared", "Declare it.", rangeOf(SOURCE, "var.gone")),
  values: [{ traversal: "var.a", statement: "is 1" }],
};

test("a diagnostic points at its place, once", () => {
  expect(renderDiagnostics([undeclared, undeclared])).toBe(`
Error: Undeclared

  on main.tf line 2, in output "o":
   2:   value = ["é", var.gone]
                      ^^^^^^^^
    │ var.a is 1

Declare it.
`);
});

test("in a narrow window it is wrapped, and its source line is cut around the pointer", () => {
  const source = `x = [${"1, ".repeat(30)}var.gone${", 2".repeat(30)}]\n`;
  const diagnostic = error(
    "A title that is too long for the window",
    "A detail that is just as long as that.",
    rangeOf(source, "var.gone"),
  );
  expect(renderDiagnostics([diagnostic], { width: 30 })).toBe(`
Error: A title that is too
long for the window

  on main.tf line 1:
   1: … 1, 1, var.gone, 2, 2…
              ^^^^^^^^

A detail that is just as long
as that.
`);
});

test("its JSON counts columns in characters and offsets in bytes", () => {
  expect(diagnosticToJson(undeclared)).toMatchObject({
    range: { filename: "main.tf", start: { line: 2, column: 17, byte: 30 }, end: { line: 2, column: 25, byte: 38 } },
    snippet: {
      context: 'output "o"',
      code: '  value = ["é", var.gone]',
      start_line: 2,
      highlight_start_offset: 17,
      highlight_end_offset: 25,
    },
  });
});

test("concealed lines appear in neither form", () => {
  const diagnostic = error("Wrong", "", rangeOf('key = "hunter2"', "key", "a.tfvars"));
  expect(renderDiagnostics([diagnostic], { conceals: () => true })).toMatch(/on a\.tfvars line 1 \(not shown[^=]*$/);
  expect(diagnosticToJson(diagnostic, () => true).snippet).toBeUndefined();
});

test("a huge line or range is cut, and control characters are escaped", () => {
  const line = `${"x".repeat(50_000)}HERE\x1b[2J${"y".repeat(50_000)}`;
  const text = renderDiagnostics([
    error("A\x07", "B\x1b", rangeOf(line, "HERE")),
    error("Tall", "", rangeOf("a\n".repeat(999), "a\n".repeat(999))),
  ]);
  expect(text).toContain("HERE\\u001b[2J");
  expect(text).toMatch(/A\\u0007.*B\\u001b/s);
  expect(text.length).toBeLessThan(700);
});

test("a range at the end of the file has a snippet", () => {
  const file = { name: "main.tf", text: "a = [\n" };
  expect(renderDiagnostics([error("Open", "", { file, start: 6, end: 6 })])).toContain("on main.tf line 2:");
});

test("prose is wrapped, and a flood of warnings is counted", () => {
  expect(renderDiagnostics([error("E", "one two three\n  kept as it is")], { width: 10 })).toContain(
    "one two\nthree\n  kept as it is",
  );
  const many = Array.from({ length: 10 }, (_, at) => warning("Old", `Number ${at}.`));
  expect(renderDiagnostics(many, { compact: true })).toBe(`${"Warning: Old\n".repeat(3)}(and 7 more of "Old")\n`);
});

test("the snippet of a failed call has the function", () => {
  const { snippet } = diagnosticToJson({ ...undeclared, call: { name: "f", signatureJson: '{"name":"f"}' } });
  expect(snippet.function_call).toEqual({ called_as: "f", signature: { name: "f" } });
});
