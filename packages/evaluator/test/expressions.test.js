import { limits, textOf } from "@terrace/diagnostics";
import { defineOnValues } from "@terrace/functions";
import { parse, readAttributes } from "@terrace/parser";
import { admits, isMapping, isSequence, Type, Value } from "@terrace/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluateExpression, findCalls, findReferences } from "../src/index.ts";
import { evaluate, expressionOf, outcome, plain, SECRET, scopeOf } from "./fixtures.js";

const fails = (...errors) => ({ errors });

test.each([
  ['true ? 1 : "a${null}"', "1"],
  ["false ? [][0] : 2", 2],
  ["true ? [][0] : {}.a", fails("Invalid index")],
  ["maybe ? [][0] : 2", "?"],
  ["(maybe ? 1 : 5) > 0", true],
  ["[][0] && false", false],
  ["false || null", fails("Operation failed")],
  ['"id-${later}" == "other"', false],
  ["[{ a = [1, 2] }][*].a[0]", [1]],
  ["[{ a = [1, 2] }].*.a[0]", [1, 2]],
  ['{ for x in ["a", "b", "a"] : x => x... }', { a: ["a", "a"], b: ["b"] }],
  ["[for x in [1] : x if maybe]", "?"],
  ["try(missing, [][0], 3)", 3],
  ["try([later], 3)", "?"],
  ["[missing, absent]", fails("Undeclared", "Undeclared")],
  ["[for x in [1, 2, 3] : x.a]", fails("Unsupported attribute")],
  ['issensitive({ a = 1 }[sensitive("a")])', false],
])("%s", (text, expected) => expect(outcome(evaluate(text))).toEqual(expected));

test.each([
  ["true ? [1, []] : [1]", "the first has 2 elements and the second 1"],
  ["true ? [1] : [true]", "at index 0, the first is number and the second bool"],
  ["true ? { a = 1, b = [] } : { a = 1 }", 'only the first has the attribute "b"'],
])("%s says where its results differ", (text, detail) => {
  expect(evaluate(text).diagnostics[0].detail).toContain(detail);
});

test("an expression gives each scope its own result", () => {
  const expression = expressionOf("[length(xs), xs[*].n[0], xs[*].n[i]]");
  const rows = (count) => Value.tuple(Array.from({ length: count }, () => evaluate(`{ n = [${count}, 0] }`).value));
  const [forty, fifty] = [rows(40), rows(50)];
  const run = (xs, i) =>
    plain(evaluateExpression(expression, scopeOf({ xs, i: Value.number(i) })).value).map((part) => part[0] ?? part);
  expect([run(forty, 0), run(forty, 1), run(fifty, 0)]).toEqual([
    [40, 40, 40],
    [40, 40, 0],
    [50, 50, 50],
  ]);
});

test("a scope's functions come first, also inside templates", () => {
  const upper = defineOnValues({ summary: "", params: [], returns: Type.string, run: () => Value.string("mine") });
  const scope = { ...scopeOf({}, { t: "${upper()}" }), findFunction: (name) => (name === "upper" ? upper : undefined) };
  expect(outcome(evaluate('[upper(), templatefile("t", {}), core::upper("a")]', scope))).toEqual(["mine", "mine", "A"]);
});

test("without a scope only constants work, and JSON strings are text", () => {
  expect(outcome(evaluateExpression(expressionOf("[a, f(1), [for x in [1] : x]]")))).toEqual(
    fails("Variables not allowed", "Function calls not allowed"),
  );
  const { expression } = readAttributes(parse('{"a": {"${text}": "${1 + 1}"}}', "a.json").body).attributes.get("a");
  expect(outcome(evaluateExpression(expression))).toEqual({ "${text}": "${1 + 1}" });
  expect(outcome(evaluateExpression(expression, scopeOf()))).toEqual({ eighty: 2 });
});

describe("diagnostics", () => {
  test("point at the cause and say what its references held", () => {
    const [problem] = evaluate("[for p in [{ port = text }] : 1 + p.port]").diagnostics;
    expect(textOf(problem.range)).toBe("p.port");
    expect(problem.values).toEqual([{ traversal: "p.port", statement: 'is "eighty"' }]);
  });

  test.each([
    "secret + 1",
    "tonumber(secret)",
    "{ a = 1 }[secret]",
    "secrets.hunter",
    "{ for x in [1, 2] : secret => x }",
    "[for x in secrets : x + 1]",
    "[for x in secrets : tonumber(x)]",
    "[for k, v in secrets : { a = 1 }[k]]",
    "[for x in secrets : [for y in [x] : file(y)]]",
    "[for x in secrets : { for n in [1, 2] : x => n }]",
    "[for x in secrets : try(tonumber(x))]",
    '"%{for x in secrets}${x + 1}%{endfor}"',
    "true ? secrets : { a = [] }",
    "convert(secrets, map(number))",
    'templatefile("t", { x = secret })',
    "templatestring(source, { x = secret })",
  ])("%s shows no secret", (text) => {
    const { diagnostics } = evaluate(text, scopeOf({ source: Value.string("${{}[x]}") }, { t: "${{}[x]}" }));
    expect(diagnostics).not.toEqual([]);
    expect(JSON.stringify(diagnostics)).not.toContain(SECRET);
  });
});

