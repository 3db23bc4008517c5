import { type ModuleTree, modulesOf, type Repetition } from "@terrace/config";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { topologicalOrder } from "@terrace/graph";
import type { Expression, ReferenceExpression } from "@terrace/parser";
import { groupBy } from "../grouping.ts";
import { bind } from "./bindings.ts";
import {
  adviceInside,
  collectionOf,
  type Names,
  type Parts,
  partsOf,
  partsOfBlock,
  partsOfModule,
} from "./deprecated-parts.ts";
import { inModule, type Node } from "./nodes.ts";
import type { Program } from "./program.ts";
import type { Written } from "./uses.ts";

const isMuted = (tree: ModuleTree | undefined): boolean =>
  tree !== undefined && (tree.call?.ignoreNestedDeprecations === true || isMuted(tree.parent));

const repeated = (one: Parts | undefined, repetition: Repetition | undefined): Parts | undefined =>
  repetition && repetition.kind !== "enabled" && one?.advice === undefined ? collectionOf(one) : one;

/** The modules and resources that have deprecated parts, by address. */
function sourcesIn({ tree: root, resources }: Program): Map<string, Parts> {
  const sources = new Map<string, Parts>();
  for (const { module, parent, call } of modulesOf(root)) {
    const parts = partsOfModule(module);
    if (parts && parent && call)
      sources.set(inModule(parent, `module.${call.name}`), repeated(parts, call.repetition) ?? parts);
  }
  for (const [address, { block, schema }] of resources) {
    const parts = schema && repeated(partsOfBlock(block.type, schema.block), block.repetition);
    if (parts) sources.set(address, parts);
  }
  return sources;
}

/** The block or module call whose `each.value` a node's expressions see. */
const repeaterOf = (node: Node) =>
  node.kind === "variable" || node.kind === "expand"
    ? node.tree.call
    : node.kind === "resource"
      ? node.block
      : undefined;

/**
 * A warning wherever a deprecated output or attribute is read, and wherever a value that holds one becomes an argument or an
 * output. Locals and variables only hand such a value on. The program must have no cycle.
 */
export function deprecationWarnings(program: Program): Diagnostic[] {
  const named = sourcesIn(program);
  if (named.size === 0) return [];
  const warnings: Diagnostic[] = [];
  const eachValues = new Map<unknown, Parts | undefined>();

  function trace({ node, tree, expression, isCollection }: Written): void {
    const repeater = repeaterOf(node);
    const resolve = (reference: ReferenceExpression) => {
      const binding = bind(reference);
      if ("severity" in binding) return { parts: undefined, used: 0 };
      const parts = binding.key === "each.value" ? eachValues.get(repeater) : named.get(inModule(tree, binding.key));
      return { parts, used: binding.reference.used };
    };
    const isSilent = (node.kind === "output" && node.output.deprecated !== undefined) || isMuted(tree);
    const warn = (advice: string, place: Expression) =>
      isSilent || warnings.push(warning("Deprecated value used", advice, place));
    const parts = partsOf(expression, { resolve, warn } satisfies Names);
    if (expression === repeater?.repetition?.expression) eachValues.set(repeater, parts?.element);
    else if (!parts || isCollection || node.kind === "import") return;
    else if (node.kind === "local" || node.kind === "variable") named.set(inModule(node.tree, node.key), parts);
    else warn(adviceInside(parts) ?? "", expression);
  }

  const byNode = groupBy(program.expressions, ({ node }) => node);
  for (const node of topologicalOrder(program.graph)) byNode.get(node)?.forEach(trace);
  return warnings;
}
