import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { MOTO, REFERENCE } from "../../../conformance/lib/needs.js";
import { startMoto, startRelay, startStateServer } from "./backend-servers.js";
import { sandbox } from "./sandbox.js";

const { CI, POSTGRES_URL, PATH } = process.env;
const env = {
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_EC2_METADATA_DISABLED: "true",
  CHECKPOINT_DISABLE: "1",
};

const s3 = (lock) => (port, name) => {
  const url = `"http://127.0.0.1:${port}"`;
  return `backend "s3" {
    bucket         = "states"
    key            = "team/${name}"
    region         = "us-east-1"
    use_path_style = true
    max_retries    = 1
    endpoints      = { s3 = ${url}, dynamodb = ${url}, sts = ${url}, iam = ${url} }
    ${lock}
    skip_credentials_validation = true
    skip_requesting_account_id  = true
  }`;
};

const http = (port, name) => `backend "http" {
    ${["", "lock_", "unlock_"].map((kind) => `${kind}address = "http://127.0.0.1:${port}/${name}"`).join("\n")}
    username  = "team"
    password  = "open-sesame"
    retry_max = 0
  }`;

const pg = (port, name) => `backend "pg" {
    conn_str    = "${Object.assign(new URL(POSTGRES_URL), { port })}"
    schema_name = "${name}"
  }`;

let moto;
async function sharedMoto() {
  moto ??= startMoto();
  return { port: (await moto).port };
}
afterAll(async () => (await moto)?.stop());

const BACKENDS = [
  { name: "http", block: http, isThere: true, start: startStateServer },
  { name: "pg", block: pg, isThere: POSTGRES_URL, start: () => ({ port: Number(new URL(POSTGRES_URL).port) }) },
  { name: "s3 with a lock file", block: s3("use_lockfile = true"), isThere: MOTO.isThere(), start: sharedMoto },
  { name: "s3 with DynamoDB", block: s3('dynamodb_table = "locks"'), isThere: MOTO.isThere(), start: sharedMoto },
];

// An apply stops at the gate, with its lock held, until the file "open" exists.
const MAIN = `
variable "round" { default = 1 }
resource "terraform_data" "first" { triggers_replace = var.round }
resource "terraform_data" "gate" {
  triggers_replace = terraform_data.first.id
  provisioner "local-exec" {
    command = "echo >> arrived; for i in $(seq 1200); do test -e open && break; sleep 0.1; done"
  }
}
resource "terraform_data" "last" { triggers_replace = terraform_data.gate.id }
output "round" { value = var.round }
`;
const ALL = "terraform_data.first\nterraform_data.gate\nterraform_data.last\n";

let projects = 0;
async function project(block, port) {
  const backend = block(port, `project_${process.pid}_${++projects}`);
  const box = sandbox({ "main.tf": MAIN, "backend.tf": `terraform {\n  ${backend}\n}\n` });
  const terrace = (line) => box.run(line, { env });
  expect(await terrace("init")).toMatchObject({ code: 0, stderr: "" });
  return {
    ...box,
    backend,
    terrace,
    terraform: (line) =>
      new Promise((resolve) => {
        const options = { cwd: box.path("."), env: { ...env, PATH, HOME: box.path("."), TF_CLI_ARGS: "-no-color" } };
        execFile("terraform", line.split(" "), options, (failure, stdout, stderr) =>
          resolve({ code: failure?.code ?? 0, stdout, stderr }),
        );
      }),
    arrival: () => vi.waitUntil(() => box.has("arrived"), { timeout: 100_000 }),
  };
}

const lockedOut = { code: 1, stderr: expect.stringContaining("Error acquiring the state lock") };

