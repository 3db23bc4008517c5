import type { Command } from "../command.ts";
import type { CommandTable } from "../commands/table.ts";
import type { FlagTable } from "./flags.ts";

function section(title: string, rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return `\n\n${title}:${rows.map(([name, text]) => `\n  ${name.padEnd(width)}  ${text}`).join("")}`;
}

/** Lists the commands under `group`, which is empty for those at the top. */
export function groupHelp(group: string, table: CommandTable): string {
  const rows = Object.entries(table).map(([name, { summary }]) => [name, summary] as const);
  const options = section("Options, before the command", [
    ["-chdir=DIR", "Work in another directory."],
    ["-help", "Print this help. After a command, print that command's."],
    ["-version", "The same as the version command."],
  ]);
  return `Usage: terrace ${group || "[options]"} COMMAND [arguments]${section("Commands", rows)}${group ? "" : options}`;
}

export function commandHelp(name: string, summary: string, command: Command, flags: FlagTable): string {
  const rows = Object.entries(flags).map(([flag, { placeholder, initial, help }]) => {
    const value = placeholder ?? (initial ? "false" : undefined);
    return [value ? `-${flag}=${value}` : `-${flag}`, help] as const;
  });
  const usage = ["Usage: terrace", name, "[options]", ...(command.operands ?? [])].join(" ");
  return `${usage}\n\n${summary}${command.description ? `\n${command.description}` : ""}${section("Options", rows)}`;
}
