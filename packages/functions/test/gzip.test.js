// The digests are Terraform 1.15's md5(base64gzip(file(…))) of each input.
import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { call } from "./calling.js";
import digests from "./gzip-digests.json" with { type: "json" };
import { gzipInputs } from "./gzip-inputs.js";

test.each(gzipInputs())("base64gzip gives Terraform's bytes for %s", (name, make) => {
  expect(call("md5", call("base64gzip", Value.string(make()))).value).toBe(digests[name]);
});
