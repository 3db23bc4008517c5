// Each row of examples.json is a name, arguments, and what Terraform (or OpenTofu, for its own functions) gave.
// A row with no result is an error. The evaluator's tests run the far larger set in conformance/expressions.
import { readFileSync } from "node:fs";
import { stringifyJson, valueToJson } from "@terrace/values";
import { expect, test } from "vitest";
import { FunctionError } from "../src/index.ts";
import { call } from "./calling.js";

const examples = JSON.parse(readFileSync(new URL("examples.json", import.meta.url), "utf8"));

test.each(examples.filter((row) => row.length === 3))("%s of %j", (name, args, result) => {
  expect(JSON.parse(stringifyJson(valueToJson(call(name, ...args))))).toEqual(result);
});

test.each(examples.filter((row) => row.length === 2))("%s refuses %j", (name, args) => {
  expect(() => call(name, ...args)).toThrow(FunctionError);
});
