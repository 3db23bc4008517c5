import {
  type Condition,
  checkReference,
  type ModuleTree,
  type ReferenceSite,
  type ResourceBlock,
} from "@terrace/config";
import { type Diagnostic, error, hasErrors, warning } from "@terrace/diagnostics";
import { analyseBody, findReferences } from "@terrace/evaluator";
import type { Body, Expression, ReferenceExpression } from "@terrace/parser";
import type { BlockSchema, Schemas } from "@terrace/schema";
import { type Binding, bind, literalKey, moduleUse } from "./bindings.ts";
import type { Node, ResourceNode } from "./nodes.ts";

/** The reason on edges that come from a `depends_on`. */
export const DEPENDS_ON = "depends on";

function selfReference(node: Node, { reference, key }: Binding): Diagnostic {
  return node.kind === "local"
    ? error("Self-referencing local value", `${key} cannot be made from its own value.`, reference.range)
    : error("Self-referential block", `${key} cannot refer to itself, not even to another instance.`, reference.range);
}

function noteSibling(node: ResourceNode, site: ReferenceSite, syntax: ReferenceExpression, binding: Binding): void {
  const key = literalKey(syntax, binding);
  if (key !== undefined)
    node.siblings.push({ reason: site.inDependsOn ? DEPENDS_ON : "refers to", range: syntax, key });
}

const isMuted = (tree: ModuleTree | undefined): boolean =>
  tree !== undefined && (tree.call?.ignoreNestedDeprecations === true || isMuted(tree.parent));

/** Checks the references in a node's expressions, and notes on the node what they need. */
export class UseCollector {
  readonly diagnostics: Diagnostic[] = [];
  readonly faulty = new Set<ReferenceExpression>();
  readonly #schemas: Schemas | undefined;

  constructor(schemas: Schemas | undefined) {
    this.#schemas = schemas;
  }

  expression(node: Node, site: ReferenceSite, expression: Expression | undefined): void {
    if (expression) this.references(node, site, findReferences(expression));
  }

  conditions(node: Node, site: ReferenceSite, conditions: readonly Condition[]): void {
    for (const { condition, message } of conditions) {
      this.expression(node, site, condition);
      this.expression(node, site, message);
    }
  }

  body(node: Node, site: ReferenceSite, body: Body, schema: BlockSchema | undefined): void {
    const { expressions, diagnostics } = analyseBody(body, schema);
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
    for (const { references } of expressions) this.references(node, site, references);
  }

  /** A body that is never evaluated. What it names is still waited for, and nothing in it is an error. */
  unusedBody(node: Node, site: ReferenceSite, body: Body): void {
    for (const syntax of analyseBody(body, undefined).expressions.flatMap(({ references }) => references)) {
      const binding = bind(syntax);
      if (!("severity" in binding) && binding.key !== node.key) this.#note(node, site, syntax, binding);
    }
  }

  dependsOn(node: Node, site: ReferenceSite, references: readonly ReferenceExpression[]): void {
    if (references.length > 0) this.references(node, { ...site, inDependsOn: true }, references);
  }

  references(node: Node, site: ReferenceSite, references: readonly ReferenceExpression[]): void {
    for (const syntax of references) {
      const binding = bind(syntax);
      if ("severity" in binding) {
        this.diagnostics.push(binding);
        continue;
      }
      const problems = checkReference(syntax, binding.reference, site, this.#schemaOf);
      this.diagnostics.push(...problems);
      if (hasErrors(problems)) this.faulty.add(syntax);
      const isOwn = binding.key === node.key && (node.kind === "local" || node.kind === "resource");
      if (!isOwn) this.#note(node, site, syntax, binding);
      // A provisioner runs once its object exists, and an instance may wait for another of its block.
      else if (!site.inProvisioner && !site.inDependsOn) this.diagnostics.push(selfReference(node, binding));
      else if (node.kind === "resource") noteSibling(node, site, syntax, binding);
    }
  }

  #note(node: Node, site: ReferenceSite, syntax: ReferenceExpression, binding: Binding): void {
    const { reference, key } = binding;
    const reason = site.inDependsOn ? DEPENDS_ON : undefined;
    const { kind } = reference;
    if (kind === "variable" || kind === "local") node.uses.push({ kind, name: reference.name, range: syntax, reason });
    else if (kind === "resource")
      node.uses.push({ kind, name: key, range: syntax, reason, key: literalKey(syntax, binding) });
    else if (kind === "module") {
      const child = site.tree.children.get(reference.name);
      if (!child?.call) return;
      const use = moduleUse(syntax, child.call);
      node.uses.push({ ...use, range: syntax, reason });
      const deprecation = child.module.outputs.get(use.output ?? "")?.deprecated;
      const passesOn = (node.kind === "output" && node.output.deprecated !== undefined) || isMuted(site.tree);
      if (deprecation !== undefined && !passesOn)
        this.diagnostics.push(warning("Deprecated value used", deprecation, syntax));
    }
  }

  readonly #schemaOf = (block: ResourceBlock): BlockSchema | undefined =>
    this.#schemas?.get(block.providerAddress)?.resource(block.mode, block.type)?.block;
}
