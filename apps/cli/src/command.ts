import type { Surroundings } from "@terrace/system";
import type { FlagTable, FlagValues, GivenFlag } from "./arguments/flags.ts";
import type { Interrupts } from "./terminal/interrupts.ts";
import type { View } from "./views/view.ts";

/** What every command works with. */
export interface Context {
  /** Such as "state mv". */
  readonly name: string;
  /** The process's environment, and its directory or the one that `-chdir` named. */
  readonly surroundings: Surroundings;
  /** Where the command was typed, which is `path.cwd`. */
  readonly originalDirectory: string;
  /** False with `-input=false`, `TF_INPUT=0` or `-json`. */
  readonly mayAsk: boolean;
  /** All flags in the order of the command line. */
  readonly given: readonly GivenFlag[];
  readonly view: View;
  readonly interrupts: Interrupts;
}

export interface Command<Table extends FlagTable = FlagTable> {
  /** Follows the summary in the command's help. */
  readonly description?: string;
  readonly flags: Table;
  /** As help shows them: `NAME` is required, `[NAME]` is not, and `[NAME...]` takes the rest. */
  readonly operands?: readonly string[];
  /** Whether `-json` gives a stream of events. Otherwise the command prints its own document. */
  readonly streamsJson?: boolean;
  /** Gives the exit code. A thrown `DiagnosticError` is reported, and gives 1. */
  run(context: Context, flags: FlagValues<Table>, operands: readonly string[]): Promise<number>;
}

/** Gives `run` the types of the command's flags. */
export const defineCommand = <Table extends FlagTable>(command: Command<Table>): Command<Table> => command;
