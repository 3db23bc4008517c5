import { type CallExpression, childrenOf, type Expression, type ReferenceExpression } from "@terrace/parser";

/** The loop variables that are in force, innermost first. */
interface Names {
  readonly name: string | undefined;
  readonly outer: Names | undefined;
}

/** A stack of the nodes that are still to be visited. */
interface Pending {
  readonly node: Expression;
  readonly names: Names | undefined;
  readonly next: Pending | undefined;
}

function isBound(names: Names | undefined, name: string): boolean {
  for (let level = names; level; level = level.outer) if (level.name === name) return true;
  return false;
}

/** Visits every node, parents first and in the order written, without recursion. */
function walk(root: Expression, visit: (node: Expression, names: Names | undefined) => void): void {
  let pending: Pending | undefined = { node: root, names: undefined, next: undefined };
  while (pending) {
    const { node, names }: Pending = pending;
    pending = pending.next;
    visit(node, names);
    const loop = node.kind === "for" || node.kind === "templateFor" ? node : undefined;
    const inner = loop ? { name: loop.valueName, outer: { name: loop.keyName, outer: names } } : names;
    // The names in a type constraint are keywords.
    const isConversion = node.kind === "call" && (node.name === "convert" || node.name === "core::convert");
    const children = isConversion ? node.args.slice(0, 1) : childrenOf(node);
    for (let at = children.length - 1; at >= 0; at--) {
      const child = children[at] as Expression;
      pending = { node: child, names: child === loop?.collection ? names : inner, next: pending };
    }
  }
}

/**
 * The references in an expression, in the order written, except those to its own loop variables. It includes those in
 * branches that would not be chosen, and in the templates of JSON strings.
 */
export function findReferences(expression: Expression): ReferenceExpression[] {
  const found: ReferenceExpression[] = [];
  if (expression.kind === "literal" || expression.kind === "number") return found;
  walk(expression, (node, names) => {
    if (node.kind === "reference" && !isBound(names, node.name)) found.push(node);
  });
  return found;
}

/** The function calls in an expression, in the order written. */
export function findCalls(expression: Expression): CallExpression[] {
  const found: CallExpression[] = [];
  walk(expression, (node) => {
    if (node.kind === "call") found.push(node);
  });
  return found;
}
