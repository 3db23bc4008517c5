import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated } from "../../../scripts/test/mutations.js";
import { recordedExpressions } from "../../../scripts/test/recorded.js";
import { format, parse, parseTemplate, print } from "../src/index.ts";

const files = mutated(recordedExpressions().map((text) => `b x "y" { # c\n  a = ${text}\n  long = "\${z}"\n}\n`));
const numRuns = 10 * fc.readConfigureGlobal().numRuns;

/** A tree without places. A lone interpolation and parentheses mean what is inside them. */
function meaning(node) {
  if (Array.isArray(node)) return node.map(meaning);
  if (node === null || typeof node !== "object") return node;
  if (node.kind === "interpolation" || node.kind === "parentheses") return meaning(node.inner);
  const fields = Object.entries(node).filter(([name]) => !["file", "start", "end"].includes(name));
  return Object.fromEntries(fields.map(([name, field]) => [name, meaning(field)]));
}

test("damaged text parses without throwing, and prints back", () => {
  const json = mutated(['{"a": {"b": [1.5e3, null, "${c}\\u00e9"], "//": true}}']);
  fc.assert(
    fc.property(fc.oneof(files, json), (text) => {
      for (const name of ["a.tf", "a.tf.json"]) expect(print(parse(text, name))).toBe(text);
      expect(parseTemplate(text, "t").expression.end).toBeLessThanOrEqual(text.length);
    }),
    { numRuns },
  );
});

test("formatting keeps the meaning, and a second time changes nothing", () => {
  fc.assert(
    fc.property(files, (text) => {
      const once = format(text);
      if (once.diagnostics.length > 0) return void expect(once.text).toBe(text);
      expect(format(once.text)).toEqual({ text: once.text, diagnostics: [] });
      expect(meaning(parse(once.text, "a.tf").body)).toEqual(meaning(parse(text, "a.tf").body));
    }),
    { numRuns },
  );
});
