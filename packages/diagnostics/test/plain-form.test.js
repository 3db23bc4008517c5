import { inspect } from "node:util";
import { expect, test } from "vitest";
import { DiagnosticError, error, plainDiagnostic, span, textOf } from "../src/index.ts";
import { withCause } from "../src/internal.ts";

const file = { name: "a.tfvars", text: 'password = "hunter2"\nsize = "é"\n' };
const problem = error("Invalid value", "A number is needed.", { file, start: 28, end: 31 });
const plain = {
  severity: "error",
  summary: "Invalid value",
  detail: "A number is needed.",
  range: { filename: "a.tfvars", start: { line: 2, column: 8, byte: 28 }, end: { line: 2, column: 11, byte: 32 } },
};

test("a diagnostic leads to its file, and none of its copies holds the text", () => {
  expect(problem.range.file).toBe(file);
  expect(textOf(span(problem.range))).toBe('"é"');
  expect(JSON.parse(JSON.stringify({ ...problem }))).toStrictEqual(plain);
  expect(structuredClone(plainDiagnostic(problem))).toStrictEqual(plain);
  expect(structuredClone(problem).range).toStrictEqual({ filename: "a.tfvars", start: 28, end: 31, line: 2 });
  for (const customInspect of [true, false]) {
    expect(inspect(new DiagnosticError(problem), { depth: null, customInspect })).not.toContain("hunter2");
  }
});

test("a cause that cannot be copied stays behind", () => {
  const cause = { retry() {}, token: "hunter2" };
  cause.request = cause;
  const failure = withCause(problem, cause);
  expect(failure.cause).toBe(cause);
  expect([JSON.parse(JSON.stringify(failure)), plainDiagnostic(failure)]).toStrictEqual([plain, plain]);
  expect(structuredClone(failure)).not.toHaveProperty("cause");
});
