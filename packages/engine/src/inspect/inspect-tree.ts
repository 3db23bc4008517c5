import { compareResourceInstances } from "@terrace/addrs";
import { type InputValue, type ModuleTree, modulesOf } from "@terrace/config";
import { hasErrors, type Range } from "@terrace/diagnostics";
import { evaluateBodyWithoutSchema } from "@terrace/evaluator";
import type { Host } from "@terrace/functions";
import { inProcessPool } from "@terrace/providers";
import { EPHEMERAL, mark, Value } from "@terrace/values";
import { evaluating } from "../evaluate/evaluating.ts";
import { deprecationWarnings } from "../program/deprecations.ts";
import { Program } from "../program/program.ts";
import type { Site } from "../resources/sites.ts";
import { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { weighed } from "./doubt.ts";
import {
  type InspectedResource,
  type InspectedValue,
  type Inspection,
  located,
  nothingInspected,
} from "./inspection.ts";
import { masked } from "./masks.ts";
import { resourceValue } from "./resource-value.ts";

/** A loaded configuration. A required variable that is not among the inputs is unknown. */
export interface InspectTreeRequest {
  readonly tree: ModuleTree;
  readonly inputs: ReadonlyMap<string, InputValue>;
  readonly workspace: string;
  readonly host?: Host | undefined;
}

/** As `inspect`, for a tree that the caller has loaded. */
export async function inspectTree({ tree, inputs, workspace, host }: InspectTreeRequest): Promise<Inspection> {
  const program = new Program(tree, undefined);
  if (hasErrors(program.diagnostics)) return nothingInspected(program.diagnostics);
  const found: [Site, Value][] = [];
  const valueOfSite = (site: Site): Value => {
    const { value, blockLists, diagnostics } = evaluateBodyWithoutSchema(site.node.block.body, site.scope);
    run.report.add(diagnostics.map((diagnostic) => weighed(diagnostic, site)));
    found.push([site, value]);
    return mark(resourceValue(value, blockLists), site.address.mode === "ephemeral" ? EPHEMERAL : 0);
  };
  const mode = evaluating(inputs, { host, impure: false }, { valueOfSite });
  const run: Run = new Run({ tree, workspace, host, providers: inProcessPool(new Map()) }, program, mode);
  run.report.add([...program.diagnostics, ...deprecationWarnings(program)]);
  await walkProgram(run);

  found.sort(([a], [b]) => compareResourceInstances(a.address, b.address));
  return {
    resources: found.map(([site, value]) => describeResource(site, value)),
    locals: namedValues(run, "local", ({ module }) => module.locals),
    outputs: namedValues(run, "output", ({ module }) => module.outputs),
    diagnostics: run.report.diagnostics,
  };
}

function describeResource(
  { name: address, address: instance, node, scope, placeholder }: Site,
  written: Value,
): InspectedResource {
  const { value, unknown, sensitive } = masked(written);
  const asObject = <T>(part: unknown) => (typeof part === "object" ? part : {}) as Record<string, T>;
  return {
    address,
    module: scope.frame.prefix.slice(0, -1),
    mode: instance.mode,
    type: instance.type,
    name: instance.name,
    index: instance.key,
    provider: node.block.providerAddress,
    range: located(node.block.range),
    instances_unknown: placeholder,
    values: asObject(value),
    unknown: asObject(unknown),
    sensitive: asObject(sensitive),
  };
}

function namedValues(
  run: Run,
  kind: "local" | "output",
  declaredIn: (tree: ModuleTree) => ReadonlyMap<string, { readonly range: Range }>,
): InspectedValue[] {
  return modulesOf(run.program.tree).flatMap((tree) =>
    run.framesOf(tree).flatMap(({ prefix, placeholder, values }) =>
      Array.from(declaredIn(tree), ([name, { range }]) => ({
        address: `${prefix}${kind}.${name}`,
        module: prefix.slice(0, -1),
        name,
        range: located(range),
        instances_unknown: placeholder,
        ...masked(values.get(`${kind}.${name}`) ?? Value.unknown()),
      })),
    ),
  );
}