for (const { name, block, isThere, start } of BACKENDS) {
  describe.skipIf(!isThere && CI !== "true")(name, () => {
    let server;
    beforeAll(async () => {
      server = await start();
    });
    afterAll(() => server?.stop?.());

    test.skipIf(!REFERENCE.isThere() && CI !== "true")("shares its state and its lock with Terraform", async () => {
      const { terrace, terraform, arrival, write, path } = await project(block, server.port);
      const ours = terrace("apply -auto-approve");
      await arrival();
      // Terraform goes on from Terrace's init, so the recorded settings and their hash are its own too.
      expect(await terraform("plan")).toMatchObject(lockedOut);
      write({ open: "" });
      expect(await ours).toMatchObject({ code: 0 });

      for (const file of ["open", "arrived"]) rmSync(path(file));
      const theirs = terraform("apply -auto-approve -var round=2");
      await arrival();
      expect(await terrace("plan")).toMatchObject(lockedOut);
      write({ open: "" });
      expect((await theirs).stdout).toContain("3 added, 0 changed, 3 destroyed");
      expect(await terrace("plan -detailed-exitcode -var round=2")).toMatchObject({ code: 0 });
    });

    test("lets one of 20 racing applies through", async () => {
      const { terrace, write, read } = await project(block, server.port);
      let ended = 0;
      const results = await Promise.all(
        Array.from({ length: 20 }, () =>
          terrace("apply -auto-approve").finally(() => ++ended === 19 && write({ open: "" })),
        ),
      );
      expect(results.filter(({ code }) => code !== 0)).toMatchObject(Array(19).fill(lockedOut));
      expect(read("arrived")).toBe("\n");
    }, 240_000);

    test("loses nothing with the server in mid-apply", async () => {
      const relay = await startRelay(server.port);
      onTestFinished(relay.stop);
      const { terrace, arrival, write, path, backend } = await project(block, relay.port);
      const applying = terrace("apply -auto-approve -no-color");
      await arrival();
      relay.cut();
      write({ open: "" });
      const { code, text } = await applying;
      expect([code, text.includes("Failed to save state"), text.includes("open-sesame")]).toEqual([1, true, false]);

      relay.mend();
      if (name !== "pg") {
        expect(await terrace("force-unlock -force another")).toMatchObject({ code: 1 });
        expect(await terrace(`force-unlock -force ${/force-unlock\s+([\w-]+)/.exec(text)[1]}`)).toMatchObject({
          code: 0,
        });
      }
      const recovery = await terrace("plan -detailed-exitcode");
      expect(recovery).toMatchObject({ code: 0, text: expect.stringContaining("Recovered the state") });
      expect(await terrace("apply -refresh-only -auto-approve")).toMatchObject({ code: 0 });
      rmSync(path(".terraform/journals"), { recursive: true });
      expect(await terrace("state list")).toMatchObject({ stdout: ALL });

      const [, type, settings] = /"(\w+)" (.*)/s.exec(backend);
      const reader = sandbox({
        "main.tf": `data "terraform_remote_state" "team" {\nbackend = "${type}"\nconfig = ${settings}\n}
          output "seen" { value = "round ${"$"}{data.terraform_remote_state.team.outputs.round}" }`,
      });
      expect((await reader.run("plan", { env })).text).toContain('"round 1"');
    });
  });
}

describe("settings", () => {
  const withBlock = (block, more = "") => sandbox({ "main.tf": `${more}\nterraform {\n  ${block}\n}\n` });

  test.each([
    ['backend "http" {\n    pasword = "open-sesame"\n  }', "pasword"],
    ['backend "http" {\n    password = "open-sesame" oops\n  }', "main.tf"],
    ['backend "http" { address = "ftp://team:open-sesame@127.0.0.1/" }', '"address"'],
    ['backend "pg" { conn_str = "password=a open-sesame" }', '"conn_str"'],
    ['backend "s3" { assume_role = { external = "open-sesame" } }', '"assume_role.external"'],
  ])("are refused without being shown: %s", async (block, named) => {
    const { code, text } = await withBlock(block).run("init -no-color", { env });
    expect([code, text.includes(named), text.includes("open-sesame")]).toEqual([1, true, false]);
  });

  test("may use variables and locals, and a state that moves out is not offered again", async () => {
    const { port, stop } = await startStateServer();
    onTestFinished(stop);
    const box = sandbox({ "main.tf": MAIN, open: "" });
    await box.run("apply -auto-approve");
    box.write({
      "backend.tf": `variable "port" {}
        locals { address = "http://127.0.0.1:${"$"}{var.port}/moved" }
        terraform {\n  backend "http" { address = local.address }\n}`,
      "terraform.tfvars": `port = ${port}`,
    });
    const login = "-backend-config=username=team -backend-config=password=open-sesame";
    expect(await box.run(`init -input=false ${login}`)).toMatchObject({ code: 1 });
    expect(await box.run(`init -force-copy ${login}`)).toMatchObject({ code: 0 });
    expect(box.read("terraform.tfstate.backup")).toContain("terraform_data");
    rmSync(box.path(".terraform"), { recursive: true });
    expect(await box.run(`init -input=false ${login}`)).toMatchObject({ code: 0 });
    expect(await box.run("state list")).toMatchObject({ stdout: ALL });
    expect((await box.run("plan -state=other")).stderr).toContain("for the local backend only");
    expect((await box.run("workspace new blue")).stderr).toContain("Workspaces not supported");
  });
});
