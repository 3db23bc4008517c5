import fc from "fast-check";
import { expect, test } from "vitest";
import { ModuleEditor } from "../src/index.ts";

const FILES = {
  "main.tf": `locals {\n  a = 1\n}\nlocals {\n  b = { k = 1 } # c\n}\n\n# The server\nresource t web {\n  x = 1\n  y = 1\n  rule { port = 1 }\n  rule { port = 2 }\n  dynamic d {}\n}\n\noutput ip { value = 1 }\n`,
  "override.tf": "resource t web {\n  y = 2\n}\n",
  "more.tf.json": '{"output": {"json": {"value": 1}}}',
};

test.each([
  ["local.b", "main.tf", "b = { k = 1 }", "b = 9"],
  ["local.b.k", "main.tf", "k = 1", "k = 9"],
  ["t.web.x", "main.tf", "x = 1", "x = 9"],
  ["t.web.y", "override.tf", "y = 2", "y = 9"],
  ["t.web.rule[1].port", "main.tf", "port = 2", "port = 9"],
  ["t.web.lifecycle.enabled", "main.tf", "d {}\n", "d {}\n\n  lifecycle {\n    enabled = 9\n  }\n"],
  ["output.ip.value", "main.tf", "value = 1", "value = 9"],
])("sets %s in %s", (address, name, before, after) => {
  expect(new ModuleEditor(FILES).set(address, "9").changedFiles).toEqual({
    [name]: FILES[name].replace(before, after),
  });
});

test.each([
  ["set", "local.c", "9", "does not declare"],
  ["set", "t.web", "9", "is a block"],
  ["set", "t.web.rule.port", "9", "There are 2 blocks"],
  ["set", "t.web.rule[0]", "9", "not an argument"],
  ["set", "t.web.d.x", "9", "with a label"],
  ["set", "output.json.value", "9", "more.tf.json is JSON"],
  ["moveBlock", "output.ip", "more.tf.json", "is JSON"],
  ["moveBlock", "output.ip", "override.tf", "no override file"],
  ["moveBlock", "output.ip", "m/a.tf", "beside main.tf"],
  ["moveBlock", "output.ip", "notes.txt", "a .tf or .tofu file"],
  ["moveBlock", "output.ip", "main.tofu", "Only one of"],
  ["moveBlock", "local.a", "a.tf", "cannot move alone"],
])("refuses to %s %s with %s", (method, address, argument, message) => {
  const editor = new ModuleEditor(FILES);
  expect(() => editor[method](address, argument)).toThrow(message);
  expect(editor.changedFiles).toEqual({});
});

test("a moved block takes its comments, and its new file's line endings", () => {
  const editor = new ModuleEditor({
    "a.tf": "# Licence\n\n# Mine\noutput a {\n} # end\n\noutput b {}\n",
    "b.tf": "# B\r\nlocals {}",
  });
  expect(editor.moveBlock("output.a", "b.tf").changedFiles).toEqual({
    "a.tf": "# Licence\n\noutput b {}\n",
    "b.tf": "# B\r\nlocals {}\r\n\r\n# Mine\r\noutput a {\r\n} # end\r\n",
  });
});

test("after any moves, each file holds just its blocks, whole and a blank line apart", () => {
  const blocks = [
    "output o0 {}\n",
    "# one\n/* two */\noutput o1 {\n  value = <<E\n x\n\nE\n} # three\n",
    "// four\noutput o2 { value = 1 }\n",
  ];
  const moves = fc.array(fc.tuple(fc.nat(2), fc.constantFrom("a.tf", "b.tf", "c.tf")));
  fc.assert(
    fc.property(moves, (steps) => {
      const editor = new ModuleEditor({ "a.tf": blocks.join("\n") });
      const wanted = { "a.tf": [0, 1, 2], "b.tf": [], "c.tf": [] };
      for (const [block, target] of steps) {
        editor.moveBlock(`output.o${block}`, target);
        if (wanted[target].includes(block)) continue;
        for (const name of Object.keys(wanted)) wanted[name] = wanted[name].filter((other) => other !== block);
        wanted[target].push(block);
      }
      for (const { name, text } of editor.files) expect(text).toBe(wanted[name].map((at) => blocks[at]).join("\n"));
    }),
  );
});
