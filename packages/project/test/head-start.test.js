import { expect, test } from "vitest";
import { HeadStart } from "../src/testing/head-start.ts";

/** A head start on a provider that starts when it is told to, and warns about the type "old". */
function waiting() {
  const [asked, told] = [[], []];
  const provider = {
    async validateResource(_mode, type) {
      asked.push(type);
      return { diagnostics: type === "old" ? [{ severity: "warning", summary: "Deprecated" }] : [] };
    },
    callFunction: async (name) => asked.push(name),
  };
  let start, fail;
  const started = new Promise((resolve, reject) => {
    [start, fail] = [() => resolve(provider), reject];
  });
  const pool = { shared: () => started, open: async () => asked.push("open") };
  return { head: new HeadStart(pool, (event) => told.push(event)), asked, told, start, fail };
}

test("runs go on before the provider has started, and are told of once it has no objection", async () => {
  const { head, asked, told, start } = waiting();
  const provider = await head.pool.shared("p");
  expect(await provider.validateResource("managed", "new")).toEqual({ diagnostics: [] });
  head.emit("first");
  const later = Promise.all([head.pool.open("p"), provider.callFunction("f")]);
  await new Promise(setImmediate);
  expect([asked, told]).toEqual([[], []]);
  start();
  await later;
  head.emit("second");
  expect([asked.toSorted(), told]).toEqual([
    ["f", "new", "open"],
    ["first", "second"],
  ]);
  expect((await provider.validateResource("managed", "old")).diagnostics).toHaveLength(1);
});

test.each(["start", "fail"])(
  "after a warning, or a failure to start, nothing is told or configured: %s",
  async (end) => {
    const { head, asked, told, ...endings } = waiting();
    await (await head.pool.shared("p")).validateResource("managed", end === "start" ? "old" : "new");
    head.emit("first");
    endings[end](new Error("no"));
    await expect(head.pool.open("p")).rejects.toThrow();
    expect([await head.stands(), told, asked.includes("open")]).toEqual([false, [], false]);
  },
);
