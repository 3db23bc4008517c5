import { formatResource, type Reference } from "@terrace/addrs";
import { type Diagnostic, span } from "@terrace/diagnostics";
import { type ReferenceExpression, type Step, staticKey } from "@terrace/parser";
import { type BlockSchema, checkTraversal, type TraversalStep } from "@terrace/schema";
import type { ModuleTree, Repetition, ResourceBlock } from "../model.ts";
import * as problems from "./problems.ts";

/** Where a reference stands, which decides what it may name. */
export interface ReferenceSite {
  readonly tree: ModuleTree;
  /** Gives `count` or `each` their meaning. */
  readonly repetition?: Repetition["kind"] | undefined;
  readonly hasSelf?: boolean | undefined;
  /** The enclosing check block, whose data source is in reach. */
  readonly check?: string | undefined;
  readonly inDependsOn?: boolean | undefined;
  readonly inProvisioner?: boolean | undefined;
}

/** A resource's schema, or nothing where attributes are not to be checked. */
export type SchemaLookup = (block: ResourceBlock) => BlockSchema | undefined;

const MEMBERS = {
  count: ["index"],
  each: ["key", "value"],
  path: ["module", "root", "cwd"],
  terraform: ["workspace", "applying"],
};

/** The steps up to the first splat or computed key. Past that, only evaluation can tell. */
function staticSteps(steps: readonly Step[]): TraversalStep[] {
  const known: TraversalStep[] = [];
  for (const step of steps) {
    const key = staticKey(step);
    if (key === undefined || step.kind === "splat") break;
    known.push({ kind: step.kind, key, range: step });
  }
  return known;
}

function checkResourceSteps(
  node: ReferenceExpression,
  reference: Reference,
  block: ResourceBlock,
  site: ReferenceSite,
  schema: BlockSchema | undefined,
): Diagnostic[] {
  const steps = staticSteps(node.steps.slice(reference.used));
  const [first] = steps;
  if (!first) return [];
  const repeated = block.repetition !== undefined && block.repetition.kind !== "enabled";
  const keyed = first.kind === "index";
  const attributes = keyed ? steps.slice(1) : steps;
  const [attribute] = attributes;
  if (keyed && !repeated) return [problems.unexpectedInstanceKey(block, span(node, first.range))];
  if (attribute && site.inDependsOn) return [problems.dependsOnAttribute(span(attribute.range, node))];
  if (attribute?.key === "count" && !schema?.attributes.has("count")) return [problems.countAttribute(block, node)];
  if (!keyed && repeated) return [problems.missingInstanceKey(block, reference.range)];
  return schema ? checkTraversal(schema, attributes) : [];
}

/**
 * Finds what is wrong with a reference without evaluating anything, so `try` and unchosen branches cannot hide it.
 * `reference` is what `parseReference` makes of `node`. A module's outputs, and steps after a splat or a computed key,
 * are left to evaluation.
 */
export function checkReference(
  node: ReferenceExpression,
  reference: Reference,
  site: ReferenceSite,
  schemaOf: SchemaLookup,
): Diagnostic[] {
  const { tree } = site;
  const { range } = reference;
  switch (reference.kind) {
    case "variable":
    case "local":
    case "module": {
      const { kind, name } = reference;
      const { variables, locals, calls } = tree.module;
      const declared = kind === "variable" ? variables : kind === "local" ? locals : calls;
      return declared.has(name) ? [] : [problems.undeclared(kind, name, tree, range)];
    }
    case "resource": {
      const block = tree.module.resources.get(formatResource(reference.resource));
      if (!block) return [problems.undeclaredResource(reference.resource, tree, range)];
      if (block.check !== undefined && block.check !== site.check) return [problems.scopedToCheck(block, range)];
      return checkResourceSteps(node, reference, block, site, schemaOf(block));
    }
    case "self":
      return site.hasSelf ? [] : [problems.selfOutOfPlace(range)];
    default: {
      const { kind, name } = reference;
      if (!MEMBERS[kind].includes(name)) return [problems.unknownMember(kind, name, MEMBERS[kind], range)];
      if (kind === "count" && site.repetition !== "count") return [problems.countOutOfPlace(range)];
      if (kind === "each" && site.repetition !== "for_each") return [problems.eachOutOfPlace(range)];
      return [];
    }
  }
}
