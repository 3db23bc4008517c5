import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CreateKeyCommand, KMSClient } from "@aws-sdk/client-kms";
import { parse } from "@terrace/parser";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkEncryption, envelopeKind, openEncryption } from "../src/index.ts";

const STATE = Buffer.from(
  '{"version":4,"serial":3,"lineage":"one","outputs":{"a":{"value":"marzipan","type":"string"}},"resources":[]}',
);
const lines = (text) => text.replaceAll(";", "\n");
const bodyOf = (text) => parse(lines(text), text.startsWith("{") ? "settings.json" : "settings").body;
const opened = (...texts) => openEncryption(texts.map(bodyOf));

const phrase = (name, more = `passphrase = "a long passphrase, ${name}"`) =>
  `key_provider "pbkdf2" "${name}" {;iterations = 200000;${more};};`;
const aes = (name, more = "", type = "pbkdf2") =>
  `method "aes_gcm" "${name}" {;keys = key_provider.${type}.${name};${more};};`;
const PLAIN = 'method "unencrypted" "plain" {};';
const target = (name, first, ...rest) =>
  `${name} {;method = method.${first};${rest.length > 0 ? target("fallback", ...rest) : ""}};`;
const simple = (name) => phrase(name) + aes(name) + target("state", `aes_gcm.${name}`);

const seal = async (settings, content = STATE) => (await opened(settings).state().sealer())(content);
const open = (settings, content) => opened(settings).state().open(content, "the state");
const stored = await seal(simple("a"));

test("any bytes come back, under one key and a new nonce each time", async () => {
  const cipher = opened(simple("a")).plan();
  const write = await cipher.sealer();
  await fc.assert(
    fc.asyncProperty(fc.uint8Array(), async (bytes) => {
      const [one, other] = [write(Buffer.from(bytes)), write(Buffer.from(bytes))];
      expect([one.equals(other), one.includes("\n"), envelopeKind(one)]).toEqual([false, false, "plan"]);
      expect((await cipher.open(one, "it")).content).toEqual(Buffer.from(bytes));
    }),
  );
});

test("a fallback reads, and says that the file is to be written again", async () => {
  const rotating =
    phrase("a") +
    aes("a") +
    phrase("b") +
    aes("b") +
    PLAIN +
    target("state", "aes_gcm.b", "aes_gcm.a", "unencrypted.plain");
  for (const content of [stored, STATE])
    expect(await open(rotating, content)).toEqual({ content: STATE, isOutdated: true });
  expect((await open(rotating, await seal(rotating))).isOutdated).toBe(false);
});

test.each([
  ["another passphrase", simple("a").replace("long", "wrong"), {}, "wrong key"],
  ["another provider's name", simple("b"), {}, "written with key_provider.pbkdf2.a"],
  ["other additional data", phrase("a") + aes("a", "aad = [1]") + target("state", "aes_gcm.a"), {}, "wrong key"],
  ["a changed serial", simple("a"), { serial: 4 }, "has been changed"],
  ["a later version", simple("a"), { encryption_version: "v1" }, "version v0"],
  ["data that was cut short", simple("a"), { encrypted_data: "AAAA" }, "damaged"],
  ["damaged metadata", simple("a"), { meta: { "key_provider.pbkdf2.a": btoa('{"iterations":1e15}') } }, "damaged"],
  ["no envelope", simple("a"), { encryption_version: "" }, "is not encrypted"],
])("a state with %s is refused", async (_, settings, change, message) => {
  await expect(open(settings, Buffer.from(JSON.stringify({ ...JSON.parse(stored), ...change })))).rejects.toThrow(
    message,
  );
});

test("a state with a byte-order mark or another layout still opens", async () => {
  const relaid = `\ufeff${JSON.stringify(JSON.parse(stored), undefined, 2).replaceAll("\n", "\r\n")}`;
  expect((await open(simple("a"), Buffer.from(relaid))).content).toEqual(STATE);
});

test.each([
  [simple("a").replace(/"a long.*?"/, '"marzipan"'), "at least 16 bytes"],
  [simple("a").replace("200000", "199999"), "iterations must be"],
  [simple("a").replaceAll("pbkdf2", "openbao"), "does not support the key provider openbao"],
  [simple("a").replaceAll("aes_gcm", "external"), "does not support the method external"],
  [simple("a").replace("iterations", "rounds"), "rounds"],
  [simple("a") + phrase("a"), "twice"],
  [phrase("a", "chain = key_provider.pbkdf2.a") + aes("a") + target("state", "aes_gcm.a"), "chained to itself"],
  [target("state", "aes_gcm.a"), "There is no method.aes_gcm.a"],
  ["state {;enforced = true;}", "it has no method"],
  [`${PLAIN}state {;enforced = true;method = method.unencrypted.plain;}`, "is unencrypted"],
])("wrong settings are refused: %#", (settings, message) => {
  expect(() => opened(settings).state()).toThrow(message);
  expect(() => opened(settings).state()).not.toThrow("marzipan");
});

