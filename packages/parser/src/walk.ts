import { templateInString } from "./embedded.ts";
import type { Expression, Step } from "./syntax.ts";

/** An attribute's name, or an index's key if that is a literal string or whole number; undefined for any other step. */
export function staticKey(step: Step): string | number | undefined {
  if (step.kind !== "index") return step.kind === "attribute" ? step.name : undefined;
  const { key } = step;
  if (key.kind === "literal") return typeof key.value === "string" ? key.value : undefined;
  return key.kind === "number" && Number.isSafeInteger(Number(key.text)) ? Number(key.text) : undefined;
}

function keysOf(steps: readonly Step[]): Expression[] {
  const keys: Expression[] = [];
  for (const step of steps) if (step.kind === "index") keys.push(step.key);
  return keys;
}

/** The expressions directly inside one, in the order written. A JSON string's child is its template. */
export function childrenOf(node: Expression): Expression[] {
  switch (node.kind) {
    case "reference":
      return keysOf(node.steps);
    case "traversal":
      return [node.source, ...keysOf(node.steps)];
    case "template":
      return [...node.parts];
    case "interpolation":
    case "parentheses":
      return [node.inner];
    case "templateFor":
      return [node.collection, node.body];
    case "for":
      return [node.collection, node.key, node.value, node.condition].filter((child) => child !== undefined);
    case "tuple":
      return [...node.items];
    case "object": {
      const children: Expression[] = [];
      for (const { key, value } of node.items) children.push(key, value);
      return children;
    }
    case "call":
      return [...node.args];
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "binary":
      return [node.left, node.right];
    case "unary":
      return [node.operand];
    case "jsonString":
      return [templateInString(node).expression];
    default:
      return [];
  }
}
