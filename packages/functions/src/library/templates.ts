import { convert, isMapping, Type, type Value } from "@terrace/values";
import { anything, textOf } from "../arguments.ts";
import { type CallContext, defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { utf8Text } from "../formats/bytes.ts";
import { readBytes } from "../host-access.ts";

const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

function render(text: string, filename: string, variables: Value, context: CallContext): Value {
  if (!isMapping(variables)) throw problem("the variables must be a map or an object", 1);
  for (const name of variables.entries.keys()) {
    if (!IDENTIFIER.test(name)) throw problem("the name of a template variable must be an identifier", 1, name);
  }
  const result = context.renderTemplate(text, filename, variables.entries);
  if (result.kind === "null") throw problem("the template gives null");
  return result;
}

export const templatefile = defineOnValues({
  summary: "Renders the template in a file with the given variables.",
  params: [{ name: "path", type: Type.string }, anything("vars")],
  returns: Type.dynamic,
  run: ([path, variables], context) =>
    render(utf8Text(readBytes(textOf(path), context), "the template"), textOf(path), variables, context),
});

/** The evaluator also checks that the first argument is written as a reference. */
export const templatestring = defineOnValues({
  summary: "Renders the template in a string with the given variables.",
  params: [{ name: "template", type: Type.string }, anything("vars")],
  returns: Type.string,
  neverNull: true,
  run: ([text, variables], context) =>
    convert(render(textOf(text), "<template string>", variables, context), Type.string),
});
