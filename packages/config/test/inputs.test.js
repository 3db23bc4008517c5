import { placeOf } from "@terrace/diagnostics";
import { deepMarks, EPHEMERAL, formatLiteral, mark, SENSITIVE, unmarkDeep, Value } from "@terrace/values";
import { expect, test } from "vitest";
import {
  automaticVariablesFiles,
  readInputs,
  readUntypedCollections,
  readVariablesFile,
  variableValue,
} from "../src/index.ts";
import { moduleOf } from "./loading.js";

const declared = (content) => moduleOf(`variable "v" {;${content};}`).module;
const flag = (text) => new Map([["v", { origin: "flag", text }]]);
const file = (text, name = "a.tfvars") => readVariablesFile({ name, text }).given;

function resolve(content, given) {
  const module = declared(content);
  const { inputs, diagnostics } = readInputs(module, given);
  return diagnostics.length > 0 ? { diagnostics } : variableValue(module.variables.get("v"), inputs.get("v"));
}

test.each([
  ["", flag("[1]"), '"[1]"'],
  ["type = number", flag("1.50"), "1.5"],
  ["type = any", flag("1 + 1"), "2"],
  ["type = list", flag("[]"), "[]"],
  ["type = string", file('{"v": "${a}"}', "a.tfvars.json"), '"$${a}"'],
  ["default = 1", new Map(), "1"],
  ["default = 1", file("v = null"), "null"],
  ["default = 1;nullable = false", file("v = null"), "1"],
])("%j, case %#", (content, given, expected) => expect(formatLiteral(resolve(content, given).value)).toBe(expected));

test.each([
  ["", new Map(), "main.tf:1 No value for required variable"],
  ["nullable = false", file("\nv = null"), "a.tfvars:2 Required variable not set"],
  ["type = number", file('\nv = "x"'), "a.tfvars:2 Invalid value for input variable"],
  ["type = number", flag("x"), "main.tf:1 Invalid value for input variable"],
  ["type = any", file("v = f(1)"), "a.tfvars:1 Function calls not allowed"],
  [
    "",
    new Map([["v", { origin: "value", value: mark(Value.bool(true), EPHEMERAL) }]]),
    "main.tf:1 Ephemeral value not allowed",
  ],
])("%j is refused, case %#", (content, given, expected) => {
  expect(resolve(content, given).diagnostics.map(({ range, summary }) => `${placeOf(range)} ${summary}`)).toEqual([
    expected,
  ]);
});

test("a sensitive variable's value is marked", () => {
  const { value } = resolve("sensitive = true", flag("x"));
  expect([deepMarks(value), formatLiteral(unmarkDeep(value))]).toEqual([SENSITIVE, '"x"']);
});

test.each([flag("{ hunter2"), flag("hunter2"), file('v = { hunter2 = "x" }')])(
  "an error never points at a secret (%#)",
  (given) => {
    const { diagnostics } = resolve("sensitive = true;type = map(number)", given);
    expect(diagnostics).toHaveLength(1);
    expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
  },
);

test("an undeclared name is an error as a flag, a warning in a file, and nothing in the environment", () => {
  const given = new Map([
    ["a", { origin: "flag", text: "" }],
    ...file("b = 1"),
    ["c", { origin: "environment", text: "" }],
  ]);
  expect(readInputs(declared(""), given).diagnostics.map(({ severity }) => severity)).toEqual(["error", "warning"]);
});

test("a variables file declares nothing", () => {
  expect(readVariablesFile({ name: "a.tfvars", text: 'variable "v" {}' }).diagnostics).toMatchObject([
    { summary: "Variable declaration in .tfvars file" },
  ]);
});

test("terraform.tfvars is read first, then the automatic files of the root module by name", () => {
  const read = ["terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars.json", "b.auto.tfvars"];
  expect(automaticVariablesFiles([...read.toReversed(), "prod.tfvars", "child/c.auto.tfvars"])).toEqual(read);
});

test.each([
  ["default = []", "[1]", "tuple", 1],
  ["default = []", "1", "string", 0],
  ['default = ""', "[1]", "string", 0],
])("with %s and no type, a flag of %s may be read as a %s", (content, text, kind, warnings) => {
  const module = declared(content);
  const { inputs } = readInputs(module, flag(text));
  expect(readUntypedCollections(module, flag(text), inputs)).toHaveLength(warnings);
  expect(inputs.get("v").value.kind).toBe(kind);
});
