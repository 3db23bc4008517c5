import { quoteString } from "@terrace/values";

/** A call failed. `argument` is the index of the argument at fault, if one is. */
export class FunctionError extends Error {
  override readonly name = "FunctionError";
  readonly argument: number | undefined;
  /** What to say when an argument is marked. Without it the message is withheld, since it might quote the argument. */
  readonly discreetMessage: string | undefined;

  constructor(message: string, argument?: number, discreetMessage?: string) {
    super(message);
    this.argument = argument;
    this.discreetMessage = discreetMessage;
  }
}

const LONGEST_QUOTE = 200;

/** The library's errors. `message` must hold nothing of the arguments; `content` does, and is shown only if it may be. */
export function problem(message: string, argument?: number, content?: string): FunctionError {
  if (content === undefined) return new FunctionError(message, argument, message);
  const shown = content.length > LONGEST_QUOTE ? `${content.slice(0, LONGEST_QUOTE)}…` : content;
  return new FunctionError(`${message}: ${quoteString(shown)}`, argument, message);
}
