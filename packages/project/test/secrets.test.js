import { positionAt } from "@terrace/diagnostics";
import { diagnosticToJson, renderDiagnostics } from "@terrace/render";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Secrets } from "../src/call/secrets.ts";
import { openForCommand } from "../src/internal.ts";
import { failureOf, folder, logged, summaryOf } from "./folder.js";

const shown = (diagnostics) =>
  logged(diagnostics) +
  renderDiagnostics(diagnostics) +
  JSON.stringify(diagnostics.map((one) => diagnosticToJson(one)));

const forCommand = (directory, frontend = {}) =>
  openForCommand({ surroundings: { workingDirectory: directory, environment: {} }, frontend });

test("a plan, its events and the outputs show no sensitive value", async () => {
  const text = (input) => `
variable "key" { sensitive = true }
resource "terraform_data" "a" { input = { name = "shop", key = ${input} } }
output "key" {
  value     = var.key
  sensitive = true
}`;
  const events = [];
  const { project, write } = await folder(text('"marzipan"'), { variables: { key: "marzipan" } });
  await project.apply();
  // The value was in the clear until now, and its old side would give it away.
  write(text('"${var.key}"').replace("shop", "mall"));
  const { plan } = await project.plan({ onEvent: (event) => events.push(event) });
  expect(plan.changes).toMatchObject([
    {
      before: { input: { name: "shop" } },
      after: { input: { name: "mall" } },
      sensitive: { before: { input: { key: true }, output: true }, after: { input: { key: true } } },
    },
  ]);
  const result = await project.apply({ plan, onEvent: (event) => events.push(event) });
  expect(logged([plan, events, result, await project.outputs()])).not.toContain("marzipan");
  expect(logged(plan)).toContain("mall");
  expect(result.outputs.key.reveal()).toBe("marzipan");
});

test("a diagnostic in a file of variables keeps its own line, and loses the secrets around it", async () => {
  const { project } = await folder({
    "main.tf": 'variable "key" { sensitive = true }\nvariable "port" { type = number }',
    "terraform.tfvars": 'key = "marzipan"\nport = "eighty"\n',
  });
  const text = shown((await failureOf(project.plan())).diagnostics);
  expect(text).toContain('2: port = "eighty"');
  expect(text).not.toContain("marzipan");
});

