import { encodeState } from "@terrace/state";
import { expect, test, vi } from "vitest";
import { Project, succeeded, summaries, thing } from "./project.js";

const LEASE = 'ephemeral "fake_thing" "lease" { name = "lease" }\n';
const provisioned = (command, ...lines) =>
  thing("a", `provisioner "local-exec" {;command = "${command}";${lines.join(";")};}`);

test("an ephemeral value reaches a provisioner, is renewed meanwhile, and is neither shown nor stored", async () => {
  const project = new Project(LEASE + provisioned("use ${ephemeral.fake_thing.lease.output}"));
  const plan = await project.planned();
  const [commands, lines] = [[], []];
  project.fake.log = [];
  project.fake.renewAt = new Date();
  project.environment = {
    onEvent: (event) => event.line && lines.push(event.line),
    async runCommand({ command }, output) {
      commands.push(command);
      output(command);
      await vi.waitFor(() => expect(project.fake.log).toContain("renew first"));
    },
  };
  succeeded(await project.apply(plan));
  expect([commands, project.fake.log]).toEqual([["use hush"], ["open", "create a#1", "renew first", "close second"]]);
  expect(lines.join() + encodeState(project.state)).not.toContain("hush");
});

test("it is closed after a failure too", async () => {
  const project = new Project(LEASE + thing("a", "depends_on = [ephemeral.fake_thing.lease]"));
  project.fake.refuse("plan a");
  expect([summaries(await project.plan()), project.fake.log]).toEqual([["Refused"], ["open", "close first"]]);
});

test("it cannot be an ordinary argument", async () => {
  const project = new Project(LEASE + thing("a", "input = ephemeral.fake_thing.lease.output"));
  expect(summaries(await project.validate())).toEqual(["Invalid use of ephemeral value"]);
});

test("an object is journalled as tainted until its provisioners have run", async () => {
  const project = new Project(provisioned("work"));
  const history = [];
  project.environment = { runCommand: async () => history.push("run") };
  succeeded(
    await project.apply(await project.planned(), async ({ kind, instance }) =>
      history.push(instance?.current.tainted ?? kind),
    ),
  );
  expect(history).toEqual(["intent", true, "run", false]);
});

test("a provider's message does not repeat a sensitive argument", async () => {
  const project = new Project(thing("a", 'input = sensitive("hunter2")'));
  project.fake.provider.validateResource = async () => ({
    diagnostics: [{ severity: "error", summary: "Bad", detail: 'Got "hunter2".', path: ["input"] }],
  });
  expect((await project.validate()).diagnostics[0].detail).toBe('Got "(sensitive value)".');
});
