import {
  type BinaryExpression,
  type BinaryOperator,
  type CallExpression,
  type ConditionalExpression,
  type Expression,
  type ObjectExpression,
  parseExpression,
} from "@terrace/parser";
import { type Built, firstCharacter, lastCharacter, Nodes } from "./nodes.ts";
import { sortedRecord } from "./records.ts";
import { describe, isBareKey, sourceOf } from "./source.ts";
import type { ExpressionType } from "./syntax-tree.ts";
import { buildConditional, buildLoop, buildString, buildTemplate } from "./templates.ts";
import { type Build, buildReference, buildSteps } from "./traversals.ts";

const OPERATORS: Readonly<Record<BinaryOperator, string>> = {
  "||": "logicalOr",
  "&&": "logicalAnd",
  "==": "equal",
  "!=": "notEqual",
  "<": "lessThan",
  "<=": "lessThanOrEqual",
  ">": "greaterThan",
  ">=": "greaterThanOrEqual",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "modulo",
};

/** The syntax tree of one expression. Rejects for a syntax error, and never gives null. */
export async function getExpressionAst(filename: string, expression: string): Promise<ExpressionType | null> {
  const file = sourceOf(filename, expression);
  const parsed = parseExpression(file.text, file.name);
  const [problem] = parsed.diagnostics;
  if (problem) throw new Error(`getExpressionAst errors on input string '${file.text}': ${describe(problem)}`);
  const nodes = new Nodes(file);
  const build: Build = (node) => buildNode(nodes, node, build);
  return build(parsed.expression).tree;
}

function buildNode(nodes: Nodes, node: Expression, build: Build): Built {
  switch (node.kind) {
    case "literal":
      if (typeof node.value === "string") return buildString(nodes, node);
      return nodes.make("literalValue", node, node, [], { type: node.value === null ? "dynamic" : "bool" });
    case "number":
      return nodes.make("literalValue", node, node, [], { type: "number" });
    case "reference":
      return buildReference(nodes, node, build);
    case "traversal":
      return buildSteps(nodes, build(node.source), node.steps, build);
    case "template":
      return buildTemplate(nodes, node, build);
    case "interpolation":
      return nodes.make("templateWrap", node, node, [build(node.inner)]);
    case "parentheses":
      return untyped(nodes, node, build(node.inner));
    case "tuple":
      return nodes.make("tuple", node, firstCharacter(node), node.items.map(build));
    case "object":
      return buildObject(nodes, node, build);
    case "call":
      return buildCall(nodes, node, build);
    case "for":
      return buildLoop(nodes, node, {
        open: firstCharacter(node),
        close: lastCharacter(node),
        collection: build(node.collection),
        key: node.key && build(node.key),
        value: build(node.value),
        condition: node.condition && build(node.condition),
      });
    case "unary":
      return nodes.make("unaryOp", node, firstCharacter(node), [build(node.operand)], {
        operator: node.operator === "-" ? "negate" : "logicalNot",
        returnType: node.operator === "-" ? "number" : "bool",
        symbolRange: nodes.rangeOf(firstCharacter(node)),
        valueExpression: nodes.textOf(node.operand),
      });
    case "binary":
    case "conditional":
      return buildChain(nodes, node, build);
    default:
      throw new Error(`An expression that parsed has a part of the kind "${node.kind}".`);
  }
}

const untyped = (nodes: Nodes, node: Expression, inner: Built): Built => nodes.make("", node, inner.head, [inner]);

/** Operations and conditionals form chains of any length, so these are built from the far end, without recursion. */
function buildChain(nodes: Nodes, first: Expression, build: Build): Built {
  const links: (BinaryExpression | ConditionalExpression)[] = [];
  let last = first;
  for (
    ;
    last.kind === "binary" || last.kind === "conditional";
    last = last.kind === "binary" ? last.left : last.whenFalse
  )
    links.push(last);
  return links.reduceRight((inner, link) => {
    if (link.kind === "conditional")
      return buildConditional(nodes, link, build(link.condition), build(link.whenTrue), inner);
    return nodes.make("binaryOp", link, inner.head, [inner, build(link.right)], {
      operator: OPERATORS[link.operator],
      returnType: "+-*/%".includes(link.operator) ? "number" : "bool",
      lhsExpression: nodes.textOf(link.left),
      rhsExpression: nodes.textOf(link.right),
    });
  }, build(last));
}

function buildObject(nodes: Nodes, node: ObjectExpression, build: Build): Built {
  const parts = node.items.flatMap(({ key, value }) => [
    isBareKey(key) ? nodes.make("", key, key, []) : untyped(nodes, key, build(key)),
    build(value),
  ]);
  const items = sortedRecord(new Map(node.items.map(({ key, value }) => [nodes.textOf(key), nodes.textOf(value)])));
  return nodes.make("object", node, firstCharacter(node), parts, { items });
}

function buildCall(nodes: Nodes, node: CallExpression, build: Build): Built {
  const opening = nodes.tokenAfter(node.nameRange.end);
  return nodes.make("function", node, { start: node.start, end: opening.end }, node.args.map(build), {
    name: node.name,
    expandedFinalArgument: node.expandsLast,
    nameRange: nodes.rangeOf(node.nameRange),
    openParenRange: nodes.rangeOf(opening),
    closeParenRange: nodes.rangeOf(lastCharacter(node)),
    argsRanges: node.args.map((argument) => nodes.rangeOf(argument)),
  });
}
