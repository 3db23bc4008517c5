import { type Diagnostic, error, type Range, span } from "@terrace/diagnostics";
import { type ReferenceExpression, staticKey } from "@terrace/parser";
import type { Resource, ResourceMode } from "./resource.ts";

type NamedKind = "variable" | "local" | "module" | "count" | "each" | "path" | "terraform";

/** What a reference in an expression is about. */
export type Reference = {
  /** The part that names the subject. */
  readonly range: Range;
  /** How many of the expression's steps name the subject. An instance key is never among them. */
  readonly used: number;
} & (
  | { readonly kind: NamedKind; readonly name: string }
  | { readonly kind: "self" }
  | { readonly kind: "resource"; readonly resource: Resource }
);

const firstName = ({ file, start, name }: ReferenceExpression): Range => ({ file, start, end: start + name.length });

/** The reference up to its first splat or computed key. */
function staticPart(node: ReferenceExpression): Range {
  const end = node.steps.findIndex((step) => staticKey(step) === undefined);
  const last = end < 0 ? node.steps.at(-1) : node.steps[end - 1];
  return last ? span(node, last) : firstName(node);
}

function namedReference(kind: NamedKind, node: ReferenceExpression): Reference | Diagnostic {
  const step = node.steps[0];
  if (step?.kind === "attribute") return { kind, name: step.name, range: span(node, step), used: 1 };
  const detail = `"${node.name}" is not a value by itself. Follow it with a dot and a name, as in ${node.name}.example.`;
  return error("Invalid reference", detail, step && staticKey(step) !== undefined ? step : firstName(node));
}

/** `used` is 1 when the first name is the type, and 2 when it is a word such as `data`. */
function resourceReference(mode: ResourceMode, node: ReferenceExpression, used: 1 | 2): Reference | Diagnostic {
  const [first, last] = [node.steps[0], node.steps[used - 1]];
  if (first?.kind === "attribute" && last?.kind === "attribute") {
    const resource = { mode, type: used === 1 ? node.name : first.name, name: last.name };
    return { kind: "resource", resource, range: span(node, last), used };
  }
  const detail =
    used === 1
      ? `"${node.name}" is read as a resource type, so a dot and a resource name must follow it. If you meant text, put it in quotes.`
      : `"${node.name}" must be followed by a type and a name, as in ${node.name}.aws_vpc.main.`;
  const complete = first && last && staticKey(first) !== undefined && staticKey(last) !== undefined;
  return error("Invalid reference", detail, complete ? (first.kind === "attribute" ? last : first) : staticPart(node));
}

/** Finds the subject of a reference, or says why it has none. Tell the results apart with `"severity" in result`. */
export function parseReference(node: ReferenceExpression): Reference | Diagnostic {
  switch (node.name) {
    case "var":
      return namedReference("variable", node);
    case "tofu":
      return namedReference("terraform", node);
    case "local":
    case "module":
    case "count":
    case "each":
    case "path":
    case "terraform":
      return namedReference(node.name, node);
    case "self":
      return { kind: "self", range: firstName(node), used: 0 };
    case "data":
    case "ephemeral":
      return resourceReference(node.name, node, 2);
    case "resource":
      return resourceReference("managed", node, 2);
    case "template":
    case "lazy":
    case "arg": {
      const detail = `The language keeps "${node.name}" for later use. For a resource of that type, write resource.${node.name}.NAME.`;
      return error("Reserved symbol name", detail, firstName(node));
    }
    default:
      return resourceReference("managed", node, 1);
  }
}
