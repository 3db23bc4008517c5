import fc from "fast-check";
import { expect, test } from "vitest";
import { Editor, print, quote } from "../src/index.ts";

test.each([
  ["a   =  1 # c\nb=2\n", "a", "3", "a   =  3 # c\nb=2\n"],
  ["a = 1", "b", "2", "a = 1\nb = 2\n"],
  ["a = 1 # c\r\n\r\nx {}\r\n", "b", "2", "a = 1 # c\r\nb = 2\r\n\r\nx {}\r\n"],
  ["a = { x = 1 }\n", ["a", "y z"], "2", 'a = { x = 1, "y z" = 2 }\n'],
  ['a = {\n\t"x" : 1, # c\n}\n', ["a", "y"], "2", 'a = {\n\t"x" : 1, # c\n\ty = 2\n}\n'],
  ["a = {}\n", ["a", "for", "k"], "2", 'a = {\n  "for" = { k = 2 }\n}\n'],
  ["a = 1\n", "a", "<<E\nx\nE\n", "a = <<E\nx\nE\n"],
])("in %j sets %j", (text, path, value, wanted) => {
  expect(new Editor(text).set([], path, value).text).toBe(wanted);
});

test.each([
  ["# keep\na = 1 # gone\nb = 2\n", "a", "# keep\nb = 2\n"],
  ["a = { x = 1, y = 2, x = 3 }\n", ["a", "x"], "a = { y = 2, }\n"],
  ["a = { x = 1, y = 2\r\n  z = 3\r\n}\r\n", ["a", "y"], "a = { x = 1,\r\n  z = 3\r\n}\r\n"],
  ["a = 1\n", ["a", "x"], "a = 1\n"],
])("from %j removes %j", (text, path, wanted) => {
  expect(new Editor(text).remove([], path).text).toBe(wanted);
});

test("blocks are found, added, replaced and removed", () => {
  const web = ["resource", "t", "web"];
  const editor = new Editor('resource t "web" { a = 1 }\n').set([web], "b", "2");
  expect(editor.text).toBe('resource t "web" {\n  a = 1\n  b = 2\n}\n');
  editor.setBlock([web, ["rule"]], "x = 1").setBlock([web, ["rule", 1]]);
  editor.setBlock([web, ["rule", 1]], "y=<<E\n raw\nE").removeBlock([web, ["rule", 0]]);
  expect(print(editor.getBlock([web, ["rule"]]))).toBe("rule {\n    y = <<E\n raw\nE\n  }");
  expect(editor.removeBlock([web]).text).toBe("");
});

test("a change that is ambiguous or would break the file changes nothing", () => {
  const text = "a = f()\nb {}\nb {}\n";
  const editor = new Editor(text);
  expect(() => editor.set([["b"]], "x", "1")).toThrow("Cannot edit");
  expect(() => editor.set([["c"]], "x", "1")).toThrow("Cannot edit");
  expect(() => editor.set([], ["a", "x"], "1")).toThrow("Cannot edit");
  expect(() => editor.set([], "x = 1\ny", "2")).toThrow("Cannot edit");
  expect(() => editor.set([], "a", "1\nevil = 2")).toThrow("Extra characters");
  expect(() => editor.setBlock([["c"]], "}\nevil {")).toThrow();
  expect(editor.text).toBe(text);
});

test("any key and text that are set read back, and removing them restores the file", () => {
  const text = "a = {\n  first = 1 # c\n}\n";
  const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...'$%{}"\\\n') }));
  fc.assert(
    fc.property(anyText, anyText, (key, value) => {
      fc.pre(key !== "first");
      const editor = new Editor(text).set([], ["a", key], quote(value));
      expect(editor.get([], ["a", key]).value).toBe(value);
      expect(editor.remove([], ["a", key]).text).toBe(text);
    }),
  );
});
