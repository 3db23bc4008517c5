import { describe, expect, test } from "vitest";
import { actionsOf, applied, errorsIn, objectsIn, Project, summaries, thing } from "./project.js";

const remote = (when) => `provisioner "remote-exec" {;when = ${when};inline = ["true"];connection { host = self.id };}`;
const refusals = ({ plan, diagnostics }) => [plan?.applyable, ...errorsIn(diagnostics).map(({ detail }) => detail)];
const refused = (when) => [undefined, expect.stringMatching(`"remote-exec" provisioner.* to ${when} fake_thing.a`)];
const replace = [{ module: [], mode: "managed", type: "fake_thing", name: "a" }];

describe("a provisioner that the environment cannot run", () => {
  test("stops a plan that creates or replaces its resource, and no other", async () => {
    const files = thing("a", remote("create"));
    expect(refusals(await new Project(files).plan())).toEqual(refused("create"));
    const project = (await applied(thing("a"))).write(files);
    expect(refusals(await project.plan({ replace }))).toEqual(refused("create"));
    expect(actionsOf(await project.planned())).toEqual([]);
    await project.converge({ mode: "destroy" });
  });

  test("at destroy time, stops a plan that deletes its object", async () => {
    const project = await applied(thing("a", remote("destroy")));
    expect(refusals(await project.plan({ mode: "destroy" }))).toEqual(refused("destroy"));
    expect(refusals(await project.plan({ replace }))).toEqual(refused("destroy"));
    const removed = (destroy) =>
      `removed {;from = fake_thing.a;lifecycle { destroy = ${destroy} };${remote("destroy")};}`;
    expect(refusals(await project.write(removed(true)).plan())).toEqual(refused("destroy"));
    expect(actionsOf(await project.write(removed(false)).planned())).toEqual(["forget fake_thing.a"]);
  });
});

test.each([
  ['provisioner "remote-exec" { inline = [self.id] }', []],
  ['provisioner "remote-exec" {}', ["Invalid remote-exec provisioner configuration"]],
  ['provisioner "remote-exec" { inline = "a" }', ["Incorrect attribute value type"]],
  [
    'provisioner "file" {;destination = "a";source = "b";content = self.id;}',
    ["Invalid file provisioner configuration"],
  ],
  ['provisioner "file" { source = "b" }', ["Missing required argument"]],
  ['provisioner "chef" {}', ["Unsupported provisioner type"]],
  ["connection {;colour = var.undeclared;}", []],
  ['connection { user = "a" };provisioner "local-exec" { command = "a" }', ["Missing required argument"]],
  ['connection { host = "a" };provisioner "local-exec" {;command = "a";connection { user = "b" };}', []],
  [
    'provisioner "local-exec" {;command = "a";connection { host = var.b };}',
    ["Reference to undeclared input variable"],
  ],
])("validating %s", async (blocks, expected) => {
  expect(summaries(await new Project(thing("a", blocks)).validate())).toEqual(expected);
});

test("a connection makes dependencies, even with no provisioner", async () => {
  const project = new Project(
    thing("a", "connection { host = fake_thing.b.id }") + thing("b", "input = fake_thing.a.id"),
  );
  expect(summaries(await project.validate())).toEqual([expect.stringMatching(/^Cycle/)]);
});

