import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated } from "../../../scripts/test/mutations.js";
import { recordedExpressions } from "../../../scripts/test/recorded.js";
import { nodesAt, parse, print, readAnyBody, readBody } from "../src/index.ts";
import { problemsOf, show } from "./printing.js";

const outline = ({ attributes, blocks }) =>
  [
    ...attributes.map(({ name, expression, broken }) => (broken === "nameOnly" ? name : `${name}=${show(expression)}`)),
    ...blocks.map(({ type, body }) => `${type}{${outline(body)}}`),
  ].join(" ");

test.each([
  ["[var.a, local.]", "[var.a, local.]"],
  ["[local., var.a]", "[local., var.a]"],
  ['"${var.}"', "var."],
  ['"a-${var.', 'template("a-", var.)'],
  ['"${var."', "var."],
  ['"open', '"open"'],
  ["upper(", "upper(invalid)"],
  ["join(a, [b, ", "join(a, [b, invalid])"],
  ["f(, b)", "f(invalid, b)"],
  ["a ? b.", "(a ? b. : invalid)"],
  ["a + ", "(a + invalid)"],
  ["a[var.]", "a[var.]"],
  ["{ k = var., ty }", '{"k" = var., "ty" = invalid}'],
  ["[for k, v in var.m : v.]", "[for k, v in var.m : v.]"],
  ["{ for v in var. }", "{for v in var. : invalid => invalid}"],
  ["<<E\n${var.}\nE", 'template(var., "\\n")'],
  ["[a, 1.2.3]", "[a, invalid]"],
  ["", "invalid"],
])("of x = %s, what is there is kept, and so is what follows", (value, kept) => {
  for (const ending of ["\n", "\r\n"]) {
    const text = `b {\n  x = ${value}\n  y = 1\n}\nc {\n}\n`.replaceAll("\n", ending);
    const { body, diagnostics } = parse(text, "a.tf");
    expect(outline(body).replace("\\r", "")).toBe(`b{x=${kept} y=1} c{}`);
    expect(diagnostics).not.toEqual([]);
    expect(readAnyBody(body.blocks[0].body, {}).attributes.get("x").expression.kind).toBe("invalid");
  }
});

test("a name alone is an argument to complete, which readers of the body do not see", () => {
  const parsed = parse("b {\n  am\n  am = 1\n}\nc { am }\n", "a.tf");
  expect(outline(parsed.body)).toBe("b{am am=1} c{am}");
  expect(problemsOf(parsed)).toEqual([
    "a.tf:2 Argument or block definition required",
    "a.tf:5 Argument definition required",
  ]);
  expect(readBody(parsed.body.blocks[1].body, {}).diagnostics).toEqual([]);
});

test.each([
  ["a {\n  x = 1\n\nb {\n}\nc {\n}\n", "a{x=1} b{} c{}", [1]],
  ["a {\n  n {\n    x = 1\nb {\n  y = 2\nc {}\n", "a{n{x=1}} b{y=2} c{}", [4, 2, 1]],
  ["a {\n  n {\n}\nb {\n}\n", "a{n{}} b{}", [1]],
  ["a {\nn {\n}\n}\nb {\n", "a{n{}} b{}", [5]],
  ["a {\n  x = f(\n\nb {\n}\n", "a{x=f(invalid)} b{}", [4]],
])("after a block that is not closed, a header in column 1 is at the top: %j", (text, kept, lines) => {
  const parsed = parse(text, "a.tf");
  expect(outline(parsed.body)).toBe(kept);
  expect(problemsOf(parsed).map((problem) => Number(/\d+/.exec(problem)))).toEqual(lines);
});

test.each([
  ["b {\n  x = f(var.a|b.c)\n}", ["block", "argument", "f(var.ab.c)", "var.ab.c", "step .ab"]],
  ["b {\n  x = [var.a, local.|]\n}", ["block", "argument", "[var.a, local.]", "local.", "step ."]],
  ["x = a[i|].b", ["argument", "a[i].b", "step [i]", "i"]],
  ["x = upper(|", ["argument", "upper(", ""]],
  ["x = |\n", ["argument", " "]],
  ["b {\n  am|\n}", ["block", "argument"]],
  ["b {\n  n {\n  |\nc {}", ["block", "block"]],
  ["a = 1\n|\nb = 2", []],
])("the nodes at the cursor in %j", (marked, wanted) => {
  const found = nodesAt(parse(marked.replace("|", ""), "a.tf"), marked.indexOf("|"));
  const label = ({ kind, node }) =>
    kind === "expression" ? print(node) : kind === "step" ? `step ${print(node)}` : kind;
  expect(found.map(label)).toEqual(wanted);
});

test("the nodes of JSON go on into its strings", () => {
  const text = '{"a": ["${var.b}"]}';
  expect(print(nodesAt(parse(text, "a.tf.json"), text.indexOf("b")).at(-1).node)).toBe(".b");
});

test("in damaged text, nodes lie inside their parents, and what is broken has an error", () => {
  const files = mutated(recordedExpressions().map((text) => `b {\n  a = ${text}\n  c = "\${z}"\n}\nd {}\n`));
  fc.assert(
    fc.property(files, (text) => {
      const parsed = parse(text, "a.tf");
      for (let offset = 0; offset <= text.length; offset += 3) {
        let outer = parsed.body;
        for (const { node } of nodesAt(parsed, offset)) {
          if (node.start < outer.start || node.end > outer.end)
            expect.fail(`${print(node)} is outside ${print(outer)}`);
          if (node.broken || node.kind === "invalid") expect(parsed.diagnostics).not.toEqual([]);
          outer = node;
        }
      }
    }),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  );
});
