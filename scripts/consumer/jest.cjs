const libraries = require("./required.cjs");
const use = require("./use.cjs");

test("the libraries work", () => use(libraries));

test("a folder is read", async () => expect(await libraries.hcl2json.convertFiles(__dirname)).toEqual({ a: 1 }));

test("secrets compare by content, and a failure does not show them", () => {
  const secret = (text) => ({ key: new libraries.values.Marked(text) });
  for (const matcher of ["toEqual", "toStrictEqual", "toMatchObject"]) {
    expect(secret("hunter2"))[matcher](secret("hunter2"));
    expect(() => expect(secret("hunter2"))[matcher](secret("hunter3"))).toThrow(/^(?!.*hunter).*expect/s);
  }
});
