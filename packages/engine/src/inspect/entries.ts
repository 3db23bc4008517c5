// The lists of an inspection.
import { formatModulePath } from "@terrace/addrs";
import { type Module, type ModuleTree, modulesOf } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { layoutOf } from "@terrace/evaluator/internal";
import type { Body, Expression } from "@terrace/parser";
import { Value } from "@terrace/values";
import type { Site } from "../resources/sites.ts";
import { Frame } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { keyIn, Viewpoint } from "../trace/viewpoint.ts";
import {
  type ArgumentRanges,
  type Inspected,
  type InspectedModule,
  type InspectedResource,
  type InspectedValue,
  located,
} from "./inspection.ts";
import { masked } from "./masks.ts";

const blocksByHeader = new WeakMap<Module, ReadonlyMap<Range, Range>>();

function placesOf(module: Module, header: Range, block?: Range): Pick<Inspected, "range" | "block_range"> {
  const blocks = blocksByHeader.get(module) ?? new Map(module.blocks?.map((one) => [one.header, one]));
  blocksByHeader.set(module, blocks);
  return { range: located(header), block_range: located(blocks.get(header) ?? block ?? header) };
}

function argumentRanges(body: Body, view: Viewpoint): ArgumentRanges {
  const { attributes, groups } = layoutOf(body, undefined);
  const ranges = Array.from(attributes, ([name, attribute]): [string, ArgumentRanges[string]] => [
    name,
    located(attribute),
  ]);
  for (const [type, group] of groups) {
    const open = group.sources.find(({ generator }) => generator && !view.canList(generator.forEach));
    ranges.push([
      type,
      open ? located(open.block) : view.blocksOf(group).map((one) => argumentRanges(one.source.body, one.view)),
    ]);
  }
  return Object.fromEntries(ranges);
}

export function describeResource(
  { name: address, address: instance, node, scope, placeholder }: Site,
  written: Value,
): InspectedResource {
  const { value, unknown, sensitive } = masked(written);
  const asObject = <T>(part: unknown) => (typeof part === "object" ? part : {}) as Record<string, T>;
  const { range, body, providerAddress } = node.block;
  return {
    address,
    module: scope.frame.prefix.slice(0, -1),
    mode: instance.mode,
    type: instance.type,
    name: instance.name,
    index: instance.key,
    provider: providerAddress,
    // A data source inside a check block is no top-level block.
    ...placesOf(node.tree.module, range, { ...range, end: body.end }),
    instances_unknown: placeholder,
    values: asObject(value),
    unknown: asObject(unknown),
    sensitive: asObject(sensitive),
    ranges: argumentRanges(body, new Viewpoint(scope)),
  };
}

const DECLARED = { var: "variables", local: "locals", output: "outputs" } as const;

export function namedValues(run: Run, kind: keyof typeof DECLARED): InspectedValue[] {
  return modulesOf(run.program.tree).flatMap((tree) => {
    const declared: ReadonlyMap<string, { readonly range: Range }> = tree.module[DECLARED[kind]];
    return run.framesOf(tree).flatMap(({ prefix, placeholder, values }) =>
      Array.from(declared, ([name, { range }]) => ({
        address: `${prefix}${kind}.${name}`,
        module: prefix.slice(0, -1),
        name,
        ...placesOf(tree.module, range),
        instances_unknown: placeholder,
        ...masked(values.get(`${kind}.${name}`) ?? Value.unknown()),
      })),
    );
  });
}

function callsIn(run: Run, tree: ModuleTree): InspectedModule[] {
  const view = new Viewpoint(new InstanceScope(run, run.framesOf(tree)[0] ?? new Frame(tree)));
  const textOf = (expression: Expression | undefined): string | null =>
    keyIn(expression && view.valueOf(expression))?.toString() ?? null;
  return Array.from(tree.module.calls.values(), ({ name, source, version, range }) => {
    const child = tree.children.get(name);
    return {
      address: formatModulePath([...tree.path, name]),
      source: child?.sourceText ?? textOf(source),
      version: child?.versionConstraint ?? textOf(version),
      installed: child !== undefined && child.module.files.length > 0,
      ...placesOf(tree.module, range),
    };
  });
}

export const moduleCalls = (run: Run): InspectedModule[] =>
  modulesOf(run.program.tree).flatMap((tree) => callsIn(run, tree));
