import type { Range } from "@terrace/diagnostics";
import type { ParsedFile } from "./parse.ts";
import type { Attribute, Block, Body, Expression, Step } from "./syntax.ts";
import { childrenOf } from "./walk.ts";

/** A node of any sort, with a tag that tells which. */
export type PlacedNode =
  | { readonly kind: "block"; readonly node: Block }
  | { readonly kind: "argument"; readonly node: Attribute }
  | { readonly kind: "expression"; readonly node: Expression }
  | { readonly kind: "step"; readonly node: Step };

/**
 * The nodes around an offset, outermost first: blocks, an argument, then expressions and steps. It is empty between
 * top-level items. A node's end counts as inside it, as a cursor is there while it is typed. Where two nodes meet, the
 * first is taken. JSON has only expressions, which go on into its strings.
 */
export function nodesAt(parsed: ParsedFile, offset: number): PlacedNode[] {
  const holds = ({ start, end }: Range): boolean => start <= offset && offset <= end;
  const path: PlacedNode[] = [];
  for (let inside = itemsOf(parsed.body); ; ) {
    const found = inside.find(({ node }) => holds(node));
    if (!found) return path;
    path.push(found);
    inside = partsOf(found);
  }
}

const placed = (node: Expression): PlacedNode => ({ kind: "expression", node });

function itemsOf(body: Body): PlacedNode[] {
  if (body.kind !== "native") return body.kind === "json" ? [placed(body.value)] : [];
  return [
    ...body.blocks.map((node) => ({ kind: "block", node }) as const),
    ...body.attributes.map((node) => ({ kind: "argument", node }) as const),
  ];
}

function partsOf({ kind, node }: PlacedNode): PlacedNode[] {
  if (kind === "block") return itemsOf(node.body);
  if (kind === "argument") return node.broken === "nameOnly" ? [] : [placed(node.expression)];
  if (kind === "step") return node.kind === "index" ? [placed(node.key)] : [];
  if (node.kind !== "reference" && node.kind !== "traversal") return childrenOf(node).map(placed);
  const steps = node.steps.map((step) => ({ kind: "step", node: step }) as const);
  return node.kind === "traversal" ? [placed(node.source), ...steps] : steps;
}
