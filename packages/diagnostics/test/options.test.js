import { expect, test } from "vitest";
import { refuseUnknownOptions } from "../src/internal.ts";

const check = (options) => () => refuseUnknownOptions(options, ["targets", "refresh"], "plan");

test("an unknown option is named, with the nearest or else all that are known, and never its value", () => {
  expect(check({ target: "secret", colour: undefined })).toThrow(
    'Unknown option: plan has no option "target". Did you mean "targets"?\n' +
      'Unknown option: plan has no option "colour". Its options are: targets, refresh.',
  );
  for (const options of [undefined, {}, { refresh: false }]) expect(check(options)).not.toThrow();
});
