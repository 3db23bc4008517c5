// Tests as SQLite is tested. A command is run again and again from the same start, with a fault at its first call to a
// storage, then at its second, and so on until it meets none. After each, the three rules of the store must hold.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { isDiagnosticError } from "@terrace/diagnostics";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { failingAt, laggingAt } from "../../backends/test/faults.js";
import { objectServer } from "../../backends/test/object-server.js";
import { folder } from "./folder.js";

const FAULTS = {
  "one call fails": (at, work) => failingAt(at, false, work),
  "the process is killed at one call": (at, work) => failingAt(at, true, work),
  "one read is stale": laggingAt,
};

const BACKENDS = {
  local: () => "",
  http: (url) =>
    `backend "http" {\naddress = "${url}/b/state"\nlock_address = "${url}/lock"\nunlock_address = "${url}/lock"\n}`,
  s3: (url) =>
    `backend "s3" {\nbucket = "b"\nkey = "state"\nregion = "eu-west-1"\naccess_key = "a"\nsecret_key = "s"\nendpoints = { s3 = "${url}", sts = "${url}" }\nuse_path_style = true\nuse_lockfile = true\n}`,
};

/** Each object waits for the one before, so that a fault falls between results. */
const configuration = (names) =>
  names
    .map(
      (name, at) =>
        `resource "terraform_data" "${name}" { depends_on = [${at > 0 ? `terraform_data.${names[at - 1]}` : ""}] }`,
    )
    .join("\n");

/** What is there before the command, and the names that it works with. */
const story = fc.record({
  old: fc.subarray(["a", "b", "c"], { minLength: 2 }),
  /** Made by an apply that could not store them, so that only a journal has them. */
  journalled: fc.subarray(["j"]),
  added: fc.subarray(["x", "y"], { minLength: 1 }),
});

/** Each gives the call, and `after`: the names in the state if it succeeds. */
const COMMANDS = {
  apply: ({ project, write }, before, { added }, onEvent) => {
    const after = [...before.slice(1), ...added];
    write(configuration(after));
    return { after, call: () => project.apply({ onEvent }) };
  },
  "state rm": ({ project }, [first, ...rest]) => ({
    after: rest,
    call: () => project.state.remove([`terraform_data.${first}`]),
  }),
  "state mv": ({ project }, [first, ...rest]) => ({
    after: [...rest, "moved"],
    call: () => project.state.move(`terraform_data.${first}`, "terraform_data.moved"),
  }),
  "state push": async ({ project }, [first, ...rest]) => {
    const { state } = await project.state.read();
    state.remove(`terraform_data.${first}`);
    state.serial++;
    return { after: rest, call: () => project.state.push(state) };
  },
  migration: ({ project, write }, before, _story, _onEvent, elsewhere) => {
    write({ "backend.tf": `terraform {\n${elsewhere}\n}` });
    const call = () => project.init({ backendChange: "force-copy" });
    return { after: before, call, retry: call };
  },
};

