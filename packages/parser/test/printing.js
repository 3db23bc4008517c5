import { placeOf } from "@terrace/diagnostics";

const steps = (node) =>
  node.steps
    .map((step) =>
      step.kind === "attribute"
        ? `.${step.name}`
        : step.kind === "index"
          ? `[${show(step.key)}]`
          : step.attributesOnly
            ? ".*"
            : "[*]",
    )
    .join("");
const loop = ({ keyName, valueName, collection }) =>
  `for ${keyName ? `${keyName}, ` : ""}${valueName} in ${show(collection)}`;

/** An expression in native syntax, with every operation in parentheses. */
export function show(node) {
  switch (node.kind) {
    case "literal":
    case "jsonString":
      return JSON.stringify(node.value);
    case "number":
      return node.text;
    case "reference":
      return node.name + steps(node);
    case "traversal":
      return show(node.source) + steps(node);
    case "template":
      return `template(${node.parts.map(show).join(", ")})`;
    case "templateFor":
      return `[${loop(node)} : ${show(node.body)}]`;
    case "for": {
      const result = `${node.key ? `${show(node.key)} => ` : ""}${show(node.value)}${node.groups ? "..." : ""}`;
      const inside = `${loop(node)} : ${result}${node.condition ? ` if ${show(node.condition)}` : ""}`;
      return node.key ? `{${inside}}` : `[${inside}]`;
    }
    case "tuple":
      return `[${node.items.map(show).join(", ")}]`;
    case "object":
      return `{${node.items.map(({ key, value }) => `${show(key)} = ${show(value)}`).join(", ")}}`;
    case "call":
      return `${node.name}(${node.args.map(show).join(", ")}${node.expandsLast ? "..." : ""})`;
    case "conditional":
      return `(${show(node.condition)} ? ${show(node.whenTrue)} : ${show(node.whenFalse)})`;
    case "binary":
      return `(${show(node.left)} ${node.operator} ${show(node.right)})`;
    case "unary":
      return `(${node.operator}${show(node.operand)})`;
    case "invalid":
      return "invalid";
    default:
      return show(node.inner);
  }
}

export const problemsOf = ({ diagnostics }) => diagnostics.map(({ range, summary }) => `${placeOf(range)} ${summary}`);
