import { formatModuleSource, formatTarget, parseConstraints, parseModuleSource } from "@terrace/addrs";
import { type Diagnostic, error, span, textOf } from "@terrace/diagnostics";
import {
  type Attribute,
  type Block,
  type BodyShape,
  type Expression,
  readAttributes,
  readBody,
  staticKey,
} from "@terrace/parser";
import { readConditions } from "../blocks/conditions.ts";
import { nameFrom, onlyBlock } from "../blocks/declaration.ts";
import { readPassedProviders } from "../blocks/module-call.ts";
import { constantBool, constantString, staticList, staticReference } from "../blocks/static-values.ts";
import { attempt, collect, notSupported } from "../report.ts";
import type { ExpectedFailure, HelperCall, RunBlock } from "./model.ts";
import { OVERRIDE_BLOCKS, readChoice, readOverrides, readTarget } from "./overrides.ts";

export const SHAPE: BodyShape = {
  attributes: ["command", "providers", "expect_failures", "state_key", "parallel", "skip_cleanup"],
  blocks: { plan_options: [], assert: [], variables: [], module: [], backend: ["type"], ...OVERRIDE_BLOCKS },
};
export const OPTIONS: BodyShape = { attributes: ["mode", "refresh", "replace", "target"] };
export const HELPER: BodyShape = { required: ["source"], attributes: ["version"] };
const NOT_CHECKABLE = ["local", "module", "run", "path", "terraform", "each", "count", "self"];

/** The arguments of the one `variables` block among these. */
export function readVariables(blocks: readonly Block[], problems: Diagnostic[]): Map<string, Attribute> {
  const block = onlyBlock(blocks, "variables", problems);
  return block ? collect(readAttributes(block.body), problems).attributes : new Map();
}

function readOptions(block: Block | undefined, problems: Diagnostic[]): RunBlock["options"] {
  if (!block) return { mode: "normal", refresh: true, targets: [], replace: [] };
  const { attributes } = collect(readBody(block.body, OPTIONS), problems);
  const mode = readChoice(attributes.get("mode"), ["normal", "refresh-only"], 'Invalid "mode" keyword', problems);
  const refresh = constantBool(attributes.get("refresh"), problems) ?? true;
  if (mode === "refresh-only" && !refresh) {
    const detail = "A run that is only to refresh cannot skip the refresh.";
    problems.push(error("Incompatible plan options", detail, attributes.get("refresh")));
  }
  const replace = staticList(attributes.get("replace"), problems).flatMap((item) => {
    const target = readTarget(item, problems);
    if (target?.kind === "resource" && target.mode === "managed") return target;
    if (target) problems.push(error("Invalid replace address", "Only a managed resource can be replaced.", item));
    return [];
  });
  const targets = staticList(attributes.get("target"), problems).flatMap((item) => readTarget(item, problems) ?? []);
  return { mode: mode ?? "normal", refresh, targets, replace };
}

function readHelperCall({ body }: Block, problems: Diagnostic[]): HelperCall | undefined {
  const { attributes } = collect(readBody(body, HELPER), problems);
  const [written, version] = [attributes.get("source"), attributes.get("version")];
  const [text, versionText] = [constantString(written, problems), constantString(version, problems)];
  if (!written || text === undefined) return undefined;
  const range = span(written.expression);
  const source = attempt(() => parseModuleSource(text), range, problems);
  if (source?.kind === "remote") {
    problems.push(error("Invalid module source address", "A run's module must be local or from a registry.", range));
    return undefined;
  }
  if (version && source?.kind === "local")
    problems.push(error("Invalid module version", "Only a module from a registry can have a version.", version));
  const constraints =
    version && versionText !== undefined
      ? attempt(() => parseConstraints(versionText, "core"), version.expression, problems)
      : undefined;
  return source && { source, constraints, range };
}

function readExpectedFailure(item: Expression, faults: Diagnostic[], problems: Diagnostic[]): ExpectedFailure[] {
  const reference = staticReference(item, problems);
  if (!reference) return [];
  const { name, steps } = reference;
  const isNamed = ["var", "output", "check"].includes(name);
  if (isNamed && steps[0]) return [{ address: `${name}.${staticKey(steps[0])}`, range: span(item) }];
  const target = isNamed || NOT_CHECKABLE.includes(name) ? undefined : readTarget(item, faults);
  if (target) return [{ address: formatTarget(target), range: span(item) }];
  const detail = `${textOf(item)} has no conditions. Name a variable, an output, a check, a resource or a data source of the root module.`;
  faults.push(error("Invalid `expect_failures` reference", detail, item));
  return [];
}

export function readRun(block: Block, parallelByDefault: boolean, problems: Diagnostic[]): RunBlock {
  const { attributes, blocks } = collect(readBody(block.body, SHAPE), problems);
  const [skipCleanup, backend] = [attributes.get("skip_cleanup"), blocks.find(({ type }) => type === "backend")];
  if (skipCleanup) problems.push(notSupported("the experimental skip_cleanup", skipCleanup.nameRange));
  if (backend) problems.push(notSupported("the experimental backend block of a run", backend.header));
  const [call, providers] = [onlyBlock(blocks, "module", problems), attributes.get("providers")];
  const module = call && readHelperCall(call, problems);
  const faults: Diagnostic[] = [];
  return {
    name: nameFrom(block, 0, "Invalid run block name", problems),
    range: block.header,
    command: readChoice(attributes.get("command"), ["plan", "apply"], 'Invalid "command" keyword', problems) ?? "apply",
    options: readOptions(onlyBlock(blocks, "plan_options", problems), problems),
    variables: readVariables(blocks, problems),
    module,
    providers: providers ? readPassedProviders(providers.expression, problems) : [],
    asserts: readConditions(blocks, "assert", problems),
    expectedFailures: staticList(attributes.get("expect_failures"), problems).flatMap((item) =>
      readExpectedFailure(item, faults, problems),
    ),
    overrides: readOverrides(blocks, false, problems),
    stateKey:
      constantString(attributes.get("state_key"), problems) ?? (module ? formatModuleSource(module.source) : ""),
    parallel: constantBool(attributes.get("parallel"), problems) ?? parallelByDefault,
    faults,
  };
}
