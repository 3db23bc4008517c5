import { mark, Numbers, SENSITIVE, Type, Value } from "@terrace/values";
import { expect, test } from "vitest";
import { sharingWith } from "../src/resources/sharing.ts";

const tags = () => Value.object({ env: Value.string("prod"), ports: Value.tuple([Value.number(80)]) });

test("an object gives way to the one that is held, whole or in its equal attributes", () => {
  const held = Value.object({ id: Value.string("a"), tags: tags() });
  expect(sharingWith(held, Value.object({ id: Value.string("a"), tags: tags() }))).toBe(held);
  const { entries } = sharingWith(held, Value.object({ id: Value.string("b"), tags: tags() }));
  expect(entries.get("tags")).toBe(held.entries.get("tags"));
  expect(entries.get("id").value).toBe("b");
});

test.each([
  ["marks", Value.string("a"), mark(Value.string("a"), SENSITIVE)],
  ["types", Value.null(Type.string), Value.null()],
  ["element types", Value.list(Type.string, []), Value.list(Type.bool, [])],
  ["refinements", Value.unknown(Type.string), Value.unknown(Type.string, { notNull: true })],
  ["precisions", Value.number(Numbers.parse("0.5")), Value.number({ ...Numbers.parse("0.5"), precision: 24 })],
])("attributes with different %s are not shared", (_name, a, b) => {
  const own = Value.object({ x: Value.tuple([b]) });
  expect(sharingWith(Value.object({ x: Value.tuple([a]) }), own)).toBe(own);
});
