import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { failureOf, folder, logged } from "./folder.js";

const asserting = (condition, message = "wrong") =>
  `assert {\n condition = ${condition}\n error_message = "${message}"\n}\n`;
const statusesOf = ({ files }) => files.flatMap(({ runs }) => runs.map(({ name, status }) => `${name} ${status}`));
const filesUnder = (path) =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(`${entry.parentPath}/${entry.name}`, "utf8"));

const LOGGING = `
variable "name" {}
variable "create" { default = "true" }
resource "terraform_data" "a" {
  input = var.name
  provisioner "local-exec" { command = var.create }
  provisioner "local-exec" {
    when    = destroy
    command = "test ! -e stuck && echo \${self.input} >> log"
  }
}`;
const named = (name, key, more = "") =>
  `run "${name}" {\n state_key = "${key}"\n variables {\n name = "${name}"\n ${more}\n}\n}\n`;

describe("a false assertion", () => {
  test("shows a diff of collections, and the value of a computed side", async () => {
    const { project } = await folder({
      "main.tf": 'output "tags" { value = { env = "dev", team = "a" } }',
      "a.tftest.hcl": `run "r" {\n${asserting('output.tags == { env = "prod", team = "a" }')}${asserting("length(output.tags) == 3")}}`,
    });
    const result = await project.test();
    expect(result).toMatchObject({ status: "fail", failed: 1 });
    const [diff, count] = result.files[0].runs[0].diagnostics;
    expect(diff.detail).toMatch(/~ env += "dev" -> "prod"/);
    expect(count.values).toContainEqual({ traversal: "length(output.tags)", statement: "is 2" });
  });

  test("shows no secret in a result, an event or a report", async () => {
    const conditions = [
      '{ key = var.key } == { key = "x" }',
      'terraform_data.a.output == "x"',
      "[terraform_data.a] == []",
      'upper(var.key) == "x"',
    ];
    const { project, read } = await folder({
      "main.tf": 'variable "key" { sensitive = true }\nresource "terraform_data" "a" { input = var.key }',
      "a.tftest.hcl": `variables {\n key = "hunter2"\n}\nrun "r" {\n${conditions.map((one) => asserting(one, "${terraform_data.a.output}")).join("")}}\nrun "p" { command = plan }`,
    });
    const events = [];
    const result = await project.test({ verbose: true, junitXml: "out.xml", onEvent: (event) => events.push(event) });
    expect(result.files[0].runs[0].assertions.failures).toHaveLength(4);
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(["test_state", "test_plan"]));
    expect(logged([result, events, read("out.xml")])).not.toMatch(/hunter2/i);
  });
});

describe("cleanup", () => {
  test("goes in strict reverse, and a skipped run does not count", async () => {
    const runs = [..."12345"].map((name) => named(`r${name}`, name, name === "5" ? 'create = "false"' : ""));
    const { project, read, path } = await folder({
      "main.tf": LOGGING,
      "a.tftest.hcl": runs.join("") + named("skipped", "1"),
    });
    expect(statusesOf(await project.test()).slice(-2)).toEqual(["r5 error", "skipped skip"]);
    // A tainted object's destroy provisioner does not run.
    expect(read("log")).toBe("r4\nr3\nr2\nr1\n");
    expect(readdirSync(path(".terraform/test"))).toEqual([]);
  });

  test("follows an abort, which then rejects", async () => {
    const { project, read } = await folder({
      "main.tf": LOGGING,
      "a.tftest.hcl": named("one", "1") + named("two", "2"),
    });
    const controller = new AbortController();
    const onEvent = ({ type, status }) => type === "test_run" && status && controller.abort();
    expect((await failureOf(project.test({ signal: controller.signal, onEvent }))).diagnostics[0].summary).toBe(
      "Operation cancelled",
    );
    expect(read("log")).toBe("one\n");
  });

  test("keeps what it cannot destroy, encrypted, until a later one can", async () => {
    const encryption = `terraform {
      encryption {
        key_provider "pbkdf2" "k" {
          passphrase = "sixteen characters or more"
          iterations = 200000
        }
        method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
        state { method = method.aes_gcm.m }
      }
    }`;
    const files = { "main.tf": LOGGING, "keys.tf": encryption, "a.tftest.hcl": named("classified", ""), stuck: "" };
    const { project, read, path, write } = await folder(files);
    expect(await project.test()).toMatchObject({ status: "error", passed: 1 });
    expect(filesUnder(path(".terraform/test")).map((text) => text.includes("classified"))).toEqual([false, false]);
    await failureOf(project.test({ cleanup: true }));
    write({ "a.tftest.hcl": "" });
    expect((await project.test()).diagnostics[0].detail).toContain("terraform_data.a");
    expect((await failureOf(project.test({ cleanup: true }))).message).toContain("not among the tests");
    write({ "a.tftest.hcl": named("classified", ""), "main.tf": LOGGING.replace("stuck", "other") });
    await project.test({ cleanup: true });
    expect(read("log")).toBe("classified\n");
    expect(readdirSync(path(".terraform/test"))).toEqual([]);
  });

  test("leaves the state of a test that is still running", async () => {
    const waiting = 'create = "touch started; until test -e go; do sleep 0.05; done"';
    const { project, write, has, read } = await folder({
      "main.tf": LOGGING,
      "a.tftest.hcl": named("live", "", waiting),
    });
    const running = project.test();
    await vi.waitUntil(() => has("started"), 60_000);
    expect((await project.test({ cleanup: true })).diagnostics).toEqual([]);
    write({ go: "" });
    expect((await running).status).toBe("pass");
    expect(read("log")).toBe("live\n");
  });
});

