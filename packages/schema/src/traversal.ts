import { type Diagnostic, didYouMean, error, type Range, warning } from "@terrace/diagnostics";
import { describeType, Numbers, type Type } from "@terrace/values";
import type { BlockSchema, NestedBlock } from "./schema.ts";

/** One `.name` or `[literal]` after a resource's address. */
export interface TraversalStep {
  readonly kind: "attribute" | "index";
  readonly key: string | number;
  readonly range: Range;
}

const SET_ADVICE = "Use a for expression to pick from it, or tolist() to give it an order.";

const misstep = ({ kind, range }: TraversalStep, detail: string): Diagnostic =>
  error(kind === "attribute" ? "Unsupported attribute" : "Invalid index", detail, range);

const missingAttribute = (step: TraversalStep, names: Iterable<string>): Diagnostic =>
  misstep(
    step,
    `This object has no attribute named ${JSON.stringify(step.key)}.${didYouMean(String(step.key), names)}`,
  );

function stepInto(type: Type, step: TraversalStep): Type | Diagnostic {
  const { kind, key } = step;
  switch (type.kind) {
    case "dynamic":
      return type;
    case "map":
      return type.element;
    case "object":
      return type.attributes.get(String(key)) ?? missingAttribute(step, type.attributes.keys());
    case "set":
      return misstep(step, `This is a set, whose elements have no names or positions. ${SET_ADVICE}`);
    case "list":
    case "tuple":
      if (kind === "attribute") {
        return misstep(step, `This is a list. Pick one element, as in [0].${key}, or all, as in [*].${key}.`);
      }
      if (typeof key === "string" && !Numbers.parse(key)) return misstep(step, "The index of a list must be a number.");
      if (type.kind !== "tuple") return type.element;
      return type.elements[Number(key)] ?? misstep(step, `This tuple has ${type.elements.length} elements.`);
    default:
      return misstep(step, `This is a ${describeType(type)}, which has no attributes or elements.`);
  }
}

function checkInType(start: Type, steps: readonly TraversalStep[]): Diagnostic[] {
  let type = start;
  for (const step of steps) {
    const next = stepInto(type, step);
    if ("severity" in next) return [next];
    type = next;
  }
  return [];
}

function checkInBlocks(name: string, { nesting, block }: NestedBlock, steps: readonly TraversalStep[]): Diagnostic[] {
  const [step, ...rest] = steps;
  if (!step || nesting === "single" || nesting === "group") return checkTraversal(block, steps);
  if (nesting === "set") {
    const detail = `The "${name}" blocks form a set, whose elements have no names or positions. ${SET_ADVICE}`;
    return [error("Cannot index a set value", detail, step.range)];
  }
  if (nesting === "list" && step.kind === "attribute") {
    const detail = `The "${name}" blocks form a list. Pick one first, as in .${name}[0].${step.key}.`;
    return [error("Invalid operation", detail, step.range)];
  }
  return checkTraversal(block, rest);
}

/**
 * Checks the steps that follow one instance of a resource, without any value. Gives an error for the first step that no
 * value could take, and a warning for a deprecated attribute. Past a `dynamic` type, every step passes.
 */
export function checkTraversal(block: BlockSchema, steps: readonly TraversalStep[]): Diagnostic[] {
  const [step, ...rest] = steps;
  if (!step) return [];
  const name = String(step.key);
  const [attribute, nested] = [block.attributes.get(name), block.blocks.get(name)];
  if (step.kind === "index") {
    const detail = `Name this object's attributes with a dot${attribute || nested ? `, as in .${name}` : ""}.`;
    return [error("Invalid index operation", detail, step.range)];
  }
  if (nested) return checkInBlocks(name, nested, rest);
  if (!attribute) return [missingAttribute(step, [...block.attributes.keys(), ...block.blocks.keys()])];
  const problems = checkInType(attribute.type, rest);
  if (!attribute.deprecated) return problems;
  const advice = attribute.deprecationMessage ?? "The provider's documentation says what replaces it.";
  return [warning("Deprecated attribute", `The provider has deprecated "${name}". ${advice}`, step.range), ...problems];
}
