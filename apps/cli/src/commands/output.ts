import { didYouMean, warning } from "@terrace/diagnostics";
import { failure } from "@terrace/project/internal";
import { renderOutputs, renderValue } from "@terrace/render";
import { printable } from "@terrace/render/style";
import {
  compareStrings,
  describeType,
  Numbers,
  stringifyJson,
  typeToJson,
  type Value,
  valueToJson,
} from "@terrace/values";
import { stateFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { isTerminal, write } from "../terminal/output.ts";

export const output = defineCommand({
  description: "A sensitive value is shown only when asked for by name, or with -json.",
  flags: {
    json: flag.switch("Print JSON."),
    raw: flag.switch("Print a string, number or bool bare, with no quotes and no line ending."),
    ...stateFlags,
    ...variableFlags,
  },
  operands: ["[NAME]"],

  async run(context, flags, [name]) {
    const { view } = context;
    if (flags.json && flags.raw) throw usageError("The flags -json and -raw cannot be used together.");
    if (flags.raw && name === undefined) throw usageError("With -raw, name the output to print.");
    const { outputs } = (await projectOf(context, flags).state.read()).state;

    if (outputs.size === 0 && !flags.json) {
      view.report([warning("No outputs found", "The state has no outputs. They are stored by an apply.")]);
    } else if (name !== undefined) {
      const value = outputs.get(name)?.value;
      if (!value)
        throw failure(`Output "${name}" not found`, `The state has no such output.${didYouMean(name, outputs.keys())}`);
      if (!flags.raw) view.say(flags.json ? stringifyJson(valueToJson(value)) : renderValue(value));
      else write("stdout", isTerminal("stdout") ? printable(rawText(name, value)) : rawText(name, value));
    } else if (flags.json) {
      const entries = [...outputs]
        .sort(([a], [b]) => compareStrings(a, b))
        .map(
          ([key, { value, sensitive }]) =>
            [key, { sensitive, type: typeToJson(value.type), value: valueToJson(value) }] as const,
        );
      view.say(stringifyJson(new Map(entries), "  "));
    } else view.say(renderOutputs(outputs));
    return 0;
  },
});

function rawText(name: string, value: Value): string {
  if (value.kind === "string" || value.kind === "bool") return String(value.value);
  if (value.kind === "number") return Numbers.format(value.value);
  const actual = value.kind === "null" ? "null" : `of type ${describeType(value.type)}`;
  throw failure(
    "Unsupported value for raw output",
    `-raw prints a string, number or bool, and "${name}" is ${actual}. Use -json.`,
  );
}
