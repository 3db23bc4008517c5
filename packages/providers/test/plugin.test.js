import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { impliedType } from "@terrace/schema";
import { decodeMsgpack, encodeMsgpack, identical, Type, Value } from "@terrace/values";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { schemasToJson } from "../src/index.ts";
import { pluginPool } from "../src/node/index.ts";
import { hashPackage } from "../src/node/install/package-hash.ts";
import { createIdentity } from "../src/node/plugin/certificate.ts";
import { encodeMessage, Message } from "../src/node/plugin/message.ts";
import { put, putProvider, scratch } from "./folders.js";

const ADDRESS = "example.com/test/fake";
const SCRIPTED = `#!/bin/sh\nexec "${process.execPath}" "${import.meta.dirname}/fixtures/scripted-provider.mjs"\n`;

const FAKE_IDENTITY = JSON.stringify(createIdentity());

const password = { 1: "password", 2: '"string"', 5: 1, 11: 1 };
const thingSchema = {
  1: 3,
  2: {
    2: [
      { 1: "id", 2: '"string"', 6: 1 },
      { 1: "login", 5: 1, 10: { 1: [password], 3: 2 } },
    ],
  },
};
const schemaReply = (capabilities) => ({
  2: [{ 1: "fake_thing", 2: thingSchema }],
  8: [{ 1: "fake_thing", 2: thingSchema }],
  6: capabilities,
});
const login = Type.list(Type.object({ password: Type.string }));
const thing = Value.object({ id: Value.string("a"), login: Value.null(login) });
const wire = (value) => ({ 1: encodeMsgpack(value, value.type) });
const absent = Value.null(thing.type);
const creation = { prior: absent, planned: { value: thing }, config: thing };

/** Installs a provider that answers with these replies, and gives a way to make pools of it. */
function install(replies = {}, program = SCRIPTED) {
  const dataDirectory = scratch();
  const directory = putProvider(join(dataDirectory, "providers"), ADDRESS, "1.0.0", program);
  const script = Object.entries({ GetProviderSchema: schemaReply({ 2: 1 }), ...replies }).map(([method, reply]) => [
    method,
    typeof reply === "string" ? reply : Buffer.from(encodeMessage(reply)).toString("base64"),
  ]);
  const FAKE_SCRIPT = put(join(dataDirectory, "script.json"), JSON.stringify(Object.fromEntries(script)));
  const locks = new Map([[ADDRESS, { version: "1.0.0", hashes: [hashPackage(directory)] }]]);
  const environment = { FAKE_SCRIPT, FAKE_IDENTITY, XDG_CACHE_HOME: dataDirectory, PATH: process.env.PATH };
  const log = () => (existsSync(`${FAKE_SCRIPT}.log`) ? readFileSync(`${FAKE_SCRIPT}.log`, "utf8") : "");
  return {
    dataDirectory,
    directory,
    environment,
    asked: (method) =>
      log()
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line))
        .filter((entry) => entry.method === method),
    pool(variables = {}, options = {}) {
      const pool = pluginPool({ dataDirectory, locks, environment: { ...environment, ...variables }, ...options });
      onTestFinished(() => pool.close());
      return pool;
    },
  };
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan stays as a zombie where the first process of a container reaps none.
    return !existsSync("/proc/self") || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("a protocol 6 schema has nested and write-only attributes, and is decoded once", async () => {
  const schema = await install().pool().schema(ADDRESS);
  const resource = schema.resource("managed", "fake_thing");
  expect(resource.version).toBe(3);
  expect(resource.block.attributes.get("login").nested.attributes.get("password").writeOnly).toBe(true);
  expect(identical(Value.null(impliedType(resource.block)), absent)).toBe(true);
  expect(schema.resource("managed", "fake_thing")).toBe(resource);
  expect(schema.resource("data", "fake_thing")).toBeUndefined();
});

