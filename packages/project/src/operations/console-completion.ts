import type { ConsoleSession } from "@terrace/engine";
import { functionNames } from "@terrace/functions";
import { EPHEMERAL, isMapping, SENSITIVE } from "@terrace/values";

/** A name with its steps, such as `module.app["a"].ur`, at the end of a line. */
const LAST_WORD = /(?:[\w.:-]|(?<=[\w\]])\[(?:\d+|"[^"\\$%]*")\])*$/;
const BUILT_IN = ["path.module", "path.root", "path.cwd", "terraform.workspace", "type("];

async function attributesOf(session: ConsoleSession, reference: string): Promise<string[]> {
  const { value } = await session.evaluate(reference);
  // The keys of a secret are secret too.
  if (value.marks & (SENSITIVE | EPHEMERAL)) return [];
  const names = isMapping(value)
    ? value.entries.keys()
    : value.type.kind === "object"
      ? value.type.attributes.keys()
      : [];
  return [...names].filter((name) => /^[A-Za-z_][\w-]*$/.test(name)).map((name) => `${reference}.${name}`);
}

/** The names, attributes and functions that could end a console line, and the word that they would replace. */
export async function completeExpression(
  session: ConsoleSession,
  line: string,
): Promise<{ candidates: string[]; word: string }> {
  const word = LAST_WORD.exec(line)?.[0] ?? "";
  const dot = word.lastIndexOf(".");
  const candidates = [
    ...session.names(),
    ...BUILT_IN,
    ...(dot > 0 ? await attributesOf(session, word.slice(0, dot)) : []),
    // With nothing typed, the functions would bury the configuration's own names.
    ...(word === "" ? [] : [...functionNames()].map((name) => `${name}(`)),
  ];
  return { candidates: [...new Set(candidates)].filter((name) => name.startsWith(word)).sort(), word };
}
