import { DiagnosticError, didYouMean, error } from "@terrace/diagnostics";
import { diagnosticsOf } from "@terrace/project/internal";
import { globalFlags, leadingOptions } from "./arguments/common-flags.ts";
import { enter } from "./arguments/directory.ts";
import { argumentsFromEnvironment } from "./arguments/environment.ts";
import { parseArguments, usageError } from "./arguments/flags.ts";
import { idleFlags } from "./arguments/idle-flags.ts";
import type { Command } from "./command.ts";
import { type CommandEntry, type CommandTable, commands, unsupportedCommands } from "./commands/table.ts";
import { Interrupts } from "./terminal/interrupts.ts";
import { write } from "./terminal/output.ts";
import { widthOf } from "./terminal/paint.ts";
import { humanView } from "./views/human.ts";

const versionFlags = { version: leadingOptions.version, v: leadingOptions.version };

const isHelp = (word: string): boolean => /^--?(h|help)$/.test(word);

/** Runs a command line and gives its exit code. Never rejects. */
export async function dispatch(typed: readonly string[]): Promise<number> {
  let view = humanView({ colour: !typed.some((word) => /^--?no-color$/.test(word)) });
  try {
    const originalDirectory = process.cwd();
    const { directory, words: commandWords } = readLeadingOptions(typed, originalDirectory);
    const { name, entry, rest } = findCommand(commandWords);
    const load = "commands" in entry ? entry.alone : entry.load;
    const listSubcommands = async (): Promise<string> =>
      "commands" in entry
        ? (await import("./arguments/help.ts")).groupHelp(name, entry.commands, widthOf("stdout"))
        : "";
    if (!load) {
      const asked = rest.some(isHelp);
      write(asked ? "stdout" : "stderr", `${await listSubcommands()}\n`);
      return asked ? 0 : 1;
    }
    const command = await load();
    const table = { ...command.flags, ...globalFlags };
    const words = [
      ...argumentsFromEnvironment(name, process.env),
      ...rest.map((word) => (word === "-h" ? "-help" : word)),
    ];
    const { flags, given, operands } = parseArguments({ ...idleFlags[name], ...versionFlags, ...table }, words);
    if (given.some(({ name }) => name in versionFlags) && name !== "version") return dispatch(["version"]);
    if (flags.help) {
      const { commandHelp } = await import("./arguments/help.ts");
      view.say(commandHelp(name, entry.summary, command, table, widthOf("stdout")));
      if ("commands" in entry) view.say(`\n${await listSubcommands()}`);
      return 0;
    }
    const { json, input, summary } = flags as { json?: boolean; input?: boolean; summary?: boolean };
    view =
      json && command.streamsJson
        ? (await import("./views/json.ts")).jsonView()
        : humanView({
            colour: !flags["no-color"],
            summarises: summary,
            compactWarnings: flags["compact-warnings"],
            dataOnStdout: !command.streamsJson,
          });
    checkOperands(name, command, operands);
    if (json && summary) throw usageError("The flags -json and -summary cannot be used together.");
    const context = {
      name,
      surroundings: { workingDirectory: directory, environment: process.env },
      originalDirectory,
      mayAsk: input !== false && !json && !/^(0|f|false)$/i.test(process.env.TF_INPUT ?? ""),
      given,
      view,
      interrupts: new Interrupts(view),
    };
    return await command.run(context, flags, operands);
  } catch (thrown) {
    view.report(diagnosticsOf(thrown));
    return 1;
  }
}

/** Reads the options before the command. Gives the directory to work in, and the rest of the line. */
function readLeadingOptions(
  typed: readonly string[],
  current: string,
): { directory: string; words: readonly string[] } {
  const [first, ...rest] = typed;
  if (first === "help") return { directory: current, words: [...rest, "-help"] };
  if (first === "env") return { directory: current, words: ["workspace", ...rest] };
  if (first === undefined || !first.startsWith("-")) return { directory: current, words: typed };
  if (isHelp(first)) {
    const { directory, words } = readLeadingOptions(rest, current);
    return { directory, words: [...words, first] };
  }
  if (/^--?(v|version)$/.test(first)) return { directory: current, words: ["version", ...rest] };
  const directory = /^--?chdir=(.+)$/s.exec(first)?.[1];
  if (directory === undefined) {
    const [typedName = ""] = first.split("=");
    if (/^--?chdir$/.test(typedName)) throw usageError("Give the directory after an equals sign, as in -chdir=DIR.");
    const advice = didYouMean(
      typedName,
      Object.keys(leadingOptions).map((name) => `-${name}`),
    );
    throw usageError(`Only -chdir=DIR, -help and -version may come before the command, not ${typedName}.${advice}`);
  }
  return readLeadingOptions(rest, enter(current, directory));
}

function findCommand(words: readonly string[]): { name: string; entry: CommandEntry; rest: readonly string[] } {
  let entry: CommandEntry = { summary: "", commands };
  let depth = 0;
  for (const word of words) {
    if (!("commands" in entry) || word.startsWith("-")) break;
    const name = words.slice(0, ++depth).join(" ");
    const found: CommandEntry | undefined = Object.hasOwn(entry.commands, word) ? entry.commands[word] : undefined;
    if (!found && unsupportedCommands.includes(name)) {
      throw new DiagnosticError(error("Unsupported command", `Terrace does not have Terraform's "${name}" command.`));
    }
    if (!found) {
      const advice = `${suggestCommand(word, entry.commands)} See -help for the commands.`;
      throw usageError(`Terrace has no command "${name}".${advice}`);
    }
    entry = found;
  }
  return { name: words.slice(0, depth).join(" "), entry, rest: words.slice(depth) };
}

/** A command whose group was left out, or else one that is spelt nearly so. */
function suggestCommand(word: string, table: CommandTable): string {
  const meant = Object.entries(table).flatMap(([group, entry]) =>
    "commands" in entry && Object.hasOwn(entry.commands, word) ? `"${group} ${word}"` : [],
  );
  return meant.length > 0 ? ` Did you mean ${meant.join(" or ")}?` : didYouMean(word, Object.keys(table));
}

function checkOperands(name: string, { operands: expected = [] }: Command, operands: readonly string[]): void {
  const missing = expected.slice(operands.length).find((operand) => !operand.startsWith("["));
  if (missing) throw usageError(`"${name}" needs its ${missing}: terrace ${name} [options] ${expected.join(" ")}`);
  if (operands.length <= expected.length || expected.at(-1)?.includes("...")) return;
  throw usageError(
    expected.length === 0
      ? `"${name}" takes only flags. To work in another directory, put -chdir=DIR before the command.`
      : `There are too many arguments: terrace ${name} [options] ${expected.join(" ")}`,
  );
}
