import { defineBlock, emptyValue } from "@terrace/schema";
import { Type, toPlain, Value } from "@terrace/values";
import { expect, test } from "vitest";
import { mockPool, warmPool } from "../src/internal.ts";

const block = defineBlock({ id: { type: Type.string, computed: true } });

/** A pool that notes every call that reaches one of its providers. */
function spiedPool(calls) {
  const provider = () =>
    new Proxy(
      {},
      { get: (_, name) => (name === "then" ? undefined : async () => calls.push(name) && { diagnostics: [] }) },
    );
  return {
    schema: async () => ({ resource: () => ({ block, version: 0 }) }),
    shared: async () => provider(),
    open: async () => calls.push("open") && provider(),
    close: async () => {},
  };
}

test("only validation and functions get past a mock", async () => {
  const calls = [];
  const mock = await mockPool(spiedPool(calls), () => new Map()).open("p");
  const [config, absent] = [emptyValue(block), { value: Value.null() }];
  await mock.validateProviderConfig(config);
  await mock.configure(config);
  await mock.validateResource("managed", "t", config);
  const planned = await mock.plan("t", { prior: absent, proposed: config, config });
  const made = await mock.apply("t", { prior: absent.value, planned, config });
  expect(toPlain(made.value).id).toMatch(/^[a-z0-9]{8}$/);
  expect((await mock.read("t", made)).value).toEqual(made.value);
  await mock.readData("t", config);
  await mock.apply("t", { prior: made.value, planned: absent, config: absent.value });
  await mock.callFunction("f", []);
  for (const refused of ["import", "moveState", "openEphemeral"])
    expect((await mock[refused]("t")).diagnostics).toHaveLength(1);
  expect(calls).toEqual(["validateResource", "callFunction"]);
});

test("a warm pool configures one process for each set of settings, until it is closed", async () => {
  const calls = [];
  const pool = warmPool(spiedPool(calls));
  async function use(region) {
    const settings = Value.object({ region: Value.string(region) });
    await (await pool.open("p", { config: { module: [], provider: "p" }, settings })).configure(settings);
  }
  for (const region of ["east", "west", "east"]) await use(region);
  expect(calls).toEqual(["open", "configure", "open", "configure"]);
  await pool.close();
  await use("east");
  expect(calls).toHaveLength(6);
});