test("a plan carries values, private data, paths and diagnostics both ways", async () => {
  const path = { 1: [{ 1: "login" }, { 3: 0 }, { 2: "key" }] };
  const fake = install({
    PlanResourceChange: { 1: wire(thing), 2: [path], 3: "new", 4: [{ 1: 2, 2: "Careful", 4: path }], 5: 1 },
  });
  const provider = await fake.pool().open(ADDRESS);
  const planned = await provider.plan("fake_thing", {
    prior: { value: absent, private: btoa("old") },
    proposed: thing,
    config: thing,
  });
  expect(identical(planned.value, thing)).toBe(true);
  expect(planned).toMatchObject({ private: btoa("new"), legacy: true, requiresReplace: [["login", 0, "key"]] });
  expect(planned.diagnostics).toEqual([
    { severity: "warning", summary: "Careful", detail: "", path: ["login", 0, "key"] },
  ]);
  const request = new Message(Buffer.from(fake.asked("PlanResourceChange")[0].request, "base64"));
  expect([request.text(1), request.text(5), request.message(7).flag(2)]).toEqual(["fake_thing", "old", true]);
  expect(identical(decodeMsgpack(request.message(4).bytes(1), thing.type), thing)).toBe(true);
});

test("a process is asked once about a configuration that it accepts, and each time about one that it remarks on", async () => {
  const provider = { 2: { 2: [{ 1: "region", 2: '"string"', 5: 1 }] } };
  const GetProviderSchema = { ...schemaReply({ 2: 1 }), 1: provider };
  async function questions(ValidateProviderConfig) {
    const fake = install({ GetProviderSchema, ValidateProviderConfig });
    const client = await fake.pool().open(ADDRESS);
    const said = [];
    for (const region of [Value.unknown(Type.string), Value.string("a"), Value.string("b"), Value.string("a")])
      said.push(...(await client.validateProviderConfig(Value.object({ region }))).diagnostics);
    return [fake.asked("ValidateProviderConfig").length, said.length];
  }
  expect(await questions({})).toEqual([3, 0]);
  expect(await questions({ 2: [{ 1: 2, 2: "Careful" }] })).toEqual([4, 4]);
});

test("moves, renewals and values in JSON are read", async () => {
  const provider = await install({
    MoveResourceState: { 1: { 2: '{"id":"a"}' }, 3: "kept" },
    RenewEphemeralResource: { 2: { 1: 100, 2: 5e8 } },
  })
    .pool()
    .open(ADDRESS);
  const moved = await provider.moveState("fake_thing", {
    provider: ADDRESS,
    type: "old",
    attributes: "{}",
    schemaVersion: 0,
  });
  expect([identical(moved.value, thing), moved.private]).toEqual([true, btoa("kept")]);
  expect((await provider.renewEphemeral("fake_thing")).renewAt).toEqual(new Date(100_500));
});

test.each([
  ["a crash", "crash", /Plugin did not respond.*test\/fake.*status 2.*panic: out of luck/s],
  ["a value of the wrong type", { 1: wire(Value.string("hunter2")) }, /Invalid provider reply.*test\/fake/],
  ["bytes that are no message", "/////w==", /Invalid provider reply.*test\/fake/],
])("%s in an apply is an error that names the provider, and the result is lost", async (_, reply, expected) => {
  const provider = await install({ ApplyResourceChange: reply }).pool().open(ADDRESS);
  for (let attempt = 0; attempt < 2; attempt++) {
    const { value, lost, diagnostics } = await provider.apply("fake_thing", creation);
    const text = diagnostics.map(({ summary, detail }) => summary + detail).join();
    expect([value.kind, lost]).toEqual(["null", true]);
    expect(text).toMatch(expected);
    expect(text).not.toContain("hunter2");
  }
});

test("an error status, or a deferral that was not allowed, is a diagnostic", async () => {
  const provider = await install({ ReadResource: { 4: { 1: 2 } } })
    .pool()
    .open(ADDRESS);
  expect((await provider.configure(Value.object({}))).diagnostics[0].detail).toContain("no such méthod");
  expect((await provider.read("fake_thing", { value: thing })).diagnostics[0].detail).toContain("defers");
});

