import { expect, test } from "vitest";
import { marked } from "./marked.js";

async function labels(files, options) {
  const { workspace, path, offset } = marked(files, options);
  return (await workspace.completions(path, offset)).items.map(({ label }) => label);
}

const DECLARED = 'variable "a" { type = object({ b = string, c = list(object({ d = number })) }) }\n';

test.each([
  ["locals {\n  x = var.‸\n}", ["a"]],
  ["locals {\n  x = var.a.‸\n}", ["b", "c"]],
  ["locals {\n  x = upper(var.a.c[0].‸\n}", ["d"]],
  ['locals {\n  x = "${var.a.‸}"\n}', ["b", "c"]],
  ["locals {\n  x = [for e in var.a.c : e.‸]\n}", ["d"]],
  ['resource "‸', ["terraform_data"]],
])("completes %j", async (text, expected) => {
  expect(await labels(DECLARED + text)).toEqual(expected);
});

test("offers a resource's arguments before the language's", async () => {
  const found = await labels('resource "terraform_data" "a" {\n  ‸\n}');
  expect(found.slice(0, 3)).toEqual(["input", "triggers_replace", "count"]);
});
