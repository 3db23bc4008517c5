import fc from "fast-check";
import { expect, test } from "vitest";
import { Editor, parse, print } from "../src/index.ts";
import { show } from "./printing.js";

/** Checks an edit of `a = …` as it is, and in a file with CRLF and a byte order mark. */
function check(before, edit, after) {
  expect(edit(new Editor(`a = ${before}\n`)).text).toBe(`a = ${after}\n`);
  const windows = (value) => `\ufeffa = ${value}\n`.replaceAll("\n", "\r\n");
  expect(edit(new Editor(windows(before))).text).toBe(windows(after));
}

test.each([
  ["[]", "[n]"],
  ["[x]", "[x, n]"],
  ["[ x, ]", "[ x, n, ]"],
  ["[x /* c */]", "[x, /* c */ n]"],
  ["[\n]", "[\n  n,\n]"],
  ["[\n  x, # c\n]", "[\n  x, # c\n  n,\n]"],
  ["[\n\tx # c\n\t# d\n]", "[\n\tx, # c\n\t# d\n\tn\n]"],
  ["[ x\n  , y\n  ]", "[ x\n  , y\n  , n\n  ]"],
  ["[\n  x,\n  y]", "[\n  x,\n  y,\n  n]"],
  ["[\n  x, y,\n]", "[\n  x, y, n,\n]"],
  ["[x, y # c\n]", "[x, y, # c\n  n\n]"],
  ["[<<E\nx\nE\n]", "[<<E\nx\nE\n, n\n]"],
  ["toset([x])", "toset([x, n])"],
  ["concat(v, [x])", "concat(v, [x, n])"],
  ["concat([x], v)", "concat([x], v, [n])"],
])("appends to %j", (before, after) => check(before, (editor) => editor.append([], "a", "n"), after));

test("what is appended follows the margin, and a missing list is made", () => {
  check("[\n  x,\n]", (editor) => editor.append([], "a", "{\n  k = 1\n}"), "[\n  x,\n  {\n    k = 1\n  },\n]");
  check("{ k = 1 }", (editor) => editor.append([], ["a", "l"], "n"), "{ k = 1, l = [n] }");
});

test.each([
  ["[x, y]", 0, "[y]"],
  ["[x, y]", 1, "[x]"],
  ["[x, y, z]", "1", "[x, z]"],
  ["[x]", 0, "[]"],
  ["[x]", 1, "[x]"],
  ["[\n  # gone\n  x, # gone\n  # kept\n  y, # kept\n]", 0, "[\n  # kept\n  y, # kept\n]"],
  ["[ # kept\n  # kept\n\n  x,\n]", 0, "[ # kept\n  # kept\n\n]"],
  ["[\n  x, # kept\n  y # gone\n]", 1, "[\n  x # kept\n]"],
  ["[\n  x, y, # kept\n]", 1, "[\n  x, # kept\n]"],
  ["[ x\n  , y # gone\n  , z\n  ]", 1, "[ x\n  , z\n  ]"],
])("from %j removes item %j", (before, at, after) => check(before, (editor) => editor.remove([], ["a", at]), after));

test.each([
  ["merge(v, { K = 1 })", "merge(v, { K = n })"],
  ["merge({ K = 1 }, v, { J = 2 })", "merge({ K = n }, v, { J = 2 })"],
  ["merge({ K = 1 }, { K = 2 })", "merge({ K = 1 }, { K = n })"],
  ["merge(v, {\n  J = 1 # c\n})", "merge(v, {\n  J = 1 # c\n  K = n\n})"],
  ["merge(\n  v, # c\n  w,\n)", "merge(\n  v, # c\n  w,\n  { K = n },\n)"],
  ["(tomap({ K = 1 }))", "(tomap({ K = n }))"],
])("sets a key in %j", (before, after) => check(before, (editor) => editor.set([], ["a", "K"], "n"), after));

test("paths lead through lists and merges", () => {
  check("[{ k = 1 }]", (editor) => editor.set([], ["a", 0, "k"], "2"), "[{ k = 2 }]");
  check("merge({ K = 1, J = 2 }, v, { K = 3 })", (e) => e.remove([], ["a", "K"]), "merge({ J = 2 }, v, { })");
  expect(print(new Editor("a = merge(v, { k = [1, 2] })").get([], ["a", "k", 1]))).toBe("2");
});

test("a heredoc keeps its last line to itself", () => {
  const editor = new Editor("a = 1 # c\nb = <<E\ny\nE\n").set([], "a", "<<E\nx\nE").set([], ["c", "k"], "<<E\nz\nE");
  expect(["a", "b", ["c", "k"]].map((path) => editor.get([], path).value)).toEqual(["x\n", "y\n", "z\n"]);
});

test.each([
  ["v", (editor) => editor.remove([], ["a", "K"])],
  ["c ? [x] : []", (editor) => editor.remove([], ["a", 0])],
  ["merge({ K = 1 }, c ? { K = 2 } : {})", (editor) => editor.remove([], ["a", "K"])],
  ["merge([{ K = 1 }]...)", (editor) => editor.set([], ["a", "K"], "n")],
  ["[x]", (editor) => editor.remove([], ["a", -1])],
  ["[x]", (editor) => editor.set([], ["a", 1], "n")],
  ["[x]", (editor) => editor.set([], [], "n")],
  ["[for x in v : x]", (editor) => editor.append([], "a", "n")],
  ["[x]", (editor) => editor.append([], "a", "n, m")],
  ["1", (editor) => editor.remove([], "b")],
  ["1", (editor) => editor.removeBlock([["a"]])],
  ["1", (editor) => editor.moveBlock([["b"]], { into: [["b"]] })],
  ["1", (editor) => editor.moveBlock([["b"]], { after: [["c"]] })],
  ["1", (editor) => editor.moveBlock([["b"]], { behind: [["b"]] })],
])("an edit that cannot be made in %j throws, and changes nothing (%#)", (value, edit) => {
  const text = `a = ${value}\nb {}\n`;
  const editor = new Editor(text);
  expect(() => edit(editor)).toThrow(expect.objectContaining({ name: "DiagnosticError" }));
  expect(editor.text).toBe(text);
});

