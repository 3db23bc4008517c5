import { decodeMsgpack, encodeMsgpack, Type, ValueError } from "@terrace/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated } from "../../../scripts/test/mutations.js";
import { FunctionError } from "../src/index.ts";
import { call } from "./calling.js";

const numRuns = 3 * fc.readConfigureGlobal().numRuns;
const JSON_TEXT = '{"a": [1.5e3, -0, null, true], "é": {"b": "\\u00e9\\n"}}';
const SAMPLES = {
  jsondecode: [JSON_TEXT],
  csvdecode: ['a,b\r\n1,"x ""y""\nz"\n'],
  yamldecode: [
    JSON_TEXT,
    "a: &a\n  b: [1, 0x1f, .inf, ~]\nc:\n  <<: *a\n  d: |\n    text\n",
    "- !!str 1\n- !!binary aGk=\n- 2001-01-01T00:00:00Z\n- ? k\n  : >-\n    v\n",
  ],
};

function givesValueOr(Failure, decode) {
  try {
    expect(decode()).toHaveProperty("kind");
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
  }
}

test.each(Object.entries(SAMPLES))("%s gives a value or its own error for damaged text", (name, samples) => {
  fc.assert(
    fc.property(mutated(samples), (text) => givesValueOr(FunctionError, () => call(name, text))),
    { numRuns },
  );
});

test("damaged MessagePack gives a value or a ValueError", () => {
  const sample = Buffer.from(encodeMsgpack(call("jsondecode", JSON_TEXT), Type.dynamic)).toString("latin1");
  const bytes = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
  fc.assert(
    fc.property(mutated([sample], bytes), (text) =>
      givesValueOr(ValueError, () => decodeMsgpack(Buffer.from(text, "latin1"), Type.dynamic)),
    ),
    { numRuns },
  );
});