test.each([
  ["#!/bin/sh\necho sorry >&2; exit 3", /exited with status 3:\s+sorry/],
  ["#!/bin/sh\necho hello; exec sleep 60", /"hello" in place of a handshake/],
  ["#!/bin/sh\necho '1|4|unix|/none|grpc|'; exec sleep 60", /protocol "4"/],
  ['#!/bin/sh\necho "1|5|unix|$PLUGIN_UNIX_SOCKET_DIR/none|grpc|AAAA"; exec sleep 60', /did not accept a connection/],
  ["#!/bin/sh\necho '1|5|unix|/none|grpc|'; exec sleep 60", /cannot secure its connection/],
  ["#!/no/such/interpreter\n", /could not be run/],
])("the program %j fails to start", async (program, expected) => {
  const start = install({}, program).pool().open(ADDRESS);
  await expect(start).rejects.toThrow(/Failed to start provider.*test\/fake/);
  await expect(start).rejects.toThrow(expected);
});

test("a provider that hangs at its start is given up on", async () => {
  const pool = install({}, "#!/bin/sh\nexec sleep 60").pool({}, { startTimeoutMs: 50 });
  await expect(pool.schema(ADDRESS)).rejects.toThrow("no handshake within");
});

test("pools in one process each run their providers once, in their own folder", async () => {
  const fakes = [install(), install()];
  const inOwnFolder = (fake) =>
    fake.pool(
      { TF_LOG: "info", TF_LOG_PATH: "log" },
      { workingDirectory: fake.dataDirectory, dataDirectory: ".", tls: false },
    );
  await Promise.all(fakes.map((fake) => inOwnFolder(fake).open(ADDRESS)));
  for (const { asked, dataDirectory } of fakes) {
    expect(asked("start").map(({ cwd }) => cwd)).toEqual([realpathSync(dataDirectory)]);
    await vi.waitFor(() => expect(readFileSync(join(dataDirectory, "log"), "utf8")).toBe("a line of the log\n"));
  }
});

test("an override is found from the working directory, and its log goes to the caller", async () => {
  const [fake, onLog] = [install(), vi.fn()];
  const overrides = new Map([[ADDRESS, basename(fake.directory)]]);
  const options = { workingDirectory: dirname(fake.directory), locks: new Map(), overrides, onLog };
  await fake.pool({ TF_LOG: "info" }, options).open(ADDRESS);
  await vi.waitFor(() => expect(onLog.mock.calls.join()).toBe("a line of the log\n"));
});

test("a server without the certificate of the handshake is not spoken to", async () => {
  const fake = install();
  const pool = fake.pool({ FAKE_CLAIMED: createIdentity().cert });
  await expect(pool.open(ADDRESS)).rejects.toThrow("its certificate is not the one in its handshake");
  expect([fake.asked("StreamStdio"), fake.asked("GetProviderSchema")]).toEqual([[], []]);
});

test("a changed package is not run", async () => {
  const fake = install();
  put(join(fake.directory, "extra"), "");
  await expect(fake.pool().open(ADDRESS)).rejects.toThrow("matches none of the checksums");
  await expect(fake.pool().schema("example.com/test/other")).rejects.toThrow("Required plugins are not installed");
  expect(fake.asked("start")).toEqual([]);
});

test("only a process that is neither configured nor asked for its schema collects less garbage", async () => {
  const options = { unconfigured: new Set([ADDRESS]) };
  async function settingsAfter(fake, variables, ...uses) {
    const before = fake.asked("start").length;
    const pool = fake.pool(variables, options);
    for (const use of uses) await pool[use](ADDRESS);
    return fake
      .asked("start")
      .slice(before)
      .map(({ GOGC }) => GOGC);
  }
  const fake = install();
  expect(await settingsAfter(fake, {}, "shared", "open")).toEqual([undefined]);
  expect(await settingsAfter(fake, {}, "shared", "open")).toEqual(["400", undefined]);
  expect(await settingsAfter(fake, {}, "open", "shared")).toEqual([undefined]);
  const alwaysAsked = install({ GetProviderSchema: schemaReply({}) });
  for (let run = 0; run < 2; run++) {
    expect(await settingsAfter(fake, { GOGC: "50" }, "shared")).toEqual(["50"]);
    expect(await settingsAfter(alwaysAsked, {}, "shared")).toEqual([undefined]);
  }
});

