import { parseExpression } from "@terrace/parser";
import { expect, test } from "vitest";
import { evaluateExpression } from "../src/index.ts";

test("a failed call names its function and signature", () => {
  const { expression } = parseExpression("upper([])", "main.tf");
  const [{ call }] = evaluateExpression(expression, { context: { impure: false } }).diagnostics;
  const signature = { name: "upper", params: [{ name: "str", type: "string" }], return_type: "string" };
  expect([call.name, JSON.parse(call.signatureJson)]).toEqual(["upper", signature]);
});
