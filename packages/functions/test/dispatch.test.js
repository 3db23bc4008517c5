import { deepMarks, mark, parseJson, SENSITIVE, Type, Value, valueFromJson } from "@terrace/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  callFunction,
  define,
  defineOnValues,
  FunctionError,
  findFunction,
  functionNames,
  Plain,
} from "../src/index.ts";
import { call, context } from "./calling.js";

const repeat = define({
  summary: "Repeats a string.",
  params: [
    { name: "text", type: Plain.string },
    { name: "times", type: Plain.integer },
  ],
  returns: Plain.string,
  run: (text, times) => text.repeat(times),
});
const secret = (data) => mark(valueFromJson(parseJson(JSON.stringify(data))), SENSITIVE);

test("the library has every function, also under core::", () => {
  expect(functionNames()).toHaveLength(122);
  expect(findFunction("core::upper")).toBe(findFunction("upper"));
  expect(findFunction("constructor")).toBeUndefined();
});

test("arguments are converted, and their marks go to the result", () => {
  expect(callFunction(repeat, [secret(1), Value.string("2")], context)).toMatchObject({
    value: "11",
    marks: SENSITIVE,
  });
});

test("a function that looks at marks is given them, and its result gains none", () => {
  expect(call("issensitive", secret("a"))).toMatchObject({ value: true, marks: 0 });
  expect(call("nonsensitive", secret("a")).marks).toBe(0);
});

test("an unknown argument gives a typed unknown", () => {
  const result = callFunction(repeat, [Value.unknown(), Value.number(1)], context);
  expect(result).toMatchObject({ kind: "unknown", type: Type.string, refinement: { notNull: true } });
  expect(call("compact", call("concat", Value.tuple([Value.unknown(Type.string)]), ["a"])).type).toBe(
    Type.list(Type.string),
  );
});

test("an error names the argument at fault", () => {
  for (const times of [Value.null(), Value.string("x"), Value.number(0.5)]) {
    expect(() => callFunction(repeat, [Value.string("a"), times], context)).toThrow(
      expect.objectContaining({ argument: 1 }),
    );
  }
  expect(() => callFunction(repeat, [], context)).toThrow('"text" is missing');
});

test("an error from outside the library is withheld when an argument is marked", () => {
  const echo = defineOnValues({
    summary: "Fails.",
    params: [{ name: "text", type: Type.string }],
    returns: Type.string,
    run([text]) {
      throw new FunctionError(text.value);
    },
  });
  expect(() => callFunction(echo, [Value.string("hunter2")], context)).toThrow("hunter2");
  expect(() => callFunction(echo, [secret("hunter2")], context)).toThrow("not shown");
});

test("whatever the arguments, a call gives a value or a FunctionError that shows nothing marked", () => {
  const marked = ["hunter2", "(hunter2", "%hunter2", "*hunter2", { hunter2: [] }, ["hunter2", null]].map(secret);
  const others = [
    Value.null(),
    Value.unknown(),
    Value.unknown(Type.list(Type.string)),
    "",
    "10.0.0.0/8",
    0,
    2,
    -1,
    0.5,
    [],
    {},
    [[1]],
  ];
  const args = fc.array(fc.constantFrom(...marked, ...others), { maxLength: 3 });
  for (const name of functionNames().filter((name) => name !== "bcrypt")) {
    const holds = (given) => {
      try {
        return deepMarks(call(name, ...given)) >= 0;
      } catch (error) {
        return error instanceof FunctionError && !error.message.includes("hunter2");
      }
    };
    fc.assert(
      fc.property(fc.constant(name), args, (_, given) => holds(given)),
      { numRuns: 150 },
    );
  }
});
