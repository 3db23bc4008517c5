import { type Diagnostic, didYouMean, error, type Range } from "@terrace/diagnostics";
import { type CallExpression, type Expression, expressionInString, type ObjectExpression } from "@terrace/parser";
import { convert, Type, Value } from "@terrace/values";
import type { Defaults, TypeConstraint } from "./defaults.ts";
import { finish, withinLimits } from "./problems.ts";
import { asValueError, type Prepare, Run, reasonOf } from "./run.ts";

const KEYWORDS = ["string", "number", "bool", "any"];
const EXAMPLES = new Map([
  ["list", "list(string)"],
  ["set", "set(string)"],
  ["map", "map(string)"],
  ["tuple", "tuple([string, number])"],
  ["object", "object({ name = string })"],
]);

/** Reads a type constraint. A part that is wrong is taken as `any`. `prepare` is for the defaults of optional attributes. */
export function readConstraint(
  expression: Expression,
  prepare: Prepare,
): { constraint: TypeConstraint; diagnostics: Diagnostic[] } {
  const parsed = expression.kind === "jsonString" ? expressionInString(expression) : { expression, diagnostics: [] };
  const diagnostics = [...parsed.diagnostics];
  return {
    constraint: diagnostics.length > 0 ? { type: Type.dynamic } : readType(parsed.expression, diagnostics, prepare),
    diagnostics,
  };
}

function invalid(diagnostics: Diagnostic[], detail: string, range: Range): TypeConstraint {
  diagnostics.push(error("Invalid type specification", detail, range));
  return { type: Type.dynamic };
}

function adviceOn(name: string): string {
  if (name === "optional") return "optional(…) can only be the type of an object's attribute.";
  if (KEYWORDS.includes(name)) return `The type ${name} is written without parentheses.`;
  if (EXAMPLES.has(name)) return `This type is written like ${EXAMPLES.get(name)}.`;
  return `There is no type "${name}".${didYouMean(name, [...KEYWORDS, ...EXAMPLES.keys()])}`;
}

function readType(node: Expression, diagnostics: Diagnostic[], prepare: Prepare): TypeConstraint {
  if (node.kind === "call")
    return readConstructor(node, diagnostics, prepare) ?? invalid(diagnostics, adviceOn(node.name), node);
  if (node.kind !== "reference" || node.steps.length > 0) {
    return invalid(diagnostics, "A type is written without quotes, like string or list(number).", node);
  }
  const { name } = node;
  if (name === "string" || name === "number" || name === "bool") return { type: Type[name] };
  return name === "any" ? { type: Type.dynamic } : invalid(diagnostics, adviceOn(name), node);
}

function readConstructor(
  { name, args, expandsLast }: CallExpression,
  diagnostics: Diagnostic[],
  prepare: Prepare,
): TypeConstraint | undefined {
  const [argument] = args;
  if (!argument || args.length > 1 || expandsLast) return undefined;
  if (name === "list" || name === "set" || name === "map") {
    const { type, defaults } = readType(argument, diagnostics, prepare);
    return { type: Type[name](type), defaults: defaults && { element: defaults } };
  }
  if (name === "object" && argument.kind === "object") return readObject(argument, diagnostics, prepare);
  if (name !== "tuple" || argument.kind !== "tuple") return undefined;
  const elements = argument.items.map((item) => readType(item, diagnostics, prepare));
  const parts = new Map(elements.flatMap(({ defaults }, index) => (defaults ? [[index, defaults] as const] : [])));
  return { type: Type.tuple(elements.map(({ type }) => type)), defaults: parts.size > 0 ? { parts } : undefined };
}

function readObject(node: ObjectExpression, diagnostics: Diagnostic[], prepare: Prepare): TypeConstraint {
  const attributes = new Map<string, Type>();
  const optional = new Set<string>();
  const values = new Map<string, Value>();
  const parts = new Map<string, Defaults>();
  for (const { key, value } of node.items) {
    // A quoted key is longer than its text.
    if (key.kind !== "literal" || typeof key.value !== "string" || key.end - key.start !== key.value.length) {
      invalid(diagnostics, "An object type's attributes are plain names, without quotes.", key);
      continue;
    }
    const name = Value.string(key.value).value;
    if (attributes.has(name)) invalid(diagnostics, `The attribute "${name}" is already in this object type.`, key);
    const isOptional = value.kind === "call" && value.name === "optional";
    const [typeNode, defaultNode, extra] = isOptional ? value.args : [value];
    if (!typeNode || extra) {
      invalid(diagnostics, "Write optional(TYPE) or optional(TYPE, DEFAULT).", extra ?? value);
      continue;
    }
    const { type, defaults } = readType(typeNode, diagnostics, prepare);
    attributes.set(name, type);
    if (isOptional) optional.add(name);
    if (defaults) parts.set(name, defaults);
    const fallback = defaultNode && readDefault(defaultNode, type, diagnostics, prepare);
    if (fallback) values.set(name, fallback);
  }
  return {
    type: Type.object(attributes, optional),
    defaults: values.size + parts.size > 0 ? { values, parts } : undefined,
  };
}

function readDefault(node: Expression, type: Type, diagnostics: Diagnostic[], prepare: Prepare): Value | undefined {
  const run = new Run(prepare, undefined);
  const evaluated = finish(
    run,
    withinLimits(run, node, () => prepare(node)(run)),
    Type.dynamic,
  );
  diagnostics.push(...evaluated.diagnostics);
  try {
    return evaluated.diagnostics.length > 0 ? undefined : convert(evaluated.value, type);
  } catch (thrown) {
    const detail = `This default doesn't fit the attribute's type: ${reasonOf(asValueError(thrown), false)}.`;
    diagnostics.push(error("Invalid default value for optional attribute", detail, node));
    return undefined;
  }
}
