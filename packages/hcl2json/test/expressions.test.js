// The expected results are those of @cdktf/hcl2json 0.21.0, found by running it.
import { expect, test } from "vitest";
import {
  getExpressionAst,
  getReferencesInExpression,
  TFExpressionSyntaxTree,
  wrapTerraformExpression,
} from "../src/index.ts";

const outline = ({ type, range, meta, children }) =>
  `${type}@${range.start.byte}-${range.end.byte}${meta ? `<${meta.fullAccessor ?? meta.value}>` : ""}${children.length > 0 ? `(${children.map(outline).join(" ")})` : ""}`;

test.each([
  ['a.b[0]["c"].1[true]', 'scopeTraversal@0-19<a.b[0]["c"][1][]>'],
  ["a[b].c[0]", "relativeTraversal@0-9<c[0]>(index@1-2<a[b]>(scopeTraversal@0-1<a> scopeTraversal@2-3<b>))"],
  ["a[*].b", "splat@1-4<a[*].b>(scopeTraversal@0-1<a> relativeTraversal@1-6<b>(@1-4))"],
  ["a.*.b[0]", "relativeTraversal@0-8<0>(splat@1-3<a.*.b>(scopeTraversal@0-1<a> relativeTraversal@3-5<b>(@1-3)))"],
  ["(1) + 2", "binaryOp@1-2<(1) + 2>(@1-2(literalValue@1-2<1>) literalValue@6-7<2>)"],
  ['{a=""}', 'object@0-1<{a=""}>(@1-2 template@5-5<"">(literalValue@5-5<>))'],
  ['"${a}"', 'templateWrap@0-6<"${a}">(scopeTraversal@3-4<a>)'],
  ["<<-E\n  a\n  b\nE\n", "template@7-13<<<-E\n  a\n  b\nE>(literalValue@7-13<a\n  b\n>)"],
  [
    '"x%{if a}${b}%{endif}"',
    'template@1-2<"x%{if a}${b}%{endif}">(literalValue@1-2<x> conditional@7-8<%{if a}${b}%{endif}>(scopeTraversal@7-8<a> template@11-12<b>(scopeTraversal@11-12<b>) template@13-13<>(literalValue@13-13<>)))',
  ],
])("the tree of %j", async (source, wanted) => expect(outline(await getExpressionAst("a.tf", source))).toBe(wanted));

test("a node's details, and its lines and columns", async () => {
  const at = (line, column, byte) => ({ line, column, byte });
  const tree = await getExpressionAst("a.tf", '{for v in "😀":\n k=>v...}');
  expect(tree.meta).toStrictEqual({
    closeRange: { start: at(1, 9, 26), end: at(1, 10, 27) },
    closeRangeValue: "}",
    collectionExpression: '"😀"',
    groupedValue: true,
    keyExpression: "k",
    keyVar: "",
    openRange: { start: at(0, 0, 0), end: at(0, 1, 1) },
    openRangeValue: "{",
    valVar: "v",
    value: '{for v in "😀":\n k=>v...}',
    valueExpression: "v",
  });
  expect(tree.children[0].range).toEqual({ start: at(0, 11, 11), end: at(0, 12, 15) });
  const { getChildWithValue, isForExpression, isScopeTraversalExpression } = TFExpressionSyntaxTree;
  expect([isForExpression(tree), isScopeTraversalExpression(getChildWithValue(tree, "k"))]).toEqual([true, true]);
  await expect(getExpressionAst("a.tf", "a b")).rejects.toThrow("getExpressionAst errors on input string 'a b': ");
});

test.each([
  ["var.a", []],
  ['"${var.a}"', ["var.a 3 8"]],
  ['é😀${a["k"].b[1e10][true].c}', ['a."k".b.1e+10 8 22']],
  ["a\n${a.b[*].c[d.e]}", ["a.b 4 7", "d.e 13 16"]],
  ["${[for x in a.b: y.z if c[x]]}", ["a.b 12 15", "c 24 25"]],
  ["${[for v in var.v: 1]}", []],
])("the references in %j", async (source, wanted) => {
  expect((await getReferencesInExpression("a.tf", source)).map((one) => Object.values(one).join(" "))).toEqual(wanted);
});

test.each([
  ["a", '"a"', 1],
  ["null", '"null"', 1],
  ["2.5", "2.5", 0],
  ["[a", "[a", 0],
  ["<<E\na\nE", "<<E\na\nE\n", 0],
  ['"a"b"', '"a\\"b"', 0],
  ['"${f("a")}"', '"${f("a")}"', 0],
  ['"a\nb"', "<<EOE\na\nb\nEOE\n", 5],
])("wraps %j", (input, wrap, wrapOffset) => expect(wrapTerraformExpression(input)).toEqual({ wrap, wrapOffset }));
