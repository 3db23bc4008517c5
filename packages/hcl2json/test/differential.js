// Compares this package with @cdktf/hcl2json, which it installs outside the checkout. Needs a build.
//   node packages/hcl2json/test/differential.js [--runs N] [--seed N] [FOLDER...]
// The inputs are every .tf file and folder under the given ones, each of their expressions, those of
// conformance/expressions, and generated text. Two rejections agree, whatever their words.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { parse, print } from "@terrace/parser";
import fc from "fast-check";
import { loadPeer } from "../../../bench/hcl2json-peer.js";
import { recordedExpressions } from "../../../scripts/test/recorded.js";
import * as ours from "../dist/index.js";
import { expression, file, looseText } from "./generate.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});
const peer = loadPeer();
const tallies = new Map();

async function outcome(library, name, given) {
  try {
    const result = await library[name](...given);
    return { result, order: JSON.stringify(result) };
  } catch {
    return { order: "rejects" };
  }
}

async function compare(source, name, ...given) {
  const tally = tallies.get(`${name}, ${source}`) ?? { count: 0, rejected: 0, differences: [] };
  tallies.set(`${name}, ${source}`, tally);
  const [own, other] = [await outcome(ours, name, given), await outcome(peer, name, given)];
  tally.count++;
  if (!("result" in other)) tally.rejected++;
  if (!isDeepStrictEqual(own, other))
    tally.differences.push({ input: given.at(-1), own: own.order, other: other.order });
}

async function compareExpression(source, text) {
  await compare(source, "parse", "a.tf", `x = ${text}\n`);
  await compare(source, "getExpressionAst", "a.tf", `${text}\n`);
  await compare(source, "getReferencesInExpression", "a.tf", `\${${text}}`);
}

const expressionsIn = ({ attributes, blocks }) => [
  ...attributes.map(({ expression }) => print(expression)),
  ...blocks.flatMap(({ body }) => expressionsIn(body)),
];

const paths = positionals.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith(".tf") ? join(folder, name) : [])),
);
const texts = paths.map((path) => readFileSync(path, "utf8"));
for (const text of texts) await compare("files", "parse", "a.tf", text);
for (const folder of new Set(paths.map(dirname))) await compare("folders", "convertFiles", folder);
for (const text of new Set(texts.flatMap((one) => expressionsIn(parse(one, "a.tf").body))))
  await compareExpression("their expressions", text);
for (const text of recordedExpressions()) await compareExpression("recorded", text);
const sample = (arbitrary) => fc.sample(arbitrary, { numRuns: Number(values.runs), seed: Number(values.seed) });
for (const text of sample(expression)) await compareExpression("generated", text);
for (const text of sample(file)) await compare("generated files", "parse", "a.tf", text);
for (const text of sample(looseText)) {
  await compare("loose text", "wrapTerraformExpression", text);
  await compare("loose text", "getReferencesInExpression", "a.tf", text);
  await compare("loose text", "parse", "a.tf", `x = <<-E\n${text}\nE\n`);
}

for (const [title, { count, rejected, differences }] of tallies) {
  console.log(`${title}: ${count - differences.length} of ${count} agree (the peer rejects ${rejected})`);
  for (const { input, own, other } of differences.sort((a, b) => a.input.length - b.input.length).slice(0, 4)) {
    const from = Math.max(0, own.split("").findIndex((unit, at) => unit !== other[at]) - 70);
    const [left, right] = [own, other].map((text) => text.slice(from, from + 140));
    console.log(`  ${JSON.stringify(input).slice(0, 200)}\n    Terrace ${left}\n    peer    ${right}`);
    process.exitCode = 1;
  }
}
