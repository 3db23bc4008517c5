import { expect, test } from "vitest";
import { isPortable, lackingFields } from "../portable.js";
import { libraries } from "../workspace.js";

test.each(libraries.filter(({ name }) => isPortable(name)))("$name can be required", (library) => {
  const lacking = lackingFields(library);
  expect(
    Object.keys(lacking),
    `Put this in packages/${library.name}/package.json: ${JSON.stringify(lacking, null, 2)}`,
  ).toEqual([]);
});

test("a new pure package is told what it lacks", () => {
  const manifest = { exports: { ".": { "terrace-source": "./src/index.ts" } }, scripts: { build: "tsc" } };
  expect(isPortable("new")).toBe(true);
  expect(lackingFields({ name: "new", manifest })).toMatchObject({
    exports: { ".": { require: "./dist/cjs/index.js" } },
    scripts: { build: expect.stringContaining("build-library") },
  });
});
