import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { pathOf, portable, uriOf } from "../src/addresses.ts";
import { markupOf } from "../src/markdown.ts";
import { connect, eventually, folder, lacksProviders } from "./client.js";

const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });
const applied = (text, edits) => TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

test("counts UTF-16 units after an emoji, with CRLF, and follows an edit of a part", async () => {
  const client = await connect(folder());
  const text = 'variable "a" {}\r\nlocals { b = ["😀", var.c] }\r\n';
  expect(await client.type("main.tf", text)).toMatchObject([
    { range: range(1, 20, 25), severity: 1, source: "terrace" },
  ]);
  expect(await client.type("main.tf", "", [{ range: range(1, 24, 25), text: "a" }])).toEqual([]);
});

test("places an error in a saved file with a byte-order mark, and clears it when the last file closes", async () => {
  const client = await connect(folder({ "other.tf": "\ufefflocals { a = var.b }" }));
  await client.type("main.tf", "");
  await eventually(() =>
    expect(client.published.get(client.uri("other.tf"))?.diagnostics[0].range).toEqual(range(0, 13, 18)),
  );
  await client.connection.sendNotification("textDocument/didClose", { textDocument: { uri: client.uri("main.tf") } });
  await eventually(() => expect(client.summaries("other.tf")).toEqual([]));
});

test("notices files that are made, changed and removed on the disk", async () => {
  const place = folder({ "note.txt": "first" });
  symlinkSync(place.directory, join(place.directory, "circle"), "junction");
  const client = await connect(place);
  await client.type("main.tf", 'locals {\n  a = var.b\n  c = file("note.txt")\n}');
  place.write({ "more.tf": 'variable "b" { default = 1 }', "note.txt": "second" });
  await eventually(() => expect(client.summaries("main.tf")).toEqual([]));
  await eventually(async () => expect(await client.hints("main.tf")).toEqual(["= 1", '= "second"']));
  rmSync(join(place.directory, "more.tf"));
  await eventually(() => expect(client.summaries("main.tf")).toEqual(["Reference to undeclared input variable"]));
});

test("reads a module once init has installed it, and does not rename inside it", async () => {
  const far = folder({ "main.tf": 'variable "a" {}\noutput "b" { value = var.a + 1 }' });
  const text = `module "m" {\n  source = ${JSON.stringify(far.directory)}\n  a = 1\n}\nlocals { c = module.m.b }`;
  const place = folder({ "main.tf": text });
  const client = await connect(place);
  await client.type("main.tf", text);
  expect(client.summaries("main.tf")).toEqual(["Module not installed"]);
  await (await place.project()).init();
  await eventually(() => expect(client.summaries("main.tf")).toEqual([]));
  expect(await client.hints("main.tf")).toEqual(["= 2"]);
  const installed = ".terraform/modules/m/main.tf";
  expect((await client.ask("definition", "main.tf", 2, 2)).uri).toBe(client.uri(installed));
  expect(await client.hints(installed)).toEqual(["= 2"]);
  await expect(client.ask("rename", installed, 0, 10, { newName: "z" })).rejects.toThrow("installed module");
});

test("takes a variable file from the settings, the command and a code action", async () => {
  const place = folder({ "dev.tfvars": 'a = "dev"', "env/prod.tfvars": 'a = "prod"' });
  place.environment.TF_VAR_a = "environment";
  const client = await connect(place, { initializationOptions: { variableFile: "dev.tfvars" } });
  const { connection, hints, uri } = client;
  const choose = (...given) =>
    connection.sendRequest("workspace/executeCommand", { command: "terrace.chooseVariableFile", arguments: given });
  await client.type("main.tf", 'variable "a" {}\nlocals { b = var.a }');
  await connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
  expect(await hints("main.tf")).toEqual(['= "dev"']);
  await connection.sendNotification("workspace/didChangeConfiguration", {
    settings: { terrace: { variableFile: "" } },
  });
  expect(await hints("main.tf")).toEqual(['= "environment"']);
  const actions = await client.ask("codeAction", "main.tf", 0, 0, {
    range: range(0, 0, 0),
    context: { diagnostics: [] },
  });
  await choose(...actions.find(({ title }) => title.includes("prod")).command.arguments);
  expect(await hints("main.tf")).toEqual(['= "prod"']);
  connection.onRequest("window/showMessageRequest", ({ actions: [first] }) => first);
  await choose();
  expect(await hints("main.tf")).toEqual(['= "dev"']);
  await expect(choose(uri("main.tf"), "absent.tfvars")).rejects.toThrow("There is no file absent.tfvars");
});

