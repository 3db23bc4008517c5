import { getExpressionAst } from "./expression-tree.ts";
import { type ExpressionType, getChildWithValue, type ScopeTraversalExpression } from "./syntax-tree.ts";
import { wrapTerraformExpression } from "./wrap.ts";

/** A reference's names and constant keys, joined by dots. Positions count bytes of UTF-8. */
export type Reference = { value: string; startPosition: number; endPosition: number };

/**
 * The references in a template, which need not be in quotes. Of a loop, only the collection and the condition are searched, and
 * a reference is left out if any of its names is that of a loop variable. Rejects for a syntax error.
 */
export async function getReferencesInExpression(filename: string, expression: string): Promise<Reference[]> {
  const isQuoted = expression.startsWith('"');
  const { wrap, wrapOffset } = wrapTerraformExpression(isQuoted ? expression : `"${expression}"`);
  const tree = await getExpressionAst(filename, wrap);
  const shift = wrapOffset + (isQuoted ? 0 : 1);
  return (tree ? traversalsIn(tree, []) : []).map(({ meta: { traversal } }) => {
    const end = traversal.findIndex(({ segment }) => segment === undefined);
    const parts = end < 0 ? traversal : traversal.slice(0, end);
    return {
      value: parts.map(({ segment }) => segment).join("."),
      startPosition: (parts[0]?.range.start.byte ?? 0) - shift,
      endPosition: (parts.at(-1)?.range.end.byte ?? 0) - shift,
    };
  });
}

function traversalsIn(node: ExpressionType, loopNames: readonly string[]): ScopeTraversalExpression[] {
  if (node.type === "scopeTraversal")
    return node.meta.traversal.some(({ segment }) => loopNames.includes(segment)) ? [] : [node];
  if (node.type !== "for") return node.children.flatMap((child) => traversalsIn(child, loopNames));
  const { collectionExpression, conditionalExpression, keyVar, valVar } = node.meta;
  return [collectionExpression, conditionalExpression].flatMap((text) => {
    const child = text && getChildWithValue(node, text);
    return child ? traversalsIn(child, [...loopNames, keyVar, valVar]) : [];
  });
}
