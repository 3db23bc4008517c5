import { expect, test } from "vitest";
import { unfold } from "../src/unfold.ts";

test.each([
  ["a whole module", {}, undefined, ["expand", "close"]],
  ["a declared output", { output: "o" }, "o", ["o"]],
  ["an output through a splat", { output: "o", indirect: true }, "o", ["o", "soft close"]],
  ["an undeclared output", { output: "x" }, undefined, ["expand", "soft close"]],
  ["an undeclared output through a splat", { output: "x", indirect: true }, undefined, ["expand", "soft close"]],
])("%s", (_name, use, output, expected) => {
  const waits = unfold({ kind: "module", name: "a", ...use }, { expand: "expand", close: "close" }, output);
  expect(waits.map(({ node, soft }) => (soft ? `soft ${node}` : node))).toEqual(expected);
});
