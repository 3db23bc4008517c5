import { expect, test } from "vitest";
import {
  compareVersions,
  formatConstraints,
  formatVersion,
  parseConstraints,
  parseVersion,
  satisfies,
} from "../src/index.ts";

test("versions sort as Semantic Versioning says", () => {
  const sorted = ["1.0.0-2", "1.0.0-10", "1.0.0-a", "1.0.0-a.1", "1.0.0-b", "1.0.0", "1.2.0", "1.10.0"];
  const versions = sorted.toReversed().map(parseVersion).sort(compareVersions);
  expect(versions.map((version) => formatVersion(version))).toEqual(sorted);
  expect(["", "x", "1..2", "1.2.3/.."].map(parseVersion)).toEqual([undefined, undefined, undefined, undefined]);
});

test.each([
  ["~> 0", "1.15.5", true, false],
  ["~> 2", "2.9.0", true, true],
  ["~> 1.2", "1.9.0", true, true],
  ["~> 1.2", "2.0.0", false, false],
  ["~> 1.2.3", "1.3.0", false, false],
  ["~> 1.2.3", "1.2.2", false, false],
  ["1.2", "1.2.0", true, true],
  [">= 1, != 1.5.0, < 2", "1.5.0", false, false],
  [">= 1.0", "2.0.0-rc1", false, false],
  [">= 2.0.0-beta", "2.0.0-rc1", true, false],
  ["= 2.0.0-rc1", "2.0.0-rc1", true, true],
])("%s on %s: core %s, provider %s", (text, version, ...expected) => {
  const results = ["core", "provider"].map((dialect) =>
    satisfies(parseVersion(version), parseConstraints(text, dialect)),
  );
  expect(results).toEqual(expected);
});

test("constraints take the lock file's normal form", () => {
  const constraints = parseConstraints("< 4, != 3.2.1, ~> 3, >=3.0, >= 3.0.0, ~> 3.0.0, = 3.3", "provider");
  expect(formatConstraints(constraints)).toBe(">= 3.0.0, ~> 3.0.0, ~> 3.0, != 3.2.1, 3.3.0, < 4.0.0");
});

test.each([
  ["=> 1", 'starts with "=>"'],
  ["^1.2", 'starts with "^"'],
  [">= 1 < 2", "commas"],
  [">= 1,", "no version"],
  ["1.*", "version number"],
  ["v1.0", '"v"'],
  ["1.2.3.4", "three numbers"],
])("%j says what is wrong", (text, fault) => expect(() => parseConstraints(text, "provider")).toThrow(fault));
