import { expect, test } from "vitest";
import { format, parse, print } from "../src/index.ts";

test.each([
  ["a=1 # one\nlong =[ 1,-2 ]   // two\n", "a    = 1       # one\nlong = [1, -2] // two\n"],
  ["b {\r\n\tx=f( {\r\ny=1\r\n} )\r\n}", "b {\r\n  x = f({\r\n    y = 1\r\n  })\r\n}"],
  ["a=<<E\n  x=${ b } $${ c }\nE\nbb=1\n", "a  = <<E\n  x=${b} $${ c }\nE\nbb = 1\n"],
  ['a={\n"👩‍👧"=1\nbbbb=2\n}\n', 'a = {\n  "👩‍👧"  = 1\n  bbbb = 2\n}\n'],
  ["नमस्ते=1\nabcde=2\n", "नमस्ते  = 1\nabcde = 2\n"],
  ['variable x {\ntype="list"\ndefault="${y}"\n}\n', 'variable "x" {\n  type    = list(string)\n  default = y\n}\n'],
  ["\ufeffa = 1\n  ", "a = 1\n  "],
  ['a = "${"${b}"}"\n', "a = b\n"],
  ['a = "${(b)\n+ (c)}"\n', "a = ((b)\n+ (c))\n"],
  ["a = b.0 .1\n", "a = b.0 .1\n"],
])("formats %j", (given, wanted) => {
  expect(format(given)).toEqual({ text: wanted, diagnostics: [] });
});

test("broken text and JSON come back unchanged", () => {
  expect(format("a=[1,\n")).toMatchObject({ text: "a=[1,\n", diagnostics: [{ severity: "error" }] });
  expect(format('{"a":   1}', "a.tf.json").text).toBe('{"a":   1}');
});

test("a node prints as it was written", () => {
  expect(print(parse("a = [ 1, # one\n]\n", "a.tf").body.attributes[0].expression)).toBe("[ 1, # one\n]");
});
