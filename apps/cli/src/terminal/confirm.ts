import { failure } from "@terrace/project/internal";
import type { Context } from "../command.ts";
import { ask } from "./input.ts";

/** Ends the command unless the answer is "yes". `flag` is the one that skips the question. */
export async function confirm({ mayAsk, interrupts }: Context, question: string, flag: string): Promise<true> {
  const answer = mayAsk && (await ask(`${question} Only "yes" goes ahead.`, interrupts.signal));
  if (answer !== "yes") throw failure("Nothing was changed", `Answer "yes", or pass ${flag}.`);
  return true;
}