describe("extreme input", () => {
  test("chains have no limit", () => {
    const sum = `0${" + n".repeat(20_000)}`;
    expect(outcome(evaluate(sum, scopeOf({ n: Value.number(1) })))).toBe(20_000);
    expect(findReferences(expressionOf(sum))).toHaveLength(20_000);
    expect(outcome(evaluate(`${"false ? [][0] : ".repeat(20_000)}1`))).toBe(1);
  });

  test.each([
    ["(", ")"],
    ['"x${', '}"'],
    ["try(", ")"],
    ["[for x in [1] : ", "][0]"],
    ["1 + 2 * -(", ")"],
  ])("%s works as deep as the parser allows", (open, close) => {
    const depth = open.includes("-") ? limits.nesting / 2 : limits.nesting - 1;
    expect(evaluate(`${open.repeat(depth)}1${close.repeat(depth)}`).diagnostics).toEqual([]);
  });

  test("a value past a limit is an error that try doesn't hide", () => {
    const half = Value.string("x".repeat(limits.stringLength / 2));
    expect(evaluate('try("${half}${half}!", 1)', scopeOf({ half })).diagnostics[0].detail).toContain("limit");
    expect(evaluate("1e999999999").diagnostics[0].detail).toContain("limit");
    expect(evaluate(`[1]${"[*]".repeat(20_000)}`).diagnostics[0].detail).toContain("limit");
  });

  test("a template cannot call itself", () => {
    const { diagnostics } = evaluate('templatefile("t", {})', scopeOf({}, { t: '${templatefile("t", {})}' }));
    expect(diagnostics[0].detail).toContain("cannot render another");
  });
});

test("finds free references and calls, in the order written", () => {
  const expression = expressionOf('[for k, x in x : f(x.a[i.j], k, "%{for y in g(ys)}${y}${z}%{endfor}") if c]');
  expect(findReferences(expression).map(textOf)).toEqual(["x", "i.j", "ys", "z", "c"]);
  expect(findCalls(expression).map(({ name }) => name)).toEqual(["f", "g"]);
});

const combine = (parts, write) => fc.tuple(...parts).map((texts) => write(...texts));
const typed = fc.letrec((tie) => {
  const [bool, number, string, list] = ["bool", "number", "string", "list"].map(tie);
  const of = (self, leaves, ...more) =>
    fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...leaves),
      combine([bool, self, self], (c, a, b) => `(${c} ? ${a} : ${b})`),
      ...more,
    );
  return {
    bool: of(
      bool,
      ["b", "true", "false"],
      combine([bool, fc.constantFrom("&&", "||", "=="), bool], (a, op, b) => `(!${a} ${op} ${b})`),
      combine([number, fc.constantFrom("<", "<=", ">", ">=", "!="), number], (a, op, b) => `(${a} ${op} ${b})`),
      combine([string, string], (a, b) => `(${a} == ${b})`),
    ),
    number: of(
      number,
      ["n", "0", "2"],
      combine([number, fc.constantFrom("+", "-", "*"), number], (a, op, b) => `(${a} ${op} ${b})`),
      list.map((l) => `length(${l}[*])`),
    ),
    string: of(
      string,
      ["s", '"a-"', '""'],
      combine([string, number], (a, b) => `"\${${a}}:\${${b}}"`),
    ),
    list: of(list, ["l", "tolist([n])", "tolist([1, 2])"]),
  };
});

function allows(partial, actual) {
  if (partial.kind === "unknown") return admits(partial, actual);
  if (isSequence(partial))
    return (
      partial.items.length === actual.items.length &&
      partial.items.every((item, index) => allows(item, actual.items[index]))
    );
  return !isMapping(partial) && plain(partial) === plain(actual);
}

test("hiding inputs gives a result that admits the real one", () => {
  const numbers = fc.integer({ min: -2, max: 3 }).map((n) => Value.number(n));
  const inputs = fc.record({
    b: fc.boolean().map(Value.bool),
    n: numbers,
    s: fc.constantFrom("", "a-", "\u0301").map(Value.string),
    l: fc.array(numbers, { maxLength: 2 }).map((items) => Value.list(Type.number, items)),
  });
  fc.assert(
    fc.property(
      fc.oneof(...Object.values(typed)),
      inputs,
      fc.subarray(["b", "n", "s", "l"]),
      (text, values, hidden) => {
        const partial = evaluate(
          text,
          scopeOf({ ...values, ...Object.fromEntries(hidden.map((name) => [name, Value.unknown(values[name].type)])) }),
        );
        expect(partial.diagnostics).toEqual([]);
        expect(allows(partial.value, evaluate(text, scopeOf(values)).value)).toBe(true);
      },
    ),
    { numRuns: 500 },
  );
});
