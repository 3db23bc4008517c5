import { expect, test } from "vitest";
import {
  DiagnosticError,
  didYouMean,
  editorPositionAt,
  error,
  hasErrors,
  isDiagnosticError,
  lineRange,
  offsetAt,
  placeOf,
  positionAt,
  suggest,
  textOf,
  warning,
} from "../src/index.ts";

const file = { name: "main.tf", text: 'a = 1\r\nb = "é😀e\u0301" # x\nlast' };

test("a position counts lines, characters and UTF-8 bytes", () => {
  expect(positionAt(file, 0)).toEqual({ line: 1, column: 1, byte: 0 });
  expect(positionAt(file, file.text.indexOf("#"))).toEqual({ line: 2, column: 11, byte: 23 });
  expect(positionAt(file, file.text.length)).toEqual({ line: 3, column: 5, byte: 31 });
});

test("a line's range leaves out its ending", () => {
  expect([1, 3].map((line) => textOf(lineRange(file, line)))).toEqual(["a = 1", "last"]);
  expect(placeOf(lineRange(file, 2))).toBe("main.tf:2");
});

test("a near name is suggested and a far one is not", () => {
  expect(suggest("regoin", ["legion", "region"])).toBe("region");
  expect(suggest("warehouse", ["network"])).toBeUndefined();
  expect(suggest("count", ["count", "counts"])).toBe("counts");
  expect(suggest("a", ["b"])).toBeUndefined();
  expect(didYouMean("prefx", ["prefix"])).toBe(' Did you mean "prefix"?');
});

test("warnings are not errors, and a thrown diagnostic is recognised", () => {
  expect(hasErrors([warning("W", "")])).toBe(false);
  expect(hasErrors([warning("W", ""), error("E", "")])).toBe(true);
  expect(isDiagnosticError(new DiagnosticError(error("E", "Why.")))).toBe(true);
  expect(isDiagnosticError(new Error("E"))).toBe(false);
});

test("an editor's positions count UTF-16 units from 0, and stop at the ends of lines", () => {
  const file = { name: "a.tf", text: "a😀b\r\n\ne\u0301x" };
  const places = [
    [0, 0, 0],
    [3, 0, 3],
    [4, 0, 4],
    [6, 1, 0],
    [9, 2, 2],
    [10, 2, 3],
  ];
  for (const [offset, line, character] of places) {
    expect(editorPositionAt(file, offset)).toEqual({ line, character });
    expect(offsetAt(file, { line, character })).toBe(offset);
  }
  expect([offsetAt(file, { line: 0, character: 99 }), offsetAt(file, { line: 9, character: 0 })]).toEqual([4, 10]);
  expect([5, 99].map((offset) => editorPositionAt(file, offset).character)).toEqual([4, 3]);
});
