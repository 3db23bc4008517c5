import { type Diagnostic, error } from "@terrace/diagnostics";
import { type BodyShape, type Expression, readAttributes, splitBody } from "@terrace/parser";
import type { ModuleCall, PassedProvider } from "../model.ts";
import { collect, duplicate } from "../report.ts";
import { type Declaration, mergedBody, nameFrom, refuseReserved, withEscaped } from "./declaration.ts";
import { readLifecycle } from "./lifecycle.ts";
import { providerKey, readDependsOn, readProviderRef, readRepetition } from "./meta-arguments.ts";
import { constantBool } from "./static-values.ts";

export const SHAPE = {
  required: ["source"],
  attributes: ["version", "count", "for_each", "depends_on", "providers", "ignore_nested_deprecations"],
  blocks: { lifecycle: [], locals: [], provider: ["name"], _: [] },
} satisfies BodyShape;
export const LIFECYCLE: BodyShape = { attributes: ["enabled"] };

/** The names that mean something in a module block, and so cannot be those of variables. */
export const MODULE_CALL_NAMES: readonly string[] = [
  ...SHAPE.required,
  ...SHAPE.attributes,
  ...Object.keys(SHAPE.blocks),
];

export function readModuleCall(declaration: Declaration, problems: Diagnostic[]): ModuleCall {
  const { block } = declaration;
  const { attributes, blocks, rest } = collect(splitBody(mergedBody(declaration, problems), SHAPE), problems);
  refuseReserved(blocks, ["locals", "provider"], "module", problems);
  const providers = attributes.get("providers")?.expression;
  return {
    name: nameFrom(block, 0, "Invalid module instance name", problems),
    range: block.header,
    source: attributes.get("source")?.expression ?? { kind: "invalid", ...block.header },
    version: attributes.get("version")?.expression,
    arguments: collect(readAttributes(withEscaped(rest, blocks, problems)), problems).attributes,
    repetition: readRepetition(
      attributes,
      readLifecycle(declaration, LIFECYCLE, problems).attributes.get("enabled"),
      problems,
    ),
    dependsOn: readDependsOn(attributes, problems),
    providers: providers && readPassedProviders(providers, problems),
    ignoreNestedDeprecations: constantBool(attributes.get("ignore_nested_deprecations"), problems) ?? false,
  };
}

export function readPassedProviders(node: Expression, problems: Diagnostic[]): PassedProvider[] {
  if (node.kind !== "object") {
    problems.push(
      error("Invalid expression", '"providers" must be written out in braces, as in { aws = aws.east }.', node),
    );
    return [];
  }
  const passed = new Map<string, PassedProvider>();
  for (const { key, value } of node.items) {
    const [inChild, inParent] = [readProviderRef(key, false, problems), readProviderRef(value, true, problems)];
    if (!inChild || !inParent) continue;
    const name = providerKey(inChild);
    const first = passed.get(name);
    if (first)
      problems.push(duplicate("Duplicate provider address", `What to pass as ${name}`, first.inChild.range, key));
    else passed.set(name, { inChild, inParent });
  }
  return [...passed.values()];
}
