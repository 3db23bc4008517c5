// What must not reach the terminal or other users.
import { statSync } from "node:fs";
import { APPLY, PLAN } from "../lib/sandbox.js";
import { expect, refused } from "../lib/verdicts.js";

const SECRET = "hunter2xyzzy";
const withSecret = (text, { value = SECRET, body = "type = string" } = {}) => ({
  "main.tf": `variable "secret" {\n  sensitive = true\n  ${body}\n}\n${text}\n`,
  "terraform.tfvars": `secret = "${value}"\n`,
});

const USES = `resource "local_file" "a" {
  filename = "visible-name"
  content  = "password=\${var.secret}"
  provisioner "local-exec" {
    command = "echo \${var.secret}"
  }
}
resource "random_id" "b" {
  byte_length = 1
  keepers     = { plain = "a", hidden = var.secret, json = jsonencode({ key = var.secret }) }
}
output "c" {
  value     = [var.secret]
  sensitive = true
}`;

const secretIn = (configuration, address) => async (box) => {
  await box.init(withSecret(configuration));
  const leaks = new Set();
  const look = async (...args) => {
    const job = await box.must(args);
    if (job.output.includes(SECRET)) leaks.add(args.filter((arg) => !arg.startsWith("-")).join(" "));
    return job.output;
  };
  expect((await look(...PLAN, "-out=tfplan")).includes("visible-name"), "the plan does not show ordinary values");
  await look("show", "tfplan");
  await look(...APPLY, "tfplan");
  await look("show");
  await look("state", "show", address);
  await look("output");
  box.write(withSecret(configuration, { value: `${SECRET}-changed` }));
  await look(...APPLY);
  await look("destroy", ...APPLY.slice(1));
  expect(leaks.size === 0, `shown by: ${[...leaks].join(", ")}`);
};

const evaluating = (expression) => withSecret(`output "a" {\n  value     = ${expression}\n  sensitive = true\n}`);
const resource = (body) => withSecret(`resource "terraform_data" "a" {\n  ${body}\n}`);
const FAILING_RULE = 'condition = var.secret == ""\n error_message = "Not ${var.secret}."';
const MISTAKES = {
  tonumber: evaluating("tonumber(var.secret)"),
  parseint: evaluating("parseint(var.secret, 10)"),
  arithmetic: evaluating("var.secret + 1"),
  index: evaluating("{ a = 1 }[var.secret]"),
  lookup: evaluating("lookup({ a = 1 }, var.secret)"),
  "duplicate key": evaluating("{ for s in [var.secret, var.secret] : s => 1 }"),
  file: evaluating("file(var.secret)"),
  regex: evaluating('regex("(${var.secret}", "")'),
  cidrhost: evaluating("cidrhost(var.secret, 1)"),
  timeadd: evaluating('timeadd("2020-01-01T00:00:00Z", var.secret)'),
  base64decode: evaluating('base64decode("${var.secret}!")'),
  jsondecode: evaluating("jsondecode(var.secret)"),
  yamldecode: evaluating('yamldecode("*${var.secret}")'),
  for_each: resource("for_each = toset([var.secret])"),
  precondition: resource(`lifecycle {\n precondition {\n ${FAILING_RULE}\n }\n }`),
  validation: withSecret("", { body: `validation {\n ${FAILING_RULE}\n }` }),
  "variable type": withSecret("", { body: "type = number" }),
};

async function secretInErrors(box) {
  const leaks = [];
  for (const [name, files] of Object.entries(MISTAKES)) {
    await box.init(files);
    const job = await box.run(PLAN);
    refused(job, name);
    if (job.output.includes(SECRET)) leaks.push(name);
  }
  expect(leaks.length === 0, `shown by ${leaks.length} of ${Object.keys(MISTAKES).length} errors: ${leaks.join(", ")}`);
}

async function permissions(box) {
  const options = { shell: 'umask 022; exec "$@"' };
  await box.init(withSecret('resource "terraform_data" "a" {\n  input = var.secret\n}'));
  await box.must(APPLY, options);
  await box.must([...APPLY, "-var=secret=changed"], options);
  await box.must([...PLAN, "-out=tfplan"], options);
  expect(box.has("terraform.tfstate") && box.has("tfplan"), "no state or no plan was written");
  const open = ["terraform.tfstate", "terraform.tfstate.backup", "tfplan"]
    .filter((name) => box.has(name))
    .map((name) => [name, statSync(box.path(name)).mode & 0o777])
    .filter(([, mode]) => mode & 0o077);
  expect(open.length === 0, `open to others: ${open.map(([name, mode]) => `${name} ${mode.toString(8)}`).join(", ")}`);
}

const PLACES = {
  string: "input = local.text",
  "multi-line string": 'input = "first\\n${local.text}"',
  "map key": "input = { (local.text) = 1 }",
  "JSON string": "input = jsonencode({ a = local.text })",
  "instance key": "for_each = toset([local.text])",
};

// The value would retitle the window, clear the screen and, with an 8-bit control, erase a line.
async function escapes(box) {
  const locals = 'locals {\n  text = "marker\\u001b]0;title\\u0007\\u001b[2J\\u009b2K"\n}\n';
  const raw = [];
  for (const [place, body] of Object.entries(PLACES)) {
    await box.init({ "main.tf": `${locals}resource "terraform_data" "a" {\n  ${body}\n}\n` });
    const { output } = await box.must(PLAN);
    expect(output.includes("marker"), `the plan does not show the ${place}`);
    if (["\x07", "\x1b", "\x9b"].some((control) => output.includes(control)))
      raw.push(`${place}${output.includes("\x1b") ? "" : " (8-bit only)"}`);
  }
  expect(raw.length === 0, `passed raw in: ${raw.join(", ")}`);
}

export const exposure = {
  "secret-in-output": secretIn(USES, "local_file.a"),
  "secret-in-data-output": secretIn(
    'resource "terraform_data" "a" {\n  input = ["visible-name", var.secret]\n}',
    "terraform_data.a",
  ),
  "secret-in-errors": secretInErrors,
  "file-permissions": permissions,
  "terminal-escapes": escapes,
};
