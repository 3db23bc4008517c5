import { formatKey, parseReference } from "@terrace/addrs";
import { hasErrors } from "@terrace/diagnostics";
import { evaluateExpression, findReferences } from "@terrace/evaluator";
import {
  type Body,
  type Expression,
  type ReferenceExpression,
  readAnyBody,
  splitBody,
  staticKey,
} from "@terrace/parser";
import type { BlockSchema } from "@terrace/schema";
import { compareStrings, isWhollyKnown, type JsonInput } from "@terrace/values";
import { knownPart, unlessEmpty } from "./values.ts";

/** Each longer beginning of a reference, up to its first step that is not a constant. */
export function prefixesOf({ name, steps }: ReferenceExpression): string[] {
  const prefixes = [name];
  for (const step of steps) {
    const key = staticKey(step);
    if (key === undefined) break;
    prefixes.push(`${prefixes.at(-1)}${step.kind === "attribute" ? `.${key}` : formatKey(key)}`);
  }
  return prefixes;
}

/** A reference and all that contains it, from the longest to the object itself. */
function referencesIn(node: ReferenceExpression): string[] {
  const reference = parseReference(node);
  if ("severity" in reference) return [];
  const prefixes = prefixesOf(node).slice(reference.used);
  // An output of one instance of a module is said to be in that instance, and not in the call.
  const inInstance = reference.kind === "module" && node.steps[reference.used]?.kind === "index" && prefixes.length > 2;
  return prefixes.slice(inInstance ? 1 : 0).reverse();
}

export function expressionToJson(expression: Expression): JsonInput {
  const references = findReferences(expression);
  if (references.length > 0) return { references: unlessEmpty(references.flatMap(referencesIn)) };
  const { value, diagnostics } = evaluateExpression(expression);
  return { constant_value: isWhollyKnown(value) && !hasErrors(diagnostics) ? knownPart(value) : undefined };
}

export const byName = <T>(entries: Iterable<readonly [string, T]>): Map<string, T> =>
  new Map([...entries].sort(([a], [b]) => compareStrings(a, b)));

/** A body's arguments and nested blocks. `dynamic` blocks are left out, as in Terraform. */
export function bodyToJson(body: Body, schema: BlockSchema | undefined): Map<string, JsonInput> {
  const blockTypes = [...(schema?.blocks ?? [])].map(([type, { nesting }]) => [type, nesting === "map" ? ["key"] : []]);
  const { attributes, blocks } = schema
    ? splitBody(body, { attributes: [...schema.attributes.keys()], blocks: Object.fromEntries(blockTypes) })
    : readAnyBody(body, {});
  const fields = new Map<string, JsonInput>();
  for (const [name, { expression }] of attributes) fields.set(name, expressionToJson(expression));
  for (const [type, { nesting, block }] of schema?.blocks ?? []) {
    const written = blocks.filter((candidate) => candidate.type === type);
    const all = written.map(({ labels, body: inner }) => [labels[0] ?? "", bodyToJson(inner, block)] as const);
    if (!all[0]) continue;
    if (nesting === "list" || nesting === "set")
      fields.set(
        type,
        all.map(([, json]) => json),
      );
    else fields.set(type, nesting === "map" ? byName(all) : all[0][1]);
  }
  return byName(fields);
}
