import { limits, textOf } from "@terrace/diagnostics";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { childrenOf, parseExpression, parseTemplate, staticKey } from "../src/index.ts";
import { show } from "./printing.js";

function parsed(text) {
  const { expression, diagnostics } = parseExpression(text, "e");
  expect(diagnostics).toEqual([]);
  return expression;
}
const summaryOf = (text) => parseExpression(text, "e").diagnostics[0]?.summary;

describe("trees", () => {
  test.each([
    ["1 + 2 * 3 - 4", "((1 + (2 * 3)) - 4)"],
    ["a || b && !c == d < -e", "(a || (b && ((!c) == (d < (-e)))))"],
    ["a ? b : c ? d : e", "(a ? b : (c ? d : e))"],
    ["a ? b ? c : d : e", "(a ? (b ? c : d) : e)"],
    ["a-b - c", "(a-b - c)"],
    ["-a[0].b", "(-a[0].b)"],
    ["a.0.b[*].c.*.d", "a[0].b[*].c.*.d"],
    ["12345678901234567890.50e+3", "12345678901234567890.50e+3"],
    ["provider :: aws::f(1, xs...)", "provider::aws::f(1, xs...)"],
    ["{ null = 1\n (k) : 2, é = 3, }", '{"null" = 1, k = 2, "é" = 3}'],
    ["[1\n-2, # note\n3,]", "[(1 - 2), 3]"],
    ["{\nfor k, v in m :\nk => v... if v\n}", "{for k, v in m : k => v... if v}"],
    ["[for for in in : if if if]", "[for for in in : if if if]"],
  ])("%s", (text, tree) => expect(show(parsed(text))).toBe(tree));

  test("static keys are names, strings and whole numbers", () => {
    expect(parsed('a.b["c"][1].2[d][1.5][*]').steps.map(staticKey)).toEqual([
      "b",
      "c",
      1,
      2,
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe("templates", () => {
  test.each([
    [String.raw`"a\n\"\u00e9\U0001F600"`, '"a\\n\\"é😀"'],
    ['"$${a} %%{b} $$ 100%"', '"${a} %{b} $$ 100%"'],
    ['"a ${~ b ~} c"', 'template("a", b, "c")'],
    ['"%{if a}x%{else}y%{endif}"', 'template((a ? template("x") : template("y")))'],
    ['"%{for i, x in xs}${x}%{endfor}"', "template([for i, x in xs : template(x)])"],
    ['<<EOT\n"a" \\n\nEOT x\n  EOT\n', '"\\"a\\" \\\\n\\nEOT x\\n"'],
    ["<<-EOT\n    a\n\n      ${b}\n  EOT\n", 'template("a\\n\\n  ", b, "\\n")'],
    ["<<-EOT\r\n  a\r\n   b\r\n  EOT\r\n", '"a\\r\\n b\\r\\n"'],
    ["<<EOT\na\n\n  ${~ b ~}  \n\nc\nEOT\n", 'template("a\\n\\n", b, "\\nc\\n")'],
  ])("%s", (text, tree) => expect(show(parsed(text))).toBe(tree));

  test("only a lone interpolation keeps its type", () => {
    expect(['"${a}"', '" ${~a}"'].map((text) => parsed(text).kind)).toEqual(["interpolation", "template"]);
  });

  test("a template file has no escapes or quotes", () => {
    expect(show(parseTemplate('\ufeff"\\n${a}', "t").expression)).toBe('template("\\"\\\\n", a)');
  });
});

describe("errors", () => {
  test.each([
    ["1 2", "Extra characters after expression"],
    ["1.2.3", "Invalid number literal"],
    ["a.0.1", "Invalid legacy index syntax"],
    ["a.*.b.*", "Nested splat expression not allowed"],
    ["f(a..., b)", "Missing closing parenthesis"],
    ["[1", "Unterminated tuple constructor expression"],
    ["{ a = 1 b = 2 }", "Missing attribute separator"],
    ["[for x in y : x => x]", "Invalid 'for' expression"],
    ["'a'", "Invalid character"],
    [String.raw`"\ud800"`, "Invalid escape sequence"],
    ['"%{if a}"', "Unexpected end of template"],
    ['"%{if a}%{endfor}"', "Unexpected endfor directive"],
    ["<<EOT\na\n", "Unterminated template string"],
  ])("%s", (text, summary) => expect(summaryOf(text)).toBe(summary));

  test.each([
    ["[", "]"],
    ["(", ")"],
    ['"${', '}"'],
    ["{a=", "}"],
    ["f(", ")"],
    ["a[", "]"],
    ["!", ""],
    ["a ? ", " : b"],
  ])("%s nests up to the limit", (open, close) => {
    const nested = (depth) => `${open.repeat(depth)}1${close.repeat(depth)}`;
    expect(summaryOf(nested(limits.nesting))).toBeUndefined();
    expect(summaryOf(nested(limits.nesting + 1))).toBe("Nesting is too deep");
    expect(summaryOf(nested(100_000))).toBe("Nesting is too deep");
  });

  test("directives count as nesting, and chains do not", () => {
    expect(summaryOf(`"${"%{if a}".repeat(50_000)}"`)).toBe("Nesting is too deep");
    expect(parsed(`0${" + 1".repeat(50_000)}`).kind).toBe("binary");
    expect(parsed(`${"a ? b : ".repeat(50_000)}c`).kind).toBe("conditional");
  });
});

const { source } = fc.letrec((tie) => ({
  source: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("1", "a", "a.b[0]", "null", '"text"'),
    fc
      .tuple(tie("source"), fc.constantFrom("+", "-", "*", "==", "<", "&&", "||"), tie("source"))
      .map((parts) => parts.join(" ")),
    fc.tuple(tie("source"), tie("source"), tie("source")).map(([a, b, c]) => `${a} ? ${b} : ${c}`),
    fc.array(tie("source"), { maxLength: 3 }).chain((items) => fc.constantFrom(`[${items}]`, `f(${items})`)),
    tie("source").chain((x) =>
      fc.constantFrom(`(${x})`, `!${x}`, `a[${x}]`, `{ k = ${x} }`, `"t\${${x}}"`, `[for v in ${x} : v]`),
    ),
  ),
}));

test("the text in each node's range parses to that node", () => {
  const check = (node) => {
    if (node.kind !== "literal") expect(show(parsed(textOf(node)))).toBe(show(node));
    childrenOf(node).forEach(check);
  };
  fc.assert(fc.property(source, (text) => check(parsed(text))));
});

test("a tree printed with all its parentheses parses to itself", () => {
  fc.assert(
    fc.property(source, (text) => {
      expect(show(parsed(show(parsed(text))))).toBe(show(parsed(text)));
    }),
  );
});