describe("a remote provisioner", () => {
  const exec = (...lines) => `provisioner "remote-exec" {;inline = ["a", "b"];${lines.join(";")};}`;
  const connection = (...lines) => `connection {;${lines.join(";")};}`;

  /** A project whose `tasks` and `lines` are what its provisioners were asked and said. */
  function reaching(files, runRemote = async () => {}) {
    const project = Object.assign(new Project(files), { tasks: [], lines: [] });
    project.environment = {
      onEvent: ({ line }) => line && project.lines.push(line),
      runRemote: (task, output) => {
        project.tasks.push(task);
        return runRemote(task, output);
      },
    };
    return project;
  }

  test("gets its connection over the resource's, with defaults, and a bastion that inherits all but the host key", async () => {
    const shared = connection('host = "[::1]"', "port = 2222", 'user = "a"', 'password = "p"', 'host_key = "k"');
    const own = connection("user = self.name", 'bastion_host = "b"', 'timeout = "1m30s"', 'private_key = ""');
    const { tasks } = await reaching(thing("web", shared, exec(own))).converge();
    const login = { port: 2222, user: "web", password: "p" };
    expect(tasks).toEqual([
      {
        type: "remote-exec",
        scripts: [{ text: "a\nb\n" }],
        connection: {
          target: { ...login, host: "::1", hostKey: "k" },
          bastion: { ...login, host: "b" },
          timeoutMs: 90_000,
          platform: "unix",
          scriptPath: "/tmp/terraform_%RAND%.sh",
        },
      },
    ]);
  });

  test.each([
    ['type = each.value == "b" ? "winrm" : "ssh"', /WinRM.* to create fake_thing.a\["b"\]/],
    ['certificate = "c"', /SSH certificates \(the certificate/],
    ["bastion_certificate = self.id", /SSH certificates \(the bastion_certificate/],
  ])("with %s is refused by the plan", async (line, reason) => {
    const project = reaching(thing("a", 'for_each = toset(["a", "b"])', connection('host = "h"', line), exec()));
    expect(refusals(await project.plan())).toEqual([undefined, expect.stringMatching(reason)]);
  });

  test("over WinRM at destroy time stops only the plan that deletes", async () => {
    const files = thing("a", connection('host = "h"', 'type = "winrm"', "certificate = null"), exec("when = destroy"));
    const project = await reaching(files).converge();
    expect(refusals(await project.plan({ mode: "destroy" }))).toEqual([undefined, expect.stringMatching(/WinRM/)]);
  });

  test.each([
    [exec(), /needs a connection block/],
    [exec(connection('host = ""')), /host must not be empty/],
    [exec(connection('host = "h"', "port = 70000")), /port must be a whole number/],
    [exec(connection('host = "h"', 'type = "telnet"')), /type must be ssh/],
    [exec(connection('host = "h"', 'type = self.id == "" ? "ssh" : "winrm"')), /does not support WinRM/],
    [exec(connection('host = "h"')).replace('"b"', "null"), /Item 1 of inline/],
  ])("that cannot work taints its object, unless failures are passed over: %s", async (blocks, reason) => {
    for (const isPassedOver of [false, true]) {
      const project = reaching(thing("a", isPassedOver ? blocks.replace("{", "{;on_failure = continue") : blocks));
      const { diagnostics } = await project.attempt();
      expect(diagnostics).toMatchObject([
        { severity: isPassedOver ? "warning" : "error", detail: expect.stringMatching(reason) },
      ]);
      expect([project.tasks, Boolean(objectsIn(project.state)[0].tainted)]).toEqual([[], !isPassedOver]);
    }
  });

  test("warns of a timeout without a unit", async () => {
    const project = reaching(thing("a", exec(connection('host = "h"', "timeout = 30"))));
    expect((await project.attempt()).diagnostics).toMatchObject([{ summary: "Invalid connection timeout" }]);
    expect(project.tasks[0].connection.timeoutMs).toBe(300_000);
  });

  test.each([
    ['host = sensitive("hush")', '"a"', true],
    ['host = "h";user = sensitive("hush");bastion_host = "b"', '"a"', true],
    ['host = "h";script_path = sensitive("/hush/%RAND%.sh")', '"a"', true],
    ['host = "h"', 'sensitive("hush")', false],
  ])("keeps a secret out of its output and its error: %s, %s", async (lines, command, showsOutput) => {
    const project = reaching(thing("a", exec(connection(lines)).replace('"a"', command)), async (task, output) => {
      const quoted = `${task.connection.scriptPath.replace("%RAND%", "12")}: ${task.scripts[0].text}`;
      output(`said ${quoted}`);
      throw new Error("Process exited with status 1.", { cause: quoted });
    });
    const [{ detail }] = (await project.attempt()).diagnostics;
    expect(detail).toContain("Process exited with status 1");
    expect([...project.lines, detail].join()).not.toContain("hush");
    expect(project.lines.join().includes("said")).toBe(showsOutput);
  });
});
