import { expect, test } from "vitest";
import { jsonTexts } from "../src/json-texts.ts";

test.each([0, 500, 501, 1000, 1234])("a document with a list of %i is written as JSON.stringify does", (length) => {
  const rows = Array.from({ length }, (_, index) => [index, { a: undefined, b: "é\n" }]);
  const data = { gone: undefined, none: null, empty: {}, 'a"b': { rows, last: undefined } };
  expect([...jsonTexts(data, JSON.stringify)].join("")).toBe(JSON.stringify(data));
});
