// A protocol 6 provider of `vault_entry`, whose objects are files in the working directory. Tests bundle and run it.
// An entry's `fault` makes its apply crash, or break the contract. It can list the entries, and its action
// `vault_audit` adds a note to the file `audit`.
import { appendFileSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { decodeMsgpack, encodeMsgpack, mapChildren, parseJson, Type, Value, valueFromJson } from "@terrace/values";
import { createIdentity } from "../../../../packages/providers/src/node/plugin/certificate.ts";
import { Message } from "../../../../packages/providers/src/node/plugin/message.ts";
import { servePlugin } from "./plugin.js";

const [REQUIRED, OPTIONAL, COMPUTED, NESTED, WRITE_ONLY, LIST] = [4, 5, 6, 10, 11, 2];
const text = (name, ...flags) => ({ 1: name, 2: '"string"', ...Object.fromEntries(flags.map((flag) => [flag, 1])) });
const ATTRIBUTES = [
  text("id", COMPUTED),
  text("name", REQUIRED),
  text("fault", OPTIONAL),
  text("secret", OPTIONAL, WRITE_ONLY),
  { 1: "grants", [OPTIONAL]: 1, [NESTED]: { 1: [text("user", REQUIRED), text("role", OPTIONAL, COMPUTED)], 3: LIST } },
];
const { string } = Type;
const grants = Type.list(Type.object({ user: string, role: string }));
const ENTRY = Type.object({ id: string, name: string, fault: string, secret: string, grants });

const AUDIT = Type.object({ note: string, fault: string, token: string });
const SEARCH = Type.object({ prefix: string });
const IDENTITY = Type.object({ name: string });

const wire = (value) => ({ 1: encodeMsgpack(value, ENTRY) });
const entryIn = (request, field, type = ENTRY) => decodeMsgpack(new Message(request.bytes(field)).bytes(1), type);
const textIn = (message, field) => Buffer.from(message.bytes(field) ?? []).toString();
const field = (entry, name) => entry.entries.get(name).value;
const fileOf = (entry) => `${field(entry, "name")}.entry`;
const identityOf = (entry) => ({
  1: { 1: encodeMsgpack(Value.object([["name", entry.entries.get("name")]]), IDENTITY) },
});
const entryNamed = (name) => valueFromJson(parseJson(JSON.stringify({ id: "some id", name })), ENTRY);

/** Replaces the attributes that the provider decides, at any depth. */
const decide = (value, choose) =>
  mapChildren(value, (child, name) => (name === "id" || name === "role" ? choose(child, name) : decide(child, choose)));

function plan(request) {
  const open = (value) => (value.kind === "null" ? Value.unknown(string) : value);
  const planned = mapChildren(decide(entryIn(request, 3), open), (value, name) =>
    name === "secret" ? Value.null(string) : value,
  );
  return { 1: wire(planned), 2: { 1: { 1: "name" } }, 3: `${textIn(request, 5)}p` };
}

function apply(request) {
  const [prior, planned, config] = [2, 3, 4].map((number) => entryIn(request, number));
  if (planned.kind === "null") {
    rmSync(fileOf(prior));
    return { 1: wire(planned) };
  }
  const fault = field(config, "fault");
  if (fault === "crash") process.exit(2);
  writeFileSync(fileOf(planned), field(config, "secret") ?? "");
  const made = decide(planned, (value, name) =>
    value.kind === "unknown" || fault === "lie" ? Value.string(`some ${name}`) : value,
  );
  return { 1: wire(made), 2: `${textIn(request, 5)}a` };
}

function read(request) {
  const entry = entryIn(request, 2);
  return { 1: wire(existsSync(fileOf(entry)) ? entry : Value.null(ENTRY)), 3: request.bytes(3), 5: identityOf(entry) };
}

function importEntry(request) {
  const entry = entryNamed(field(entryIn(request.message(4), 1, IDENTITY), "name"));
  return { 1: { 1: "vault_entry", 2: wire(entry), 4: identityOf(entry) } };
}

let stop;
const stopped = new Promise((resolve) => {
  stop = resolve;
});

async function* audit(request) {
  const config = entryIn(request, 2, AUDIT);
  const [note, fault, token] = ["note", "fault", "token"].map((name) => field(config, name) ?? "");
  appendFileSync("audit", `${note}${token}\n`);
  yield { 1: { 1: `noted ${note}${token}` } };
  if (fault === "crash") process.exit(2);
  if (fault === "wait") await stopped;
  if (fault !== "silence")
    yield { 2: { 1: fault ? { 1: 1, 2: "Audit refused", 3: `It got "${token}".` } : undefined } };
}

/** Like real providers, it goes on past the limit. The prefix "endless" never stops. */
async function* list(request) {
  const prefix = field(entryIn(request, 2, SEARCH), "prefix") ?? "";
  const found = (entry) => ({
    1: identityOf(entry),
    2: `Entry ${field(entry, "name")}`,
    3: request.flag(3) ? wire(entry) : undefined,
  });
  for (let count = 0; prefix === "endless"; count++) yield found(entryNamed(`endless${count}`));
  for (const file of readdirSync(".").sort())
    if (file.startsWith(prefix) && file.endsWith(".entry")) yield found(entryNamed(file.slice(0, -6)));
  if (prefix === "forbidden") yield { 4: { 1: 1, 2: "Search refused" } };
}

const METHODS = {
  GetProviderSchema: () => ({
    1: { 2: {} },
    2: { 1: "vault_entry", 2: { 2: { 2: ATTRIBUTES } } },
    9: { 1: "vault_entry", 2: { 2: { 2: text("prefix", OPTIONAL) } } },
    11: {
      1: "vault_audit",
      2: { 1: { 2: { 2: [text("note", OPTIONAL), text("fault", OPTIONAL), text("token", OPTIONAL, WRITE_ONLY)] } } },
    },
  }),
  GetResourceIdentitySchemas: () => ({ 1: { 1: "vault_entry", 2: { 2: { 1: "name", 2: '"string"', 3: 1 } } } }),
  ImportResourceState: importEntry,
  InvokeAction: audit,
  ListResource: list,
  StopProvider: () => stop(),
  UpgradeResourceState: (request) => ({
    1: wire(valueFromJson(parseJson(textIn(new Message(request.bytes(3)), 1)), ENTRY)),
  }),
  ReadResource: read,
  PlanResourceChange: plan,
  ApplyResourceChange: apply,
};

servePlugin(METHODS, createIdentity(), { announces: !existsSync("hang") });
