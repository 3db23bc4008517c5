import { usageError } from "./flags.ts";

const WORD_PART = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)|(\s+)|./gs;

/** Splits text into words as a shell does, with quotes and backslashes but no expansion. */
function splitWords(text: string, variable: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, single, double, escaped, bare, space] of `${text} `.matchAll(WORD_PART)) {
    if (space) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    const part = single ?? double?.replace(/\\(.)/gs, "$1") ?? escaped ?? bare;
    if (part === undefined) throw usageError(`${variable} has a quote that is never closed.`);
    word = (word ?? "") + part;
  }
  if (word !== undefined) throw usageError(`${variable} ends with a backslash.`);
  return words;
}

/** The arguments from `TF_CLI_ARGS_command` and `TF_CLI_ARGS`, which go before those that were typed. A comparison is a plan too. */
export const argumentsFromEnvironment = (command: string, environment: NodeJS.ProcessEnv): string[] =>
  [
    ...(command === "compare" ? ["TF_CLI_ARGS_plan"] : []),
    `TF_CLI_ARGS_${command.replace(/[ -]/g, "_")}`,
    "TF_CLI_ARGS",
  ].flatMap((variable) => splitWords(environment[variable] ?? "", variable));