test("formats, lists symbols, and finds definitions and references in files that are not open", async () => {
  const client = await connect(folder({ "m/main.tf": '\nvariable "a" {}' }));
  const text = 'module "m" {\r\n  source = "./m"\r\n  a = "😀"\r\n}\r\n';
  await client.type("main.tf", text);
  expect(applied(text, await client.ask("formatting", "main.tf"))).toBe(text.replace("a =", "a      ="));
  expect(await client.ask("documentSymbol", "main.tf")).toMatchObject([{ name: 'module "m"' }]);
  expect(await client.ask("definition", "main.tf", 2, 2)).toEqual({
    uri: client.uri("m/main.tf"),
    range: range(1, 0, 12),
  });
  expect(await client.ask("references", "m/main.tf", 1, 10, { context: { includeDeclaration: false } })).toEqual([
    { uri: client.uri("main.tf"), range: range(2, 2, 3) },
  ]);
  expect(await client.connection.sendRequest("workspace/symbol", { query: "VAR.a" })).toMatchObject([
    { name: "var.a", location: { uri: client.uri("m/main.tf") } },
  ]);
  await client.type("main.tf", "locals {\na=");
  expect(await client.ask("formatting", "main.tf")).toEqual([]);
});

test("after a rename in a called module, the plan only moves objects", async () => {
  const files = {
    "main.tf": 'module "m" {\n  source = "./m"\n  count  = 2\n}\n',
    "m/main.tf": '\ufeffresource "terraform_data" "old" {}\r\noutput "id" { value = terraform_data.old.id }',
  };
  const place = folder(files);
  const project = await place.project();
  await project.init();
  await project.apply({ approve: () => true });
  const client = await connect(place);
  for (const [name, character, newName] of [
    ["m/main.tf", 28, "fresh"],
    ["main.tf", 8, "renamed"],
  ]) {
    const { changes } = await client.ask("rename", name, 0, character, { newName });
    place.write({ [name]: applied(files[name].replace("\ufeff", ""), changes[client.uri(name)]) });
  }
  await project.init();
  const { counts, changes } = (await project.plan()).plan;
  expect([counts.add, counts.remove]).toEqual([0, 0]);
  expect(changes.map(({ address }) => address)).toEqual(
    [0, 1].map((key) => `module.renamed[${key}].terraform_data.fresh`),
  );
  await expect(client.ask("rename", "main.tf", 0, 8, { newName: "1" })).rejects.toThrow("is not a name");
});

test("makes a file for the moved block of a resource in JSON, if the client can", async () => {
  const place = folder({ "main.tf.json": '{"resource":{"terraform_data":{"a":{}}}}' });
  const rename = async (capabilities) =>
    (await connect(place, { capabilities })).ask("rename", "main.tf.json", 0, 32, { newName: "b" });
  await expect(rename({})).rejects.toThrow("moved.tf");
  const { documentChanges } = await rename({
    workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } },
  });
  expect(documentChanges.map(({ kind, edits }) => kind ?? edits[0].newText.trim())).toEqual([
    "create",
    "b",
    "moved {\n  from = terraform_data.a\n  to   = terraform_data.b\n}",
  ]);
});

test("reads no backend or state, quotes none of their settings, runs no provisioner, and writes nothing", async () => {
  const text = `terraform {
  backend "local" { path = "broken.tfstate" }
}
data "terraform_remote_state" "a" {
  backend = "local"
  config  = { path = "broken.tfstate" }
}
resource "terraform_data" "a" {
  input = data.terraform_remote_state.a.outputs
  provisioner "local-exec" { command = "touch ran" }
}`;
  const place = folder({ "main.tf": text, "broken.tfstate": "{" });
  const client = await connect(place);
  expect(await client.type("main.tf", text)).toEqual([]);
  expect(await client.hints("main.tf")).toEqual([expect.stringContaining("unknown: data.terraform_remote_state.a")]);
  await client.type("main.tf", text.replace('path = "broken.tfstate"', 'path = "a" hunter2'));
  expect([client.summaries("main.tf").length, client.heard().includes("hunter2")]).toEqual([1, false]);
  expect(readdirSync(place.directory).sort()).toEqual(["broken.tfstate", "main.tf"]);
});

