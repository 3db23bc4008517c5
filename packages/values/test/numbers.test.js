import fc from "fast-check";
import { expect, test } from "vitest";
import { Numbers } from "../src/index.ts";
import { number } from "./arbitraries.js";

const { parse, format, from } = Numbers;

test("decimals behave as written", () => {
  expect(Numbers.equal(Numbers.add(parse("0.1"), parse("0.2")), parse("0.3"))).toBe(true);
  expect(format(Numbers.add(parse("9007199254740992"), from(1)))).toBe("9007199254740993");
  expect(format(parse("1e21"))).toBe("1000000000000000000000");
});

test("a result has the precision of its operands", () => {
  expect(format(Numbers.divide(from(1), from(3)))).toBe("0.33333333333333333334");
  expect(format(Numbers.divide(parse("1"), from(3)))).toHaveLength(157);
  expect(Numbers.equal(from(0.1), parse("0.1"))).toBe(true);
  expect(Numbers.compare(from(0.1), parse("0.1"))).toBe(1);
});

test("what has no result is an error", () => {
  expect(format(Numbers.divide(from(-1), from(0)))).toBe("-Inf");
  expect(() => Numbers.divide(from(0), from(0))).toThrow("no result");
  expect(() => parse("1e999999999")).toThrow("limit of 10,000 digits");
  expect(() => Numbers.multiply(parse("1e9000"), parse("1e9000"))).toThrow("limit of 10,000 digits");
  for (const text of ["", ".", "1e", "0x1", " 1", "NaN"]) expect(parse(text)).toBeUndefined();
});

test("a number that is printed reads back", () => {
  fc.assert(fc.property(number, (n) => Numbers.compare(parse(format(n)), n) === 0));
});

test("with a float's precision, sums and quotients are JavaScript's", () => {
  const float = fc.double({ min: 1e-100, max: 1e100, noNaN: true });
  fc.assert(
    fc.property(float, float, (a, b) => {
      const [x, y] = [Numbers.fromFloat(a), Numbers.fromFloat(b)];
      expect(Numbers.toFloat(Numbers.subtract(x, y))).toBe(a - b);
      expect(Numbers.toFloat(Numbers.divide(x, y))).toBe(a / b);
      expect(Numbers.toFloat(Numbers.multiply(x, y))).toBe(a * b);
    }),
  );
});
