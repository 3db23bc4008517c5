import { fold } from "@terrace/render/style";
import type { Command } from "../command.ts";
import type { CommandTable } from "../commands/table.ts";
import { leadingOptions } from "./common-flags.ts";
import type { FlagTable } from "./flags.ts";

type Row = readonly [name: string, text: string];
type Width = number | undefined;

/** With less room than this beside the names, each text goes under its name. */
const NARROWEST_TEXT = 30;

function section(title: string, rows: readonly Row[], width: Width): string {
  const column = Math.max(...rows.map(([name]) => name.length));
  const stacked = width !== undefined && width - column - 4 < NARROWEST_TEXT;
  const indent = " ".repeat(stacked ? 6 : column + 4);
  const line = ([name, text]: Row): string =>
    stacked
      ? `  ${name}\n${fold(indent + text, width, indent)}`
      : fold(`  ${name.padEnd(column)}  ${text}`, width, indent);
  return `\n\n${title}:\n${rows.map(line).join("\n")}`;
}

const flagRows = (flags: FlagTable): Row[] =>
  Object.entries(flags).map(([flag, { placeholder, initial, help }]) => {
    const value = placeholder ?? (initial ? "false" : undefined);
    return [value ? `-${flag}=${value}` : `-${flag}`, help];
  });

/** Lists the commands under `group`, which is empty for those at the top. */
export function groupHelp(group: string, table: CommandTable, width: Width): string {
  const rows = Object.entries(table).map(([name, { summary }]): Row => [name, summary]);
  const options = group ? "" : section("Options, before the command", flagRows(leadingOptions), width);
  return `Usage: terrace ${group || "[options]"} COMMAND [arguments]${section("Commands", rows, width)}${options}`;
}

export function commandHelp(name: string, summary: string, command: Command, flags: FlagTable, width: Width): string {
  const usage = ["Usage: terrace", name, "[options]", ...(command.operands ?? [])].join(" ");
  const prose = [summary, ...(command.description?.split("\n") ?? [])].map((line) => fold(line, width));
  return `${usage}\n\n${prose.join("\n")}${section("Options", flagRows(flags), width)}`;
}
