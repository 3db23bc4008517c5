import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate, JsonNumber, Marked, UNKNOWN } from "../src/index.ts";

test("no digit is lost on the way in or out", () => {
  expect(evaluate("[b + 1, 1 / 4]", { b: 2n ** 64n }).value).toEqual([2n ** 64n + 1n, 0.25]);
  expect(evaluate("a == 0.1", { a: 0.1 }).value).toBe(true);
  expect(evaluate("0.12345678901234567890123").value).toEqual(new JsonNumber("0.12345678901234567890123"));
});

test("unknowns and marks come back where they are", () => {
  const { value } = evaluate("{ id = upper(id), key = upper(key), n = 1 }", {
    id: UNKNOWN,
    key: new Marked("hunter2"),
  });
  expect(value).toMatchObject({ id: UNKNOWN, n: 1 });
  expect(value.key.reveal()).toBe("HUNTER2");
  expect(JSON.stringify(value) + inspect(value)).not.toMatch(/hunter2/i);
});

test("JSON data comes back as it went in", () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      const data = JSON.parse(json, (_, part) =>
        typeof part === "number" && (part === 0 || Math.abs(part) > 2 ** 52) ? 1 : part,
      );
      expect(evaluate("data", { data }).value).toEqual(data);
    }),
  );
});

test("a caller's function sees only known, unmarked data", () => {
  const functions = {
    twice: (text) => text + text,
    refuse: (text) => {
      throw new Error(`not ${text}`);
    },
  };
  const run = (text) => evaluate(text, { later: UNKNOWN, key: new Marked("hunter2") }, { functions });
  expect(run('[twice("a"), twice([later]), try(refuse(1), 2)]').value).toEqual(["aa", UNKNOWN, 2]);
  expect(run("twice(key)").value.reveal()).toBe("hunter2hunter2");
  expect(run("refuse(1)").diagnostics[0].detail).toContain("not 1");
  expect(run("refuse(key)").diagnostics[0].detail).not.toContain("hunter2");
});

test("mistakes are named", () => {
  expect(evaluate("1 +").diagnostics[0].summary).toBe("Missing expression");
  expect(evaluate("constructor").diagnostics[0].summary).toBe("Unknown variable");
  expect(() => evaluate("try(a, 1)", { a: { when: new Date() } })).toThrow("a.when cannot be used");
});

test("a result's JSON keeps digits and unknown keys, and no copy of it holds a secret", () => {
  const variables = { id: UNKNOWN, key: new Marked("hunter2") };
  const result = evaluate("{ arn = [id], big = 9007199254740992 + 1, n = 1.5, key = upper(key) }", variables);
  expect(JSON.parse(JSON.stringify(result))).toEqual({
    value: { arn: [null], big: "9007199254740993", n: 1.5, key: { marks: 1 } },
    unknown: [["arn", 0]],
    diagnostics: [],
  });
  const secret = evaluate("key", variables);
  expect(secret.exact.value).toBe("hunter2");
  expect(structuredClone(secret)).toEqual({ value: { marks: 1, contentId: expect.any(Number) }, diagnostics: [] });
});
