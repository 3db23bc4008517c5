import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeMessage, Message } from "../src/node/plugin/message.ts";

const key = fc.constantFrom("", "a", "ab", "b", "é", "k".repeat(127), "k".repeat(128));
const entry = fc.record({ key, value: fc.uint8Array({ maxLength: 3 }), keyFirst: fc.boolean() });

function bytesOf({ key, value, keyFirst }) {
  const parts = [encodeMessage({ 1: key || undefined }), encodeMessage({ 2: value })];
  return Buffer.concat(keyFirst ? parts : parts.reverse());
}

test("one entry of a map is the last with its key, whatever the order of its fields", () => {
  fc.assert(
    fc.property(fc.array(entry), key, (entries, wanted) => {
      const message = new Message(encodeMessage({ 4: entries.map(bytesOf) }));
      const expected = entries.findLast((one) => one.key === wanted)?.value;
      expect(message.entry(4, wanted)).toEqual(expected);
      expect(message.map(4).get(wanted)).toEqual(expected);
      expect(message.entry(4, wanted)).toEqual(expected);
    }),
  );
});

test("a message holds nothing of the one before, even if that could not be written", () => {
  const first = encodeMessage({ 1: "first" });
  expect(() => encodeMessage({ 1: "lost", 2: { 1: 0.5 } })).toThrow();
  expect([...encodeMessage({ 1: "b" })]).toEqual([0x0a, 1, 0x62]);
  expect(new Message(first).text(1)).toBe("first");
});
