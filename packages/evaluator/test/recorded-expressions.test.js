// Evaluates every expression in conformance/expressions, and compares with what Terraform or OpenTofu gave.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { parse, readAttributes, readBody } from "@terrace/parser";
import {
  decodeMsgpack,
  encodeMsgpack,
  isWhollyKnown,
  Numbers,
  stringifyJson,
  Type,
  typeToJson,
  Value,
} from "@terrace/values";
import { expect, test } from "vitest";
import { evaluateExpression, findReferences } from "../src/index.ts";

const CASES = fileURLToPath(new URL("../../../conformance/expressions", import.meta.url));
const SUPPORT = join(CASES, "support");

function fileKind(path) {
  try {
    return statSync(resolve(SUPPORT, path)).isDirectory() ? "directory" : "file";
  } catch (thrown) {
    if (thrown.code === "ENOENT") return undefined;
    throw thrown;
  }
}

const host = {
  cwd: SUPPORT,
  home: "/home/user",
  readFile: (path) => fileKind(path) && readFileSync(resolve(SUPPORT, path)),
  fileKind,
  listDirectory: (path) => readdirSync(resolve(SUPPORT, path)),
  now: () => new Date(),
};

/** The locals of a file, or undefined if it has a syntax error. */
function localsOf(text) {
  const { body, diagnostics } = parse(text, "case.tf");
  const { blocks } = readBody(body, { blocks: { locals: [], resource: ["type", "name"] } });
  const read = blocks.filter((block) => block.type === "locals").map((block) => readAttributes(block.body));
  if (diagnostics.length > 0 || read.some((part) => part.diagnostics.length > 0)) return undefined;
  return new Map(read.flatMap((part) => [...part.attributes]));
}

const prelude = localsOf(readFileSync(join(SUPPORT, "prelude.tf"), "utf8"));
const fixedValues = new Map([
  ["path.module", Value.string(".")],
  ["path.root", Value.string(".")],
  ["path.cwd", Value.string(SUPPORT)],
  ["terraform.workspace", Value.string("default")],
  [
    "terraform_data.later",
    Value.object({
      id: Value.unknown(Type.string, { notNull: true }),
      input: Value.string("x"),
      output: Value.unknown(Type.string),
      triggers_replace: Value.null(),
    }),
  ],
]);

function subjectOf({ name, steps: [first] }) {
  const local = name === "local" ? prelude.get(first?.name) : undefined;
  return local ? evaluateExpression(local.expression, scope).value : fixedValues.get(`${name}.${first?.name}`);
}

/** Stands in for the checks that a configuration gets before anything is evaluated. */
const isInvalid = (node) => !subjectOf(node) || (node.name === "terraform_data" && node.steps[1]?.kind === "index");

const scope = {
  context: { host, impure: false, planTime: new Date("2030-01-02T03:04:05Z") },
  resolve: (node) => ({ value: subjectOf(node), used: 1 }),
};

/** A value as the recordings write it. */
function recordedValue(value) {
  if (value.kind === "null") return null;
  if (value.kind === "unknown") return "<unknown>";
  if (value.items) return value.items.map(recordedValue);
  if (value.entries) return Object.fromEntries([...value.entries].map(([key, child]) => [key, recordedValue(child)]));
  if (value.kind !== "number") return value.value;
  const text = Numbers.format(value.value);
  return String(Number(text)) === text ? Number(text) : `<number ${text}>`;
}

/** The types of nulls and unknowns were recorded from the console. */
function consoleType(type) {
  if (type.element) return `${type.kind}(${consoleType(type.element)})`;
  if (type.elements) return `tuple([${type.elements.map(consoleType)}])`;
  if (!type.attributes) return type.kind;
  return `object({${[...type.attributes].map(([name, part]) => `${name}:${consoleType(part)}`)}})`;
}

function outcome(source, expected) {
  const expression = localsOf(`locals {\n  answer = ${source}\n}\n`)?.get("answer")?.expression;
  const result = expression && !findReferences(expression).some(isInvalid) && evaluateExpression(expression, scope);
  const problem = result
    ? result.diagnostics.find(({ severity }) => severity === "error")
    : { summary: "Invalid syntax or reference" };
  if (problem) return { error: expected.error ?? `${problem.summary}: ${problem.detail}` };
  // The recordings come from saved plans, which hold values as MessagePack.
  const value = decodeMsgpack(encodeMsgpack(result.value, Type.dynamic), Type.dynamic);
  if (value.kind !== "null" && isWhollyKnown(value)) {
    return { value: recordedValue(value), type: JSON.parse(stringifyJson(typeToJson(value.type))) };
  }
  const type = consoleType(value.type);
  // The type of an unknown may be more exact than a recorded `dynamic`.
  const pattern = String(expected.type).replaceAll(",)", ")").replace(/\W/g, "\\$&");
  const fits = new RegExp(`^${value.kind === "null" ? pattern : pattern.replaceAll("dynamic", ".+")}$`).test(type);
  return { value: recordedValue(value), type: fits ? expected.type : type };
}

test.each(readdirSync(CASES).filter((name) => name.endsWith(".jsonl")))("%s", (name) => {
  const cases = readFileSync(join(CASES, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const faults = cases.flatMap(({ expr, expect: expected }) => {
    const actual = outcome(expr, expected);
    return isDeepStrictEqual(actual, expected)
      ? []
      : [`${expr} gave ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`];
  });
  expect(cases.length).toBeGreaterThan(0);
  expect(faults.join("\n")).toBe("");
});