async function stage(type, { old, journalled }) {
  const server = await objectServer();
  const box = await folder();
  const all = [...old, ...journalled];
  box.write({ "backend.tf": `terraform {\n${BACKENDS[type](server.url)}\n}`, "main.tf": configuration(old) });
  await box.project.init();
  await box.project.apply();
  if (journalled.length > 0) await killAfter(box, server, all);
  const files = () =>
    readdirSync(box.directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const start = Object.fromEntries(
    files()
      .map(({ parentPath, name }) => `${parentPath}/${name}`)
      .map((path) => [path.slice(box.directory.length), readFileSync(path)]),
  );
  const onServer = server.get();
  function reset() {
    for (const name of readdirSync(box.directory)) rmSync(box.path(name), { recursive: true });
    box.write(start);
    server.clear();
    if (onServer) server.put(onServer);
  }
  const stored = () => [
    server.get(),
    ...["terraform.tfstate", "moved.tfstate"].map((name) => (box.has(name) ? box.read(name) : "")),
  ];
  return { box, server, before: all, reset, stored };
}

/** Leaves the files and the server as they are when the last of `names` has just been made. */
async function killAfter(box, server, names) {
  const journals = () =>
    readdirSync(box.directory, { recursive: true }).filter((name) => /\.journal$|^terraform.tfstate$/.test(name));
  let [files, onServer] = [];
  box.write(configuration(names));
  await box.project.apply({
    onEvent({ type }) {
      if (type === "apply_complete")
        [files, onServer] = [Object.fromEntries(journals().map((name) => [name, box.read(name)])), server.get()];
    },
  });
  box.write(files);
  if (onServer) server.put(onServer);
}

async function checkAtEachCall(type, command, fault, given) {
  const { box, server, before, reset, stored } = await stage(type, given);
  const elsewhere = type === "local" ? BACKENDS.http(server.url) : 'backend "local" { path = "moved.tfstate" }';
  const met = [];
  for (let at = 0; met.length === at; at++) {
    reset();
    const completed = new Set(before);
    const onEvent = ({ type, action, address }) =>
      type === "apply_complete" && completed[action === "delete" ? "delete" : "add"](address.split(".")[1]);
    const { after, call, retry } = await COMMANDS[command](box, before, given, onEvent, elsewhere);
    let failure;
    const failed = await FAULTS[fault](at, () => call().catch((thrown) => (failure = thrown)));
    if (failed) met.push(failed);
    const where = `call ${at}, ${failed}: ${failure?.message}`;
    expect(!failure || (isDiagnosticError(failure) && !failure.message.includes("Internal error")), where).toBe(true);
    server.unlock();
    server.settle();
    if (failure && retry) await retry();

    // Rule 3: reading writes nothing.
    const untouched = stored();
    const names = await box.names();
    await box.project.plan();
    expect(stored(), where).toEqual(untouched);

    if (!failure || retry) expect(names, where).toEqual(after.toSorted());
    else if (command === "apply") {
      // Rule 1: all that was completed is there. So may be the changes that were under way.
      const strays = [...before, ...after].filter((name) => names.includes(name) !== completed.has(name));
      expect(
        strays.filter((name) => names.includes(name) !== after.includes(name)),
        where,
      ).toEqual([]);
    } else {
      // Rule 2: an edit that reported failure did not happen. One that was killed reported nothing, and may have.
      const outcomes = [before, ...(fault.includes("killed") ? [after] : [])].map((list) => list.toSorted());
      expect(outcomes, where).toContainEqual(names);
    }

    // What is shown is what the next command stores, for other programs to see.
    await box.project.apply({ mode: "refresh-only" });
    const { state, diagnostics } = await box.project.state.read();
    const namesIn = (text) =>
      text?.startsWith("{")
        ? JSON.parse(text)
            .resources.map(({ name }) => name)
            .sort()
        : [];
    expect([stored().map(namesIn), diagnostics, state.instances.size], where).toEqual([
      expect.arrayContaining([names]),
      [],
      names.length,
    ]);
  }
  return met;
}

describe.each(Object.keys(BACKENDS))("with the backend %s", (type) => {
  const faults = Object.keys(FAULTS).filter((fault) => type !== "local" || !fault.includes("stale"));
  const all = Object.keys(COMMANDS).flatMap((command) => faults.map((fault) => [command, fault]));
  // The store is the same as with `http`, and each of these runs takes several times as long.
  const pairs = type === "s3" && !process.env.FUZZ_RUNS ? [["state rm", faults[0]]] : all;

  test.each(pairs)("%s keeps the three rules when %s", (command, fault) =>
    fc.assert(
      fc.asyncProperty(story, async (given) => {
        const met = await checkAtEachCall(type, command, fault, given);
        if (!fault.includes("stale"))
          expect(met).toEqual(expect.arrayContaining(["fdatasyncSync", ...(type === "local" ? [] : ["lock"])]));
      }),
      // A different story for each test, unless a longer search is asked for.
      {
        numRuns: Math.ceil(Number(process.env.FUZZ_RUNS ?? 1) / 1000),
        seed: Number(process.env.FUZZ_SEED ?? 1) + command.length + fault.length + type.length,
        endOnFailure: true,
      },
    ),
  );
});