test("the first configuration takes the shared process, and closing ends all", async () => {
  const fake = install({ GetProviderSchema: schemaReply({}) });
  const pool = fake.pool();
  const [shared, first, second] = await Promise.all([pool.shared(ADDRESS), pool.open(ADDRESS), pool.open(ADDRESS)]);
  expect([first === shared, second === shared]).toEqual([true, false]);
  // This provider does not say that the call is optional.
  expect(fake.asked("GetProviderSchema")).toHaveLength(2);
  const started = fake.asked("start");
  expect(started.map(({ socket, logLevel }) => [statSync(dirname(socket)).mode & 0o777, logLevel])).toEqual([
    [0o700, "off"],
    [0o700, "off"],
  ]);
  await pool.close();
  expect(started.filter(({ pid, socket }) => isRunning(pid) || existsSync(dirname(socket)))).toEqual([]);
  expect(await pool.open(ADDRESS)).not.toBe(shared);
});

test("stopping ends calls in flight, and a provider that ignores its shutdown is killed", async () => {
  const fake = install({ ApplyResourceChange: "wait", Shutdown: "wait" });
  const pool = fake.pool({ TF_LOG: "debug" });
  const applying = (await pool.open(ADDRESS)).apply("fake_thing", creation);
  await pool.stop();
  expect((await applying).lost).toBeUndefined();
  await pool.close();
  expect(fake.asked("start").map(({ pid, logLevel }) => [isRunning(pid), logLevel])).toEqual([[false, "debug"]]);
});

test("a cached schema needs no process, unless the cache is off or damaged", async () => {
  const fake = install();
  const startsAfterSchema = async (variables) => {
    expect((await fake.pool(variables).schema(ADDRESS)).resourceTypes("managed")).toEqual(["fake_thing"]);
    return fake.asked("start").length;
  };
  expect([
    await startsAfterSchema(),
    await startsAfterSchema(),
    await startsAfterSchema({ TERRACE_CACHE: "off" }),
  ]).toEqual([1, 1, 2]);
  const cache = join(fake.dataDirectory, "terrace/schemas-v2");
  const entry = join(cache, readdirSync(cache)[0]);
  writeFileSync(entry, readFileSync(entry, "latin1").replace("fake_thing", "fake_think"), "latin1");
  expect([await startsAfterSchema(), await startsAfterSchema()]).toEqual([3, 3]);
});

test("a cached schema serves only where the provider would see no difference", async () => {
  const fake = install({}, `${SCRIPTED}# It reads GITHUB_RUN_ID.\n`);
  const usual = { TOKEN: "hunter2", CI_JOB_ID: "1", GITHUB_RUN_ID: "1", _: "a" };
  async function isAsked(variables, options) {
    const before = fake.asked("start").length;
    await fake.pool({ ...usual, ...variables }, options).schema(ADDRESS);
    return fake.asked("start").length > before;
  }
  expect([await isAsked(), await isAsked({ CI_JOB_ID: "2", _: "b", OLDPWD: "/" })]).toEqual([true, false]);
  for (const change of [{ TOKEN: "other" }, { NEW: "" }, { CI_JOB_ID: "" }, { GITHUB_RUN_ID: "2" }]) {
    expect([change, await isAsked(change)]).toEqual([change, true]);
  }
  expect([await isAsked({}, { workingDirectory: fake.directory }), await isAsked({ TOKEN: "other" })]).toEqual([
    true,
    false,
  ]);
  const cache = join(fake.dataDirectory, "terrace");
  const files = readdirSync(cache, { recursive: true })
    .map((name) => join(cache, name))
    .filter((path) => statSync(path).isFile());
  expect(files.map((path) => readFileSync(path, "latin1")).join()).not.toContain("hunter2");
  expect(readdirSync(join(cache, "schemas-v2"))).toHaveLength(1);
});

