import { EPHEMERAL, mark, SENSITIVE, Type, Value } from "@terrace/values";
import { expect, test } from "vitest";
import { renderOutputs, renderType, renderValue } from "../src/index.ts";

test.each([
  [Value.string('say "hi" ${x}\x1b'), '"say \\"hi\\" ${x}\\x1b"'],
  [Value.string("EOT\nb\n"), "<<EOT_\nEOT\nb\n\nEOT_"],
  [Value.tuple([Value.string("a\nb")]), "[\n  <<-EOT\n  a\n  b\n  EOT,\n]"],
  [Value.null(), "null"],
  [Value.null(Type.number), "tonumber(null)"],
  [Value.null(Type.list(Type.string)), "tolist(null) /* of string */"],
  [Value.null(Type.object({})), "null /* object */"],
  [Value.set(Type.bool, []), "toset([])"],
  [Value.map(Type.number, [["a b", Value.unknown(Type.number)]]), 'tomap({\n  "a b" = (known after apply)\n})'],
  [
    Value.tuple([mark(Value.number(1), SENSITIVE), mark(Value.number(2), EPHEMERAL)]),
    "[\n  (sensitive value),\n  (ephemeral value),\n]",
  ],
])("value %#", (value, text) => {
  expect(renderValue(value)).toBe(text);
});

test("a type", () => {
  const type = Type.object({ k: Type.list(Type.tuple([Type.dynamic])), none: Type.object({}) });
  expect(renderType(type)).toBe(
    "object({\n    k: list(\n        tuple([\n            dynamic,\n        ]),\n    ),\n    none: object({}),\n})",
  );
});

test("outputs come by name, without the sensitive ones' values", () => {
  const outputs = new Map([
    ["b", { value: Value.string("hunter2"), sensitive: true }],
    ["a", { value: Value.number(1), sensitive: false }],
  ]);
  expect(renderOutputs(outputs)).toBe("a = 1\nb = <sensitive>");
});
