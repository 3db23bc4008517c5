import { DiagnosticError, didYouMean, error } from "@terrace/diagnostics";

/** One row of a command's table of flags, from which come parsing, `-help` and suggestions. */
export interface Flag<T = unknown> {
  /** What stands for the value in help. A switch has none. */
  readonly placeholder?: string;
  readonly help: string;
  readonly initial: T;
  /** Gives the value after one more use of the flag. Throws an `Error` that says what the text should be. */
  read(text: string, previous: T): T;
}

export type FlagTable = Readonly<Record<string, Flag>>;
export type FlagValues<Table extends FlagTable> = { readonly [Name in keyof Table]: Table[Name]["initial"] };

function expected(what: string): never {
  throw new Error(what);
}

const DURATION_PART = /(\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h)/g;
const MILLISECONDS: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 36e5 };

function readDuration(text: string): number {
  if (text !== "0" && (text === "" || text.replace(DURATION_PART, "") !== "")) expected("a duration such as 30s or 5m");
  const parts = [...text.matchAll(DURATION_PART)];
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * (MILLISECONDS[unit as string] as number), 0);
}

/** The kinds of flag. */
export const flag = {
  switch: (help: string, initial = false): Flag<boolean> => ({
    help,
    initial,
    read: (text) =>
      /^(1|t|T|true|True|TRUE)$/.test(text) ||
      (/^(0|f|F|false|False|FALSE)$/.test(text) ? false : expected("true or false")),
  }),
  text: (placeholder: string, help: string): Flag<string | undefined> => ({
    placeholder,
    help,
    initial: undefined,
    read: (text) => text,
  }),
  /** May be given many times. */
  list: (placeholder: string, help: string): Flag<readonly string[]> => ({
    placeholder,
    help,
    initial: [],
    read: (text, previous) => [...previous, text],
  }),
  /** 0 stands for the initial number. */
  count: (help: string, initial: number): Flag<number> => ({
    placeholder: "N",
    help,
    initial,
    read: (text) => (/^\d{1,9}$/.test(text) ? Number(text) || initial : expected("a whole number")),
  }),
  /** In milliseconds. */
  duration: (help: string): Flag<number> => ({ placeholder: "DURATION", help, initial: 0, read: readDuration }),
};

/** A flag as it was typed, for where the order of different flags matters. */
export interface GivenFlag {
  readonly name: string;
  readonly text: string;
}

export interface ParsedArguments<Table extends FlagTable> {
  readonly flags: FlagValues<Table>;
  readonly given: readonly GivenFlag[];
  readonly operands: readonly string[];
}

export const usageError = (detail: string): DiagnosticError =>
  new DiagnosticError(error("Invalid command line", detail));

/** Reads `-name`, `--name`, `-name=value` and `-name value`. All that follows `--` is an operand. */
export function parseArguments<Table extends FlagTable>(
  table: Table,
  words: readonly string[],
): ParsedArguments<Table> {
  const flags: Record<string, unknown> = {};
  for (const [name, { initial }] of Object.entries(table)) flags[name] = initial;
  const given: GivenFlag[] = [];
  const operands: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (word === "--") {
      operands.push(...words.slice(at + 1));
      break;
    }
    const [, name, attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) {
      operands.push(word);
      continue;
    }
    const row = Object.hasOwn(table, name) ? table[name] : undefined;
    if (!row) {
      if (name === "chdir") throw usageError("Put -chdir=DIR before the command.");
      const names = Object.keys(table).map((known) => `-${known}`);
      throw usageError(`This command has no flag -${name}.${didYouMean(`-${name}`, names)} See -help for its flags.`);
    }
    const text = attached ?? (row.placeholder ? words[++at] : "true");
    if (text === undefined) throw usageError(`The flag -${name} needs a value, as in -${name}=${row.placeholder}.`);
    try {
      flags[name] = row.read(text, flags[name]);
    } catch (thrown) {
      throw usageError(`The flag -${name} takes ${(thrown as Error).message}, not ${JSON.stringify(text)}.`);
    }
    given.push({ name, text });
  }
  return { flags: flags as FlagValues<Table>, given, operands };
}