test("a large schema is shared between folders", async () => {
  const fake = install({ GetProviderSchema: { ...schemaReply(), 99: new Uint8Array(2 ** 20) } });
  for (const workingDirectory of [fake.dataDirectory, fake.directory])
    await fake.pool({ PWD: workingDirectory }, { workingDirectory }).schema(ADDRESS);
  expect(fake.asked("start")).toHaveLength(1);
});

test("a provider is asked to draft a configuration only if it offers to, and its actions are listed", async () => {
  const offering = install({
    GetProviderSchema: { ...schemaReply({ 2: 1, 4: 1 }), 11: [{ 1: "fake_act", 2: { 1: thingSchema } }] },
    GenerateResourceConfig: { 1: wire(thing) },
  }).pool();
  const draft = async (pool) => (await (await pool.open(ADDRESS)).generateConfig("fake_thing", thing)).value.kind;
  expect([await draft(offering), await draft(install().pool())]).toEqual(["object", "null"]);
  const { provider_schemas } = JSON.parse(schemasToJson(new Map([[ADDRESS, await offering.schema(ADDRESS)]])));
  expect(provider_schemas[ADDRESS].action_schemas.fake_act.block.attributes).toHaveProperty("login");
});

/** Bundles a program that opens the provider, and then goes on with some code. */
function programThat(fake, goesOn) {
  const locks = JSON.stringify([[ADDRESS, { version: "1.0.0", hashes: [] }]]);
  const contents = `const pool = require("../src/node/index.ts").pluginPool({ dataDirectory: ".", locks: new Map(${locks}) });
    pool.open("${ADDRESS}").then(async () => { ${goesOn} });`;
  const outfile = join(fake.dataDirectory, "program.cjs");
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile,
    bundle: true,
    platform: "node",
    logLevel: "error",
    conditions: ["terrace-source"],
  });
  return outfile;
}

const hasScript = /util-linux/.test(spawnSync("script", ["--version"]).stdout);

test.runIf(hasScript || process.env.CI).each(['process.kill(process.pid, "SIGKILL")', "await pool.close()"])(
  "in a terminal a provider can read from it, ignores its signals, and ends with its children after %s",
  async (ending) => {
    // It stays a shell, since Node gives itself the default for every signal.
    const asks = 'read -r code </dev/tty; kill -s INT $$; kill -s HUP $$; echo "$code" >typed; env >variables';
    const fake = install(
      { Shutdown: "wait" },
      SCRIPTED.replace("exec", () => `${asks}\n`).replace("/bin/sh", "/bin/bash"),
    );
    // The outer shell stays, so that the terminal is not lost with the program.
    const command = `"${process.execPath}" "${programThat(fake, ending)}"; touch over; read -r done`;
    const env = { ...fake.environment, "TF_VAR_a-b": "kept", SHELL: "/bin/bash" };
    const terminal = spawn("script", ["-qc", command, "/dev/null"], {
      cwd: fake.dataDirectory,
      env,
      stdio: ["pipe", "ignore", "ignore"],
    });
    onTestFinished(() => terminal.stdin.end("\n"));
    terminal.stdin.write("123\n");
    const at = (name) => join(fake.dataDirectory, name);
    await vi.waitFor(() => expect(existsSync(at("over"))).toBe(true), 20_000);
    expect(readFileSync(at("typed"), "utf8")).toBe("123\n");
    expect(readFileSync(at("variables"), "utf8")).toContain("TF_VAR_a-b=kept");
    await vi.waitFor(() => expect(isRunning(fake.asked("start")[0].pid)).toBe(false), 20_000);
  },
);

test.each(["is killed", "forgets to close"])("no provider outlives a program that %s", async (fate) => {
  const fake = install();
  const outfile = programThat(fake, fate === "is killed" ? 'process.kill(process.pid, "SIGKILL")' : "");
  const program = spawn(process.execPath, [outfile], {
    cwd: fake.dataDirectory,
    env: fake.environment,
    stdio: "inherit",
  });
  await new Promise((resolve) => program.on("exit", resolve));
  const [{ pid, socket }] = fake.asked("start");
  await vi.waitFor(() => expect([isRunning(pid), existsSync(dirname(socket))]).toEqual([false, false]), 20_000);
});