test("values that a plan made up stay in its apply, and faked objects need no stored state", async () => {
  const { project, has } = await folder({
    "main.tf": 'resource "terraform_data" "a" { count = 2 }',
    "a.tftest.hcl": `override_resource {\n target = terraform_data.a\n override_during = plan\n}\nrun "r" {\n${asserting("terraform_data.a[0].id != terraform_data.a[1].id")}}`,
  });
  expect(statusesOf(await project.test())).toEqual(["r pass"]);
  expect(has(".terraform/test")).toBe(false);
});

test("a module's objects are destroyed though a later run overrides it", async () => {
  const { project, read } = await folder({
    "main.tf": 'module "m" {\n source = "./m"\n name = "made"\n}',
    "m/main.tf": LOGGING,
    "a.tftest.hcl": 'run "real" {}\nrun "faked" {\n override_module { target = module.m }\n}',
  });
  await project.init();
  expect(statusesOf(await project.test())).toEqual(["real pass", "faked pass"]);
  expect(read("log")).toBe("made\n");
});

test("an ephemeral output passes to a later run, and a filter that matches nothing warns", async () => {
  const { project } = await folder({
    "main.tf": 'variable "v" { ephemeral = true }\noutput "o" {\n value = var.v\n ephemeral = true\n}',
    "a.tofutest.hcl": `run "a" {\n variables { v = "x" }\n}\nrun "b" {\n variables { v = run.a.o }\n${asserting('output.o == "x"')}}`,
  });
  const result = await project.test({ filters: ["a.tofutest.hcl", "b.tftest.hcl"] });
  expect(statusesOf(result)).toEqual(["a pass", "b pass"]);
  expect(result.diagnostics.map(({ summary }) => summary)).toEqual(["Unknown test file"]);
});

test("coverage counts a result only if those around it were chosen", async () => {
  const { project, read } = await folder({
    "main.tf": `variable "n" {
  validation {
    condition     = var.n > 0
    error_message = "low"
  }
}
resource "terraform_data" "never" { count = var.n - 1 }
resource "terraform_data" "always" {
  input = (var.n == 1
    ? "one"
    : (var.n == 2 ? "two" : "many"))
}`,
    "a.tftest.hcl": 'run "r" {\n command = plan\n variables { n = 1 }\n}',
  });
  const { coverage } = await project.test({ lcov: "lcov.info" });
  expect(coverage.map(({ line, kind, hits }) => `${line} ${kind} ${hits}`)).toEqual([
    ...["2 condition 0", "7 resource 0", "8 resource 1", "10 branch 1"],
    ...Array(3).fill("11 branch 0"),
  ]);
  expect(read("lcov.info")).toMatch(/^TN:\nSF:main.tf\nBRDA:10,0,0,1\n.*BRF:4\nBRH:1\n.*LF:5\nLH:2\nend_of_record\n$/s);
});

test("watching runs the files that an edit affects, and outlasts a broken one", async () => {
  const { project, write } = await folder({
    "main.tf": "",
    "helper/main.tf": "",
    "a.tftest.hcl": 'run "root" {}',
    "tests/b.tftest.hcl": 'run "helper" {\n module { source = "./helper" }\n}',
  });
  const edits = [{ "helper/main.tf": "# new" }, { "main.tf": "# new" }, { "main.tf": "broken {" }, { "main.tf": "" }];
  const [rounds, controller] = [[], new AbortController()];
  function onEvent(event) {
    if (event.type === "test_abstract") rounds.push(Object.values(event.files).flat());
    else if (event.type === "test_not_started") rounds.push("broken");
    else if (event.type === "log" && edits.length > 0) write(edits.shift());
    else if (event.type === "log") controller.abort();
  }
  expect((await project.test({ watch: true, signal: controller.signal, onEvent })).passed).toBe(2);
  expect(rounds).toEqual([["root", "helper"], ["helper"], ["root"], "broken", ["root", "helper"]]);
});

test("watching follows a template, and is not started again by what a test writes", async () => {
  const { project, write } = await folder({
    "main.tf": `resource "terraform_data" "a" {
      input = templatefile("texts/page.tftpl", {})
      provisioner "local-exec" { command = "echo again>> log.txt" }
    }
    output "log" { value = filemd5(terraform_data.a.id == "" ? "" : "log.txt") }`,
    "texts/page.tftpl": "one",
    "helper/main.tf": "",
    "a.tftest.hcl": 'run "root" {}',
    "b.tftest.hcl": 'run "helper" {\n module { source = "./helper" }\n}',
  });
  const edits = [{ "texts/page.tftpl": "two" }, { "helper/main.tf": "# new" }];
  const [rounds, controller] = [[], new AbortController()];
  function onEvent(event) {
    if (event.type === "test_abstract") rounds.push(Object.values(event.files).flat());
    else if (event.type === "log" && edits.length > 0) write(edits.shift());
    else if (event.type === "log") controller.abort();
  }
  expect((await project.test({ watch: true, signal: controller.signal, onEvent })).status).toBe("pass");
  expect(rounds).toEqual([["root", "helper"], ["root"], ["helper"]]);
});

test("an assertion reads a data source whose postcondition was expected to fail", async () => {
  const { project } = await folder({
    "main.tf": `data "terraform_remote_state" "s" {
      backend = "local"
      lifecycle {
        postcondition {
          condition     = self.backend == "s3"
          error_message = "not s3"
        }
      }
    }`,
    "a.tftest.hcl": `run "r" {
      command         = plan
      expect_failures = [data.terraform_remote_state.s]
      override_data { target = data.terraform_remote_state.s }
      ${asserting('data.terraform_remote_state.s.backend == "local"')}}`,
  });
  expect(statusesOf(await project.test())).toEqual(["r pass"]);
});