test("a later body overrides by argument, and cannot lift enforcement", async () => {
  const override =
    '{"key_provider": {"pbkdf2": {"a": {"passphrase": "a long passphrase, a"}}}, "state": {"method": "${method.aes_gcm.a}"}}';
  const cipher = opened(simple("a").replace("long", "wrong"), override).state();
  expect((await cipher.open(stored, "it")).content).toEqual(STATE);
  const lifting = `${PLAIN}state {;enforced = false;method = method.unencrypted.plain;}`;
  expect(() => opened("state {;enforced = true;}", lifting).state()).toThrow("enforced");
});

test("a remote state is read by its own entry, or the default, and never as this state is", () => {
  const sources = (entries) => opened(`${simple("a")}remote_state_data_sources {;${entries}}`);
  const named = sources(target('remote_state_data_source "app.net[0]"', "aes_gcm.a"));
  expect(named.remoteState("module.app.data.terraform_remote_state.net[0]")).toBeDefined();
  expect(named.remoteState("data.terraform_remote_state.net")).toBeUndefined();
  expect(sources(target("default", "aes_gcm.a")).remoteState("data.terraform_remote_state.net")).toBeDefined();
});

test("checking needs no variable's value", () => {
  expect(checkEncryption([bodyOf(phrase("a", "passphrase = var.secret") + aes("a"))])).toEqual([]);
});

const external = (script) =>
  `key_provider "external" "a" {;command = ${JSON.stringify([process.execPath, "-e", script])};};`;
const HEADER = 'console.log(JSON.stringify({ magic: "OpenTofu-External-Key-Provider", version: 1 }))';
const KEYS = `${HEADER}, key = "k".repeat(32), given = JSON.parse(fs.readFileSync(0, "utf8") || "null"), console.log(JSON.stringify({ keys: { encryption_key: key, decryption_key: given?.external_data?.label && key }, meta: { external_data: { label: 1 } } }))`;

test.each([
  ['console.error("the vault is down"), process.exit(3)', "the vault is down"],
  ['console.log("marzipan")', "is no OpenTofu-External-Key-Provider"],
  [`${HEADER}, console.log("marzipan")`, "printed no encryption_key"],
])("a key program that fails is reported without its output: %#", async (script, message) => {
  const thrown = await seal(external(script) + aes("a", "", "external") + target("state", "aes_gcm.a")).catch(
    (error) => error,
  );
  expect([thrown.message.includes(message), thrown.message.includes("marzipan")]).toEqual([true, false]);
});

describe.skipIf(!process.env.MOTO_URL && process.env.CI !== "true")("OpenTofu reads ours, and we read its", () => {
  async function kms() {
    const login = {
      region: "us-east-1",
      endpoint: process.env.MOTO_URL,
      credentials: { accessKeyId: "test", secretAccessKey: "test" },
    };
    const { KeyId } = (await new KMSClient(login).send(new CreateKeyCommand({}))).KeyMetadata;
    const settings = `kms_key_id = "${KeyId}";key_spec = "AES_256";region = "us-east-1";access_key = "test";secret_key = "test";endpoints {;sts = "${login.endpoint}";}`;
    return `key_provider "aws_kms" "a" {;${settings};};${aes("a", "", "aws_kms")}`;
  }
  const chained = () => external(KEYS) + phrase("a", "chain = key_provider.external.a") + aes("a", "aad = [1, 2]");

  test.each([kms, chained])("%o", async (parts) => {
    const settings = (await parts()) + target("state", "aes_gcm.a");
    const cwd = mkdtempSync(join(tmpdir(), "terrace-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const tofu = (...args) =>
      execFileSync("tofu", args, { cwd, env: { ...process.env, TF_ENCRYPTION: lines(settings) }, encoding: "utf8" });
    writeFileSync(join(cwd, "terraform.tfstate"), await seal(settings));
    writeFileSync(join(cwd, "main.tf"), 'output "a" { value = "nougat" }');
    expect(tofu("output", "-raw", "a")).toBe("marzipan");
    tofu("apply", "-auto-approve");
    expect((await open(settings, readFileSync(join(cwd, "terraform.tfstate")))).content.toString()).toContain("nougat");
  });
});
