import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fragmentOf, workInFragment } from "../src/link.ts";

const linkTo = (json) =>
  `#work=${deflateSync(typeof json === "string" ? json : JSON.stringify(json)).toString("base64url")}`;
const withFiles = (...files) => linkTo({ version: 1, files });

test("a link gives back the work that it was made from", async () => {
  const text = fc.string({ unit: "binary" }).map((one) => one.replaceAll("\r", ""));
  const check = async (first, second, state) => {
    const work = {
      files: new Map([
        ["main.tf", first],
        ["é/__proto__", second],
      ]),
      state,
    };
    const fragment = await fragmentOf(work);
    expect(fragment).toMatch(/^#work=[\w-]+$/);
    expect(await workInFragment(fragment)).toEqual(work);
  };
  await fc.assert(fc.asyncProperty(text, text, fc.option(text, { nil: undefined }), check), { numRuns: 30 });
});

test.each([
  [/cut short/, withFiles(["main.tf", "a = 1"]).slice(0, -6)],
  [/cut short/, "#work=%%%"],
  [/over 2 MB/, linkTo(" ".repeat(50_000_000))],
  [/another version/, linkTo({ version: 2 })],
  [/another version/, linkTo("null")],
  [/no files/, withFiles()],
  [/no files/, withFiles(["main.tf", 1])],
  [/A path is/, withFiles(["../main.tf", ""])],
  [/has that name/, withFiles(["a", ""], ["a/b.tf", ""])],
  [/at most 50 files/, withFiles(...Array.from({ length: 51 }, (_, n) => [`${n}.tf`, ""]))],
  [/over 500000 characters/, withFiles(["main.tf", "a".repeat(500_001)])],
])("a link is refused: %s", async (reason, fragment) => {
  await expect(workInFragment(fragment)).rejects.toThrow(reason);
});
