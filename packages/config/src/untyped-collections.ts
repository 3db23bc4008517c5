import { type Diagnostic, warning } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { parseExpression } from "@terrace/parser";
import { isMapping, isSequence, type Value } from "@terrace/values";
import type { InputValue } from "./inputs.ts";
import type { GivenValue, Module } from "./model.ts";

const isCollection = (value: Value | undefined): boolean =>
  value !== undefined && (isSequence(value) || isMapping(value));

/**
 * Reads `-var 'zones=["a"]'` as a collection if the variable has no type but its default is one. A plan takes it for a
 * string, so each input that this replaces gets a warning.
 */
export function readUntypedCollections(
  module: Module,
  values: ReadonlyMap<string, GivenValue>,
  inputs: Map<string, InputValue>,
): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  for (const [name, given] of values) {
    const variable = module.variables.get(name);
    if (given.origin !== "flag" || !variable || variable.typeDeclared || !isCollection(variable.default)) continue;
    const { value } = evaluateExpression(parseExpression(given.text, `<value for var.${name}>`).expression);
    if (!isCollection(value)) continue;
    inputs.set(name, { value });
    const detail = `The value given for var.${name} is read as a collection, like its default. A plan reads it as a string, unless you give the variable a type.`;
    warnings.push(warning("Variable without a type", detail));
  }
  return warnings;
}
