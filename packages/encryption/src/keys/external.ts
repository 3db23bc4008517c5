import { text } from "node:stream/consumers";
import { defineBlock } from "@terrace/schema";
import { codeOf, type Surroundings, start } from "@terrace/system";
import { Type } from "@terrace/values";
import { bytesOf, type Hint, type KeyProviderKind } from "./key-provider.ts";

const MAGIC = "OpenTofu-External-Key-Provider";
const PATIENCE_MS = 60_000;

interface Answer {
  readonly keys?: { readonly encryption_key?: string; readonly decryption_key?: string };
  readonly meta?: Hint;
}

/** A parser's message would quote the keys. */
function parsed<T>(json: string): T | undefined {
  try {
    return JSON.parse(json) ?? undefined;
  } catch {
    return undefined;
  }
}

async function ask(
  [program = "", ...args]: readonly string[],
  hint: Hint | null,
  surroundings: Surroundings,
): Promise<Answer> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const { child, ended, stderr } = start(program, args, { ...surroundings, signal, takesInput: true });
  child.stdin?.on("error", () => {}).end(JSON.stringify(hint));
  const output = await text(child.stdout).catch(() => "");
  const { status } = await ended.catch((thrown) => {
    throw new Error(`its command could not be started (${codeOf(thrown)})`);
  });
  if (signal.aborted) throw new Error("its command gave no answer in a minute");
  if (status !== 0) throw new Error(`its command failed: ${stderr().trim().slice(-2000) || `status ${status}`}`);
  const end = output.indexOf("\n");
  const header = parsed<{ magic: string; version: number }>(output.slice(0, end));
  if (header?.magic !== MAGIC || header.version !== 1) throw new Error(`its command is no ${MAGIC} of version 1`);
  return parsed<Answer>(output.slice(end)) ?? {};
}

function keyIn(answer: Answer, name: "encryption_key" | "decryption_key"): Buffer {
  const key = bytesOf(answer.keys?.[name]);
  if (key.length === 0) throw new Error(`its command printed no ${name}`);
  return key;
}

/** Asks a program for keys. */
export const external: KeyProviderKind = {
  schema: defineBlock({ command: { type: Type.list(Type.string), required: true } }),

  open(given, { workingDirectory, environment }) {
    const command = given
      .items("command")
      .map((word) => (word.kind === "string" ? word.value : given.refuse("command holds a null")));
    if (command.length === 0) given.refuse("command is empty");
    return {
      async fresh() {
        const answer = await ask(command, null, { workingDirectory, environment });
        return { key: keyIn(answer, "encryption_key"), hint: { external_data: answer.meta?.external_data ?? {} } };
      },
      again: async (hint) => keyIn(await ask(command, hint, { workingDirectory, environment }), "decryption_key"),
    };
  },
};
