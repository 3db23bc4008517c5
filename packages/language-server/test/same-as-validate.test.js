// Replays the recorded cases. At each step, the server must say what `validate` says.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { editorPositionAt } from "@terrace/diagnostics";
import { expect, test } from "vitest";
import { needsOf, unmet } from "../../../conformance/lib/needs.js";
import { parse } from "../../../conformance/lib/scenarios.js";
import { connect, eventually, folder } from "./client.js";

const CASES = join(import.meta.dirname, "../../../conformance/scenarios", "validate");

const lineOf = (severity, message, name, range) =>
  `${severity} ${name} ${[range.start, range.end].map(({ line, character }) => `${line}:${character}`)} ${message}`;

function ofValidate({ severity, summary, detail, range }, opened) {
  const [start, end] = [range?.start, range?.end].map((at) => editorPositionAt(range?.file ?? { text: "" }, at ?? 0));
  return lineOf(severity, detail ? `${summary}: ${detail}` : summary, range?.file.name ?? opened, { start, end });
}

const ofServer = ({ published }, directory) =>
  [...published.values()].flatMap(({ uri, diagnostics }) =>
    diagnostics.map(({ severity, message, range }) =>
      lineOf(severity === 1 ? "error" : "warning", message, relative(directory, fileURLToPath(uri)), range),
    ),
  );

async function compare(place) {
  const { directory } = place;
  const opened = readdirSync(directory).find((name) => /\.(tf|tofu)(\.json)?$/.test(name));
  if (!opened) return;
  const project = await place.project();
  await project.init({ backend: false }).catch(() => {});
  const { diagnostics } = await project.validate();
  const expected = [...new Set(diagnostics.map((one) => ofValidate(one, opened)))].sort();
  const client = await connect(place);
  await client.type(opened, readFileSync(join(directory, opened), "utf8"));
  await eventually(() => expect(ofServer(client, directory).sort()).toEqual(expected));
}

for (const name of readdirSync(CASES).filter((name) => name.endsWith(".case"))) {
  const file = join(CASES, name);
  test.skipIf(unmet(needsOf(file)).length > 0 && process.env.CI !== "true")(name, async () => {
    expect.hasAssertions();
    const place = folder();
    let hasChanged = false;
    for (const { path, lines, command } of parse(file).items) {
      if (path) place.write({ [path]: `${lines.join("\n")}\n` });
      else if (command.startsWith("sh sed -i")) execSync(command.slice(3), { cwd: place.directory });
      else if (hasChanged) await compare(place);
      hasChanged = Boolean(path) || command.startsWith("sh sed -i");
    }
  });
}