test.each([
  ["a", { after: [["b"]] }, "# b\nb {\n  n {}\n}\n\n# a\na {\n  x = 1\n} # end\n"],
  ["b", { before: [["a"]] }, "# b\nb {\n  n {}\n}\n\n# a\na {\n  x = 1\n} # end\n"],
  ["a", { into: [] }, "# b\nb {\n  n {}\n}\n\n# a\na {\n  x = 1\n} # end\n"],
  ["a", { before: [["b"]] }, "# a\na {\n  x = 1\n} # end\n\n# b\nb {\n  n {}\n}\n"],
  ["b", { after: [["a"]] }, "# a\na {\n  x = 1\n} # end\n\n# b\nb {\n  n {}\n}\n"],
  ["a", { into: [["b"]] }, "# b\nb {\n  n {}\n\n  # a\n  a {\n    x = 1\n  } # end\n}\n"],
])("moves %s %j with its comments", (type, place, after) => {
  const before = "# a\na {\n  x = 1\n} # end\n\n# b\nb {\n  n {}\n}\n";
  for (const saved of [(text) => text, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    expect(new Editor(saved(before)).moveBlock([[type]], place).text).toBe(saved(after));
  }
});

const gap = fc
  .array(fc.constantFrom(" ", "\n", "\n  ", " # ?,]\n", "/* ?, */"), { maxLength: 3 })
  .map((all) => all.join(""));
const item = fc.constantFrom("x", '"a,]"', "[1,\n2]", "<<E\n,\nE\n", "{ k = 1 }");
const list = fc
  .tuple(fc.array(fc.tuple(gap, item, gap), { maxLength: 4 }), fc.boolean(), gap, fc.boolean())
  .map(([items, comma, end, isCrlf]) => {
    let count = 0;
    const inside = items.map((parts) => parts.join("")).join(",") + (comma && items.length > 0 ? "," : "");
    const text = `# top\nb = 1\na = [${inside}${end}] # end\nc = 2\n`.replaceAll("?", () => count++);
    return isCrlf ? text.replaceAll("\n", "\r\n") : text;
  });
const itemsOf = (editor) => editor.get([], "a").items.map(show);
const commentsOf = (text) => parse(text, "a.tf").comments.map(print);
const outside = (text) => text.replace(/a = \[.*\]/s, "");
const runs = { numRuns: 5 * fc.readConfigureGlobal().numRuns };

test("in any layout, appending adds one item and takes no character away", () => {
  fc.assert(
    fc.property(list, item, (text, added) => {
      const editor = new Editor(text).append([], "a", added);
      expect(itemsOf(editor)).toEqual([...itemsOf(new Editor(text)), ...itemsOf(new Editor(`a = [${added}]`))]);
      expect([commentsOf(editor.text), outside(editor.text)]).toEqual([commentsOf(text), outside(text)]);
    }),
    runs,
  );
});

test("in any layout, removing takes one item, and no comment beyond its neighbours", () => {
  fc.assert(
    fc.property(list, fc.nat(3), (text, at) => {
      const before = new Editor(text);
      const editor = new Editor(text).remove([], ["a", at]);
      expect([itemsOf(editor), outside(editor.text)]).toEqual([itemsOf(before).toSpliced(at, 1), outside(text)]);
      const { items, start, end } = before.get([], "a");
      const [from, to] = items[at] ? [items[at - 1]?.end ?? start, items[at + 1]?.start ?? end] : [0, 0];
      const far = parse(text, "a.tf").comments.filter((comment) => comment.start < from || comment.start > to);
      expect(commentsOf(editor.text)).toEqual(expect.arrayContaining(far.map(print)));
    }),
    runs,
  );
});

test("moving a block anywhere keeps every block, value and comment", () => {
  const between = fc.constantFrom("\n", "\n\n", " # ?\n", "\n# ?\n", "\n\n/* ? */ ", "\n# ?\n\n");
  const body = fc.constantFrom("{}", "{ x = 1 }", "{\n  x = <<E\n y\nE\n}", "{ # ?\n  x = 1\n}");
  const blocks = fc.array(fc.tuple(body, between), { minLength: 3, maxLength: 3 });
  const flat = ({ blocks }) =>
    blocks.flatMap(({ type, body }) => [type + body.attributes.map((x) => show(x.expression)), ...flat(body)]);
  fc.assert(
    fc.property(
      blocks,
      fc.nat(2),
      fc.nat(1),
      fc.constantFrom("before", "after", "into"),
      fc.boolean(),
      (parts, from, step, side, trims) => {
        let count = 0;
        const whole = parts
          .map((part, at) => `b${at} ${part.join("")}`)
          .join("")
          .replaceAll("?", () => count++);
        const text = trims ? whole.trimEnd() : whole;
        const after = new Editor(text).moveBlock([[`b${from}`]], { [side]: [[`b${(from + step + 1) % 3}`]] }).text;
        expect(flat(parse(after, "a.tf").body).sort()).toEqual(flat(parse(text, "a.tf").body));
        expect(commentsOf(after).sort()).toEqual(commentsOf(text).sort());
      },
    ),
    runs,
  );
});