describe("no error shows a backend's credentials", () => {
  const inBlock = (header, ...lines) =>
    `terraform {\n  ${header} {\n${lines.map((line) => `    ${line}\n`).join("")}  }\n}\n`;
  const BROKEN = {
    "a kind that we lack": inBlock('backend "oss"', 'access_key = "marzipan" x'),
    "a cloud block": inBlock("cloud", 'token = "marzipan'),
    "a missing label": inBlock("backend", 'password = "marzipan" x'),
    "a bare label": inBlock("backend http", "password = marzipan x"),
    "a bare secret": inBlock('backend "http"', "marzipan"),
    "a stray brace": inBlock('backend "http"', "}", "}", 'password = "marzipan"'),
    "no indentation": 'terraform {\nbackend "s3" {\nassume_role = {\n}\nsecret_key = "marzipan" x\n}\n}\n',
    "a missing brace": 'terraform {\n  backend "pg"\n    conn_str = "postgres://u:marzipan@h" x\n',
    "one line": 'terraform { backend "http" { password = "marzipan" } }',
    "Windows' line ends": inBlock('backend "http"', 'password = "marzipan" x').replaceAll("\n", "\r\n"),
    "a heredoc": inBlock('backend "gcs"', "credentials = <<END", "marzipan and more"),
    "a fault in another block": `${inBlock('backend "http"', 'password = "marzipan"')}locals {\n  a = \n}\n`,
  };

  test.each(Object.entries(BROKEN))("in a broken file with %s", async (_, text) => {
    const { project, directory } = await folder(text);
    const request = { targets: ["."], recursive: false, write: false, onFile() {} };
    const found = [
      await project.validate(),
      await forCommand(directory).format(request),
      await failureOf(project.init()),
    ];
    for (const { diagnostics } of found) {
      expect(renderDiagnostics(diagnostics)).toMatch(/on main\.tf line \d/);
      expect(shown(diagnostics)).not.toContain("marzipan");
    }
  });

  test.each([
    ["main.tf", inBlock('backend "http"', "password = marzipan")],
    ["main.tf", inBlock('backend "http"', "password = marzipan.x")],
    ["main.tf", inBlock('backend "http"', "password = marzipan()")],
    ["main.tf", inBlock('backend "http"', 'password = "a${marzipan}"')],
    ["main.tf", inBlock('backend "http"', 'retry_max = "marzipan"')],
    ["main.tf", inBlock('backend "http"', 'password = file("marzipan")')],
    ["main.tf", `locals { a = "marzi" }\n${inBlock('backend "http"', 'retry_max = tonumber("${local.a}pan")')}`],
    ["main.tf", inBlock('backend "oss"', 'access_token = "marzipan"')],
    ["main.tf", 'backend "http" { password = "marzipan" }'],
    ["main.tf", 'terraform {\n  backend = { password = "marzipan" }\n}'],
    ["main.tf.json", '{"terraform": {"backend": {"http": {"pasword": "marzipan"}}}}'],
    ["main.tf.json", '{"terraform": {"backend": {"oss": {\n"secret": "marzipan" x}}}}'],
  ])("in %s with %j", async (name, text) => {
    const { project } = await folder({ [name]: text });
    expect(shown((await failureOf(project.init())).diagnostics)).not.toContain("marzipan");
  });

  test.each([
    "password:marzipan",
    "marzipan",
    "marzipan==",
    "https://u:marzipan@host.invalid/a.tfbackend",
    "https://u:marzipan@host.invalid/?a=b",
    "pasword=marzipan",
    "retry_max=marzipan",
  ])("for -backend-config=%s", async (text) => {
    const { directory } = await folder(inBlock('backend "http"'));
    const project = forCommand(directory, { flags: [{ name: "backend-config", text }] });
    expect(shown((await failureOf(project.init())).diagnostics)).not.toContain("marzipan");
  });

  test("in an explanation, whose ranges hold their file", async () => {
    const { project } = await folder(
      `${inBlock('backend "local"', 'path = "marzipan"')}resource "terraform_data" "a" {}`,
    );
    await project.init();
    const result = await project.explain("terraform_data.a");
    const text = logged(result) + result.explanation.chains[0].steps[0].range.file.text;
    expect(text).toContain('resource "terraform_data"');
    expect(text).not.toContain("marzipan");
  });

  test("but it still names a misspelt setting, a missing variable or file, and shows other lines", async () => {
    const { project, write } = await folder(inBlock('backend "http"', 'adress = "x"'));
    await expect(project.init()).rejects.toThrow(/"adress".*Did you mean "address"/);
    write(inBlock('backend "http"', "address = var.url"));
    await expect(project.init()).rejects.toThrow(/\burl\b/);
    write(inBlock('backend "http"'));
    await expect(project.init({ backendConfigFiles: ["prod.tfbackend"] })).rejects.toThrow("prod.tfbackend");
    write(`${inBlock('backend "http"')}resource "a" "b" {\n  backend {\n    group = 1 2\n  }\n}\n`);
    expect(renderDiagnostics((await project.validate()).diagnostics)).toMatch(/in resource "a" "b":\n.*group = 1 2/);
  });
});

test("blanking keeps every position in a file", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "binary" }), { minLength: 3, maxLength: 3 }), ([before, secret, after]) => {
      const file = { name: "a.tfvars", text: before + secret + after };
      const secrets = new Secrets();
      secrets.addValues(() => [{ file, start: before.length, end: before.length + secret.length }]);
      const moved = secrets.rangeMover()({ file, start: 0, end: 0 }).file;
      expect(positionAt(moved, file.text.length)).toEqual(positionAt(file, file.text.length));
      expect(moved.text.slice(before.length, before.length + secret.length)).not.toMatch(/[\p{L}\p{N}\p{P}]/u);
      expect(moved.text.startsWith(before) && moved.text.endsWith(after)).toBe(true);
    }),
  );
});

test("an ephemeral value is refused in a backend's settings, also through a local", async () => {
  const text = `
variable "name" { ephemeral = true }
locals { file = "\${var.name}.tfstate" }
terraform {
  backend "local" { path = local.file }
}`;
  const { project, has } = await folder(text, { variables: { name: "marzipan" } });
  expect(await summaryOf(project.init())).toBe("Invalid backend configuration");
  expect(has(".terraform/terraform.tfstate")).toBe(false);
});
