import type { ProjectConsole } from "@terrace/project";
import { diagnosticsOf } from "@terrace/project/internal";
import { stateFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { pipedEntries } from "../terminal/entries.ts";
import { isTerminal } from "../terminal/output.ts";

const HELP = `Type an expression to see its value, such as 1 + 2, var.name or type(local.list).
An open bracket continues on the next line, and Ctrl-C drops what you have typed.
Tab completes names, attributes and functions. The arrow keys bring back earlier lines,
except that an entry which starts with a space is not saved. To leave, type exit or press Ctrl-D.`;

export const consoleCommand = defineCommand({
  description: "From a pipe, only the last expression's value is printed. The state is neither locked nor changed.",
  flags: {
    plan: flag.switch("Make a plan first, and see the resources as it would leave them."),
    ...variableFlags,
    ...stateFlags,
  },

  async run(context, flags) {
    const session = await projectOf(context, flags).console({ plan: flags.plan });
    try {
      // The console is where such errors get looked into, so they do not end it.
      context.view.report(session.diagnostics);
      return await (isTerminal("stdin") ? converse(context, session) : answerPipe(context, session));
    } finally {
      await session.close();
    }
  },
});

async function answer({ view }: Context, session: ProjectConsole, entry: string): Promise<string> {
  if (entry === "help") return HELP;
  const { text, diagnostics } = await session.evaluate(entry);
  view.report(diagnostics);
  return text;
}

async function converse(context: Context, session: ProjectConsole): Promise<number> {
  const { view, interrupts } = context;
  const { typedEntries } = await import("../terminal/editor.ts");
  for await (const entry of typedEntries(session.complete, interrupts.signal)) {
    await answer(context, session, entry).then(
      (text) => view.say(text),
      (thrown) => view.report(diagnosticsOf(thrown)),
    );
  }
  return 0;
}

async function answerPipe(context: Context, session: ProjectConsole): Promise<number> {
  const { view, interrupts } = context;
  let last = "";
  for await (const entry of pipedEntries(interrupts.signal)) last = await answer(context, session, entry);
  if (interrupts.signal.aborted) return 1;
  view.say(last);
  return 0;
}
