import { type Diagnostic, error, type Range, type SourceFile } from "@terrace/diagnostics";
import { type Block, type BodyShape, isIdentifier, parseFile, readBody } from "@terrace/parser";
import { invalidName } from "../blocks/declaration.ts";
import { checkLocalName } from "../blocks/meta-arguments.ts";
import { constantString } from "../blocks/static-values.ts";
import { collect, duplicate } from "../report.ts";
import type { GivenValues, MockData, Override, TestProvider } from "./model.ts";
import { readDuringPlan, readOverrides } from "./overrides.ts";

/** Gives the mock files of a folder that is named from the root module, or undefined if there is no such folder. */
export type ReadMockFiles = (directory: string) => readonly SourceFile[] | undefined;

export const BLOCKS = { mock_resource: ["type"], mock_data: ["type"], override_resource: [], override_data: [] };
export const PROVIDER: BodyShape = { attributes: ["alias", "source", "override_during"], blocks: BLOCKS };
export const DEFAULTS: BodyShape = { attributes: ["defaults", "override_during"] };

export const isMockFile = (name: string): boolean => /^[^.].*\.(tf|tofu)mock\.(hcl|json)$/.test(name);

function readMockData(blocks: readonly Block[], inherited: boolean, problems: Diagnostic[]): MockData {
  const defaults = new Map<string, GivenValues>();
  for (const { type, labels, body, header: range } of blocks) {
    if (!type.startsWith("mock_")) continue;
    const { attributes } = collect(readBody(body, DEFAULTS), problems);
    const key = `${type === "mock_data" ? "data" : "managed"}.${labels[0]}`;
    const first = defaults.get(key);
    if (first) problems.push(duplicate(`Duplicate ${type} block`, `A mock of ${labels[0]}`, first.range, range));
    const duringPlan = readDuringPlan(attributes, inherited, problems);
    defaults.set(key, { values: attributes.get("defaults")?.expression, duringPlan, range });
  }
  return { defaults, overrides: readOverrides(blocks, inherited, problems) };
}

function blocksOfMockFile(file: SourceFile, problems: Diagnostic[]): readonly Block[] {
  const { body, diagnostics } = collect(parseFile(file), problems);
  return diagnostics.length > 0 ? [] : collect(readBody(body, { blocks: BLOCKS }), problems).blocks;
}

const emptyBody = (range: Range): TestProvider["body"] => ({ kind: "native", ...range, attributes: [], blocks: [] });

/** Reads a `mock_provider` block, with the files of its `source`. A block of its own replaces theirs whole. */
export function readMockProvider(block: Block, readMockFiles: ReadMockFiles, problems: Diagnostic[]): TestProvider {
  const { attributes, blocks } = collect(readBody(block.body, PROVIDER), problems);
  const [name = "", range] = [block.labels[0], block.header];
  checkLocalName(name, range, problems);
  const alias = constantString(attributes.get("alias"), problems);
  if (alias !== undefined && !isIdentifier(alias))
    problems.push(invalidName("Invalid provider configuration alias", attributes.get("alias")?.expression));
  const duringPlan = readDuringPlan(attributes, false, problems);
  const source = constantString(attributes.get("source"), problems);
  const files = source === undefined ? [] : readMockFiles(source);
  if (!files) {
    const detail = `There is no folder ${source}. A mock's source starts at the root module.`;
    problems.push(error("Failed to read mock data directory", detail, attributes.get("source")?.expression));
  }
  const inFiles = (files ?? []).flatMap((file) => blocksOfMockFile(file, problems));
  const [shared, own] = [readMockData(inFiles, duringPlan, problems), readMockData(blocks, duringPlan, problems)];
  const mock = {
    defaults: new Map([...shared.defaults, ...own.defaults]),
    overrides: new Map<string, Override>([...shared.overrides, ...own.overrides]),
  };
  return { name, alias, range, body: emptyBody(range), mock };
}
