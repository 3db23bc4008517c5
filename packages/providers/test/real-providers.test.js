import { join } from "node:path";
import { impliedProvider, parseConstraints } from "@terrace/addrs";
import { checkCompatible, checkPlanned, emptyValue, proposedNew, sensitivePaths, specType } from "@terrace/schema";
import {
  convert,
  identical,
  mapChildren,
  parseJson,
  stringifyJson,
  Value,
  valueAt,
  valueFromJson,
  valueToJson,
} from "@terrace/values";
import { describe, expect, onTestFinished, test } from "vitest";
import { filesystemMirror, installProviders, pluginPool } from "../src/node/index.ts";
import { scratch } from "./folders.js";

const { PROVIDER_MIRROR, CI } = process.env;

async function start(name) {
  expect(PROVIDER_MIRROR, "PROVIDER_MIRROR must name a mirror of real providers").toBeTruthy();
  const [address, dataDirectory] = [impliedProvider(name), scratch()];
  const environment = { XDG_CACHE_HOME: join(dataDirectory, "cache") };
  const requirements = new Map([[address, parseConstraints("", "provider")]]);
  const sources = () => [filesystemMirror(PROVIDER_MIRROR)];
  const { locks, diagnostics } = await installProviders({
    requirements,
    locks: new Map(),
    sources,
    dataDirectory,
    environment,
  });
  expect(diagnostics).toEqual([]);
  const pool = pluginPool({ dataDirectory, locks, environment });
  onTestFinished(() => pool.close());
  const [provider, schema] = await Promise.all([pool.open(address), pool.schema(address)]);
  await succeeds(provider.validateProviderConfig(emptyValue(schema.provider)));
  await succeeds(provider.configure(emptyValue(schema.provider)));
  return { provider, schema, pool };
}

async function succeeds(call) {
  const reply = await call;
  expect(reply.diagnostics).toEqual([]);
  return reply;
}

const configured = (block, data) =>
  mapChildren(emptyValue(block), (absent, name) =>
    name in data
      ? convert(valueFromJson(parseJson(JSON.stringify(data[name]))), specType(block.attributes.get(name)))
      : absent,
  );

describe.skipIf(!PROVIDER_MIRROR && CI !== "true")("real providers", () => {
  test("an object lives its whole life", async () => {
    const { provider, schema } = await start("random");
    const type = "random_id";
    const { block, version } = schema.resource("managed", type);
    const config = configured(block, { byte_length: 4 });
    const nothing = Value.null(config.type);
    const plan = (prior, config) =>
      succeeds(provider.plan(type, { prior, config, proposed: proposedNew(block, prior.value, config) }));

    await succeeds(provider.validateResource("managed", type, config));
    const planned = await plan({ value: nothing }, config);
    expect(valueAt(planned.value, ["hex"]).kind).toBe("unknown");
    const created = await succeeds(provider.apply(type, { prior: nothing, planned, config }));
    expect(valueAt(created.value, ["hex"]).value).toMatch(/^[0-9a-f]{8}$/);
    expect([
      ...checkPlanned(block, nothing, config, planned.value),
      ...checkCompatible(block, planned.value, created.value),
    ]).toEqual([]);

    const attributes = stringifyJson(valueToJson(created.value));
    const stored = await succeeds(provider.upgradeState(type, { attributes, schemaVersion: version }));
    const read = await succeeds(provider.read(type, stored));
    expect(identical((await plan(read, config)).value, created.value)).toBe(true);
    expect((await plan(read, configured(block, { byte_length: 5 }))).requiresReplace).toEqual([["byte_length"]]);

    const { objects } = await succeeds(provider.import(type, { id: valueAt(created.value, ["id"]).value }));
    expect(identical(objects[0].value, created.value)).toBe(true);
    const deleted = await succeeds(
      provider.apply(type, { prior: read.value, planned: { value: nothing }, config: nothing }),
    );
    expect(deleted.value.kind).toBe("null");
  });

  test("an ephemeral resource opens and closes", async () => {
    const { provider, schema } = await start("random");
    const { block } = schema.resource("ephemeral", "random_password");
    const config = configured(block, { length: 9 });
    await succeeds(provider.validateResource("ephemeral", "random_password", config));
    const opened = await succeeds(provider.openEphemeral("random_password", config));
    expect(valueAt(opened.value, ["result"]).value).toHaveLength(9);
    expect(sensitivePaths(block, opened.value)).toContainEqual(["result"]);
    await succeeds(provider.closeEphemeral("random_password", opened.private));
  });

  test("a data source is read", async () => {
    const { provider, schema } = await start("local");
    const config = configured(schema.resource("data", "local_file").block, { filename: import.meta.filename });
    await succeeds(provider.validateResource("data", "local_file", config));
    expect(valueAt((await succeeds(provider.readData("local_file", config))).value, ["content"]).value).toContain(
      "this very text",
    );
  });

  test("a function gives its result, or blames an argument", async () => {
    const { provider } = await start("time");
    const call = (text) => provider.callFunction("rfc3339_parse", [Value.string(text)]);
    expect(valueAt((await call("2020-01-02T03:04:05Z")).value, ["month_name"]).value).toBe("January");
    expect((await call("soon")).error.argument).toBe(0);
  });

  test("protocol 6 validates nested attributes, and points at the fault", async () => {
    const { provider, schema } = await start("helm");
    const { block } = schema.resource("managed", "helm_release");
    const validate = (type) =>
      provider.validateResource(
        "managed",
        "helm_release",
        configured(block, { name: "a", chart: "b", set: [{ name: "c", type }] }),
      );
    await succeeds(validate("string"));
    expect((await validate("wrong")).diagnostics).toMatchObject([{ severity: "error", path: ["set", 0, "type"] }]);
  });
});
