import {
  type Condition,
  checkReference,
  type ModuleTree,
  type ReferenceSite,
  type ResourceBlock,
} from "@terrace/config";
import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import { analyseBody, findReferences } from "@terrace/evaluator";
import type { Body, Expression, ReferenceExpression } from "@terrace/parser";
import type { BlockSchema, Schemas } from "@terrace/schema";
import { append } from "../grouping.ts";
import { type Binding, bind, literalKey, moduleUse } from "./bindings.ts";
import type { Node, ResourceNode } from "./nodes.ts";

/** The reason on edges that come from a `depends_on`. */
export const DEPENDS_ON = "depends on";

function selfReference(node: Node, { reference, key }: Binding): Diagnostic {
  return node.kind === "local"
    ? error("Self-referencing local value", `${key} cannot be made from its own value.`, reference.range)
    : error("Self-referential block", `${key} cannot refer to itself, not even to another instance.`, reference.range);
}

function useList(node: Node, { tree }: ReferenceSite, binding: Binding): Diagnostic[] {
  const { key, reference } = binding;
  if (key === node.key) return [selfReference(node, binding)];
  node.uses.push({ kind: "list", name: key, range: reference.range });
  if (tree.module.lists?.has(key)) return [];
  const detail = `No query file declares ${key}.${didYouMean(key, tree.module.lists?.keys() ?? [])}`;
  return [error("Reference to undeclared list", detail, reference.range)];
}

function noteSibling(node: ResourceNode, site: ReferenceSite, syntax: ReferenceExpression, binding: Binding): void {
  const key = literalKey(syntax, binding);
  if (key !== undefined)
    node.siblings.push({ reason: site.inDependsOn ? DEPENDS_ON : "refers to", range: syntax, key });
}

/** An expression that refers to something, and the module in which its names are looked up. */
export interface Written {
  readonly node: Node;
  readonly tree: ModuleTree;
  readonly expression: Expression;
  /** It is a dynamic block's `for_each`, and no argument. */
  readonly isCollection?: boolean;
}

/** Checks the references in a node's expressions, and notes on the node what they need. */
export class UseCollector {
  readonly diagnostics: Diagnostic[] = [];
  readonly faulty = new Set<ReferenceExpression>();
  /** The errors of references in dynamic blocks' content, by module and by the block's `for_each`. */
  readonly latent = new Map<ModuleTree, Map<Expression, Diagnostic[]>>();
  readonly expressions: Written[] = [];
  readonly #schemas: Schemas | undefined;

  constructor(schemas: Schemas | undefined) {
    this.#schemas = schemas;
  }

  expression(node: Node, site: ReferenceSite, expression: Expression | undefined): void {
    const references = expression ? findReferences(expression) : [];
    if (!expression || references.length === 0) return;
    this.expressions.push({ node, tree: site.tree, expression });
    this.references(node, site, references);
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
    for (const { expression, path, references, generatedBy } of expressions) {
      if (references.length === 0) continue;
      this.expressions.push({ node, tree: site.tree, expression, isCollection: path.at(-1) === "for_each" });
      this.references(node, site, references, generatedBy);
    }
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

  /** With `generatedBy`, an error waits until that dynamic block has an element. */
  references(
    node: Node,
    site: ReferenceSite,
    references: readonly ReferenceExpression[],
    generatedBy?: Expression,
  ): void {
    for (const syntax of references) {
      const binding = bind(syntax);
      const problems = "severity" in binding ? [binding] : this.#check(node, site, syntax, binding);
      for (const problem of problems) {
        // The warnings are about deprecations, which `deprecationWarnings` follows further.
        if (problem.severity !== "error") continue;
        this.faulty.add(syntax);
        if (generatedBy) append(this.#latentIn(site.tree), generatedBy, problem);
        else this.diagnostics.push(problem);
      }
    }
  }

  /** Notes what a reference needs, and gives what is wrong with it. */
  #check(node: Node, site: ReferenceSite, syntax: ReferenceExpression, binding: Binding): Diagnostic[] {
    if (binding.isList) return useList(node, site, binding);
    const problems = checkReference(syntax, binding.reference, site, this.#schemaOf);
    const isOwn = binding.key === node.key && (node.kind === "local" || node.kind === "resource");
    if (!isOwn) this.#note(node, site, syntax, binding);
    // A provisioner runs once its object exists, and an instance may wait for another of its block.
    else if (!site.inProvisioner && !site.inDependsOn) problems.push(selfReference(node, binding));
    else if (node.kind === "resource") noteSibling(node, site, syntax, binding);
    return problems;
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
      if (child?.call) node.uses.push({ ...moduleUse(syntax, child.call), range: syntax, reason });
    }
  }

  #latentIn(tree: ModuleTree): Map<Expression, Diagnostic[]> {
    const latent = this.latent.get(tree) ?? new Map();
    this.latent.set(tree, latent);
    return latent;
  }

  readonly #schemaOf = (block: ResourceBlock): BlockSchema | undefined =>
    this.#schemas?.get(block.providerAddress)?.resource(block.mode, block.type)?.block;
}