test("has no answers about what is no file of the language", async () => {
  const client = await connect(folder());
  expect(await client.ask("hover", "untitled:Untitled-1")).toBeNull();
  expect(await client.type("notes.md", "locals {")).toEqual([]);
  expect(await client.ask("hover", "absent.tf", 99, 99)).toBeNull();
});

test.each([
  ["shutdown", 0],
  [undefined, 1],
])("ends with its stream after %s", async (request, code) => {
  const { connection, input, served } = await connect(folder());
  if (request) await connection.sendRequest(request);
  input.end();
  expect(await served).toBe(code);
});

test("reads the addresses of Windows, and answers a client with its own", async () => {
  for (const uri of ["file:///C:/My%20Infra/main.tf", "file:///c%3A/My%20Infra/main.tf"])
    expect(pathOf(uri)).toBe("c:/My Infra/main.tf");
  expect(portable("C:\\My Infra\\main.tf", true)).toBe("c:/My Infra/main.tf");
  for (const path of ["c:/a b/#1.tf", "//server/share/main.tf", "/a%20b/main.tf"])
    expect(pathOf(uriOf(path))).toBe(path);
  const client = await connect(folder());
  const [main, child] = ["file:///C:/My%20Infra/main.tf", "file:///c%3A/My%20Infra/m/main.tf"];
  await client.type(child, 'variable "a" {}');
  expect(await client.type(main, 'module "m" {\n  source = "./m"\n  a = 1\n}')).toEqual([]);
  expect((await client.ask("definition", main, 2, 2)).uri).toBe(child);
});

test("keeps users' text as text in Markdown", () => {
  const parts = [
    { kind: "prose", text: "![x](http://a) <img src=x> `a` *b* _c_ d_e &lt;\n# f\n    g\n1. h\n===" },
    { kind: "code", text: '"\n```\n[a](b)"' },
  ];
  expect(markupOf(parts, ["markdown"]).value).toBe(
    '!\\[x\\](http://a) \\<img src=x\\> \\`a\\` \\*b\\* \\_c\\_ d_e \\&lt;\n\\# f\ng\n1\\. h\n\\===\n\n````terraform\n"\n```\n[a](b)"\n````',
  );
});

describe.skipIf(lacksProviders)("with a real provider", () => {
  const TEXT = 'resource "random_integer" "a" {\n  min = 1\n  mux = 2\n}\n';

  test("says nothing before init, and checks and completes after it", async () => {
    const place = folder({ "main.tf": TEXT });
    const client = await connect(place);
    expect(await client.type("main.tf", TEXT)).toEqual([]);
    await (await place.project()).init();
    await eventually(() => expect(client.summaries("main.tf")).toContain("Unsupported argument"));
    expect((await client.ask("completion", "main.tf", 2, 3))[0].label).toBe("max");
    await client.type("main.tf", 'resource "random_string" "a" { length = 0 }');
    await eventually(() => expect(client.summaries("main.tf")).toEqual(["Invalid Attribute Value"]));
  });

  test("does not run a provider that differs from its lock", async () => {
    const place = folder({ "main.tf": TEXT });
    await (await place.project()).init();
    const lock = join(place.directory, ".terraform.lock.hcl");
    place.write({ ".terraform.lock.hcl": readFileSync(lock, "utf8").replace(/h1:[^"]+/g, `h1:${"A".repeat(43)}=`) });
    const client = await connect(place);
    await client.type("main.tf", TEXT);
    await eventually(() => expect(client.summaries("main.tf")).toEqual(["Required plugins are not installed"]));
    appendFileSync(lock, "{");
    await eventually(() => expect(client.summaries(".terraform.lock.hcl")).toHaveLength(1));
  });
});
