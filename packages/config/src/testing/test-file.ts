import { type Diagnostic, didYouMean, error, type Range, type SourceFile } from "@terrace/diagnostics";
import { type Block, type BodyShape, parseFile, readBody } from "@terrace/parser";
import { compareStrings } from "@terrace/values";
import { onlyBlock } from "../blocks/declaration.ts";
import { providerKey } from "../blocks/meta-arguments.ts";
import { readProvider } from "../blocks/provider.ts";
import { constantBool } from "../blocks/static-values.ts";
import { readVariable } from "../blocks/variable.ts";
import type { FileOptions } from "../files.ts";
import { collect, duplicate, notSupported } from "../report.ts";
import { type ReadMockFiles, readMockProvider } from "./mocks.ts";
import type { RunBlock, TestFile, TestProvider } from "./model.ts";
import { OVERRIDE_BLOCKS, readOverrides } from "./overrides.ts";
import { readRun, readVariables } from "./run-block.ts";

const EXTENSION = /\.(tf|tofu)(test\.(?:hcl|json))$/;
export const SHAPE: BodyShape = {
  blocks: {
    test: [],
    run: ["name"],
    variable: ["name"],
    variables: [],
    provider: ["name"],
    mock_provider: ["name"],
    ...OVERRIDE_BLOCKS,
  },
};

export const SETTINGS: BodyShape = { attributes: ["parallel"] };

export const isTestFile = (name: string): boolean => EXTENSION.test(name) && !name.startsWith(".");

/** The test files among one folder's names, in order. Of `x.tftest.hcl` and `x.tofutest.hcl`, one is chosen as for `x.tf`. */
export function selectTestFiles(names: readonly string[], { preferTofuFiles }: FileOptions): string[] {
  const all = new Set(names.filter(isTestFile));
  const preferredOf = (name: string): string => name.replace(EXTENSION, preferTofuFiles ? ".tofu$2" : ".tf$2");
  return [...all].filter((name) => preferredOf(name) === name || !all.has(preferredOf(name))).sort(compareStrings);
}

function readRealProvider(block: Block, problems: Diagnostic[]): TestProvider {
  const settings = { requiredProviders: new Map(), providerMeta: new Map() };
  const { name, alias, range, body, forEach, version } = readProvider({ block, overrides: [] }, settings, problems);
  if (forEach) problems.push(notSupported("for_each in a test file's provider block", forEach));
  if (version) problems.push(notSupported("version in a test file's provider block", version.range));
  return { name, alias, range, body };
}

function byName<Item extends { readonly range: Range }>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  summary: string,
  problems: Diagnostic[],
): Map<string, Item> {
  const named = new Map<string, Item>();
  for (const item of items) {
    const first = named.get(nameOf(item));
    if (first) problems.push(duplicate(summary, `"${nameOf(item)}"`, first.range, item.range));
    else named.set(nameOf(item), item);
  }
  return named;
}

function undefinedProviders(run: RunBlock, providers: TestFile["providers"]): Diagnostic[] {
  return run.providers.flatMap(({ inParent }) => {
    const name = providerKey(inParent);
    if (inParent.key) return notSupported("a provider's instance key in a run", inParent.range);
    const detail = `This file has no provider ${name}.${didYouMean(name, providers.keys())}`;
    return providers.has(name) ? [] : error("Missing provider definition for test", detail, inParent.range);
  });
}

/** Reads a test file, and the mock files that it names. It never throws. After a syntax error the file is empty. */
export function readTestFile(
  source: SourceFile,
  readMockFiles: ReadMockFiles,
): { file: TestFile; diagnostics: Diagnostic[] } {
  const problems: Diagnostic[] = [];
  const { body } = collect(parseFile(source), problems);
  const blocks = problems.length > 0 ? [] : collect(readBody(body, SHAPE), problems).blocks;
  const ofType = (...types: string[]): Block[] => blocks.filter(({ type }) => types.includes(type));
  const settings = onlyBlock(blocks, "test", problems);
  const flags = settings && collect(readBody(settings.body, SETTINGS), problems).attributes;
  const parallel = constantBool(flags?.get("parallel"), problems) ?? false;
  const allProviders = ofType("provider", "mock_provider").map((block) =>
    block.type === "provider" ? readRealProvider(block, problems) : readMockProvider(block, readMockFiles, problems),
  );
  const providers = byName(allProviders, providerKey, "Duplicate provider block", problems);
  const declared = ofType("variable").map((block) => readVariable({ block, overrides: [] }, problems));
  const runs = ofType("run").map((block) => readRun(block, parallel, problems));
  byName(runs, ({ name }) => name, 'Duplicate "run" block names', problems);
  const file: TestFile = {
    source,
    declarations: byName(declared, ({ name }) => name, "Duplicate variable declaration", problems),
    variables: readVariables(blocks, problems),
    providers,
    overrides: readOverrides(blocks, false, problems),
    runs: runs.map((run) => ({ ...run, faults: [...run.faults, ...undefinedProviders(run, providers)] })),
  };
  return { file, diagnostics: problems.sort((a, b) => (a.range?.start ?? 0) - (b.range?.start ?? 0)) };
}
