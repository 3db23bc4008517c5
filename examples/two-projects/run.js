// Applies two projects at once in one process, cancels one of them midway, and then finishes it.
// After `npm run setup`: node examples/two-projects/run.js
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openProject } from "@terrace/project";

const scratch = mkdtempSync(join(tmpdir(), "terrace-two-projects-"));

async function open(stage) {
  const directory = join(scratch, stage);
  cpSync(join(import.meta.dirname, "main.tf"), join(directory, "main.tf"));
  const say = (text) => console.log(`${stage}: ${text}`);
  const project = await openProject({
    directory,
    environment: { PATH: process.env.PATH },
    variables: { stage },
    onEvent: (event) => event.type.startsWith("apply_") && say(`${event.type} ${event.address}`),
  });
  await project.init();
  async function compare() {
    const { addresses } = await project.state.list();
    const made = readFileSync(join(directory, "made.log"), "utf8").trim().split(/\s+/);
    say(`made ${made.join(", ")}; the state has ${addresses.length} objects`);
  }
  return { project, say, compare };
}

try {
  const [staging, production] = await Promise.all([open("staging"), open("production")]);

  const cancel = new AbortController();
  const cancelAfterDatabase = ({ type, address }) =>
    type === "apply_complete" && address === "terraform_data.database" && cancel.abort();
  await Promise.all([
    production.project.apply().then(({ outputs }) => production.say(`app = ${outputs.app}`)),
    staging.project
      .apply({ signal: cancel.signal, onEvent: cancelAfterDatabase })
      .catch(({ diagnostics }) => staging.say(diagnostics[0].summary)),
  ]);
  await production.compare();
  await staging.compare();

  // The lock is free, and the state has all that was made, so the next plan holds only the rest.
  const { plan } = await staging.project.plan();
  for (const { action, address } of plan.changes) staging.say(`still to ${action}: ${address}`);
  await staging.project.apply({ plan });
  await staging.compare();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
