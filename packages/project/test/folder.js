import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { isDiagnosticError } from "@terrace/diagnostics";
import { expect, onTestFinished } from "vitest";
import { openProject } from "../src/index.ts";

/** A project in a folder of its own, which is removed when the test ends. A text stands for main.tf. */
export async function folder(files = {}, options = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "terrace-project-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  const path = (name) => join(directory, name);

  function write(more) {
    for (const [name, text] of Object.entries(typeof more === "string" ? { "main.tf": more } : more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
    }
  }

  const open = ({ environment, ...rest } = {}) =>
    openProject({ directory, environment: { PATH: process.env.PATH, HOME: directory, ...environment }, ...rest });

  write(files);
  const project = await open(options);
  const has = (name) => existsSync(path(name));
  return {
    project,
    directory,
    path,
    write,
    open,
    has,
    read: (name) => readFileSync(path(name), "utf8"),
    /** The names of the `terraform_data` instances in the state. */
    names: async () => [...(await project.state.read()).state.instances.keys()].map(nameOf).sort(),
    /** What a call that has ended must not leave. */
    leftovers: () => [".terraform.tfstate.lock.info", ".terraform.tfstate.journal"].filter(has),
  };
}

const nameOf = (address) => address.replace("terraform_data.", "");

/** The `DiagnosticError` that a call rejects with. */
export async function failureOf(call) {
  const thrown = await call.then(
    () => undefined,
    (reason) => reason,
  );
  expect(thrown).toSatisfy(isDiagnosticError);
  return thrown;
}

export const summaryOf = async (call) => (await failureOf(call)).diagnostics[0].summary;

/** All that a program could log of something. */
export const logged = (thing) =>
  inspect(thing, { depth: null, maxStringLength: null, maxArrayLength: null }) + JSON.stringify(thing);
