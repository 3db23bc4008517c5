import { type FunctionDefinition, findFunction, functionNames, type Parameter, returnTypeOf } from "@terrace/functions";
import { stringifyJson, typeToJson } from "@terrace/values";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";

export const functions = defineCommand({
  flags: { json: flag.switch("Print the signatures as JSON. Required.") },

  async run({ view }, flags) {
    if (!flags.json) throw usageError('"metadata functions" has only one form of output, so it needs -json.');
    const names = [...functionNames(), ...functionNames().map((name) => `core::${name}`)].sort();
    const signatures = new Map(names.map((name) => [name, signatureOf(findFunction(name) as FunctionDefinition)]));
    view.say(stringifyJson({ format_version: "1.0", function_signatures: signatures }));
    return 0;
  },
});

const parameterOf = ({ name, allowNull, type }: Parameter) => ({
  name,
  is_nullable: allowNull || undefined,
  type: typeToJson(type),
});

const signatureOf = (definition: FunctionDefinition) => ({
  description: definition.summary,
  return_type: typeToJson(returnTypeOf(definition)),
  parameters: definition.params.length > 0 ? definition.params.map(parameterOf) : undefined,
  variadic_parameter: definition.variadic && parameterOf(definition.variadic),
});
