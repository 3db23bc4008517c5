import { hasErrors } from "@terrace/diagnostics";
import { openConsole } from "@terrace/engine";
import { renderType, renderValue } from "@terrace/render";
import { stateFlags, variableFlags } from "../arguments/common-flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { stopOnErrors } from "../failure.ts";
import { environmentFor } from "../operations/environment.ts";
import { chosenBackend, openBackend } from "../project/backend.ts";
import { inputsOf, loadProject } from "../project/configuration.ts";
import { withProviders } from "../project/providers.ts";
import { readState } from "../project/state.ts";
import { pipedEntries, typedEntries } from "../terminal/entries.ts";
import { isTerminal } from "../terminal/output.ts";

type Session = Awaited<ReturnType<typeof openConsole>>;

const HELP = `Type an expression to see its value, such as 1 + 2, var.name or type(local.list).
An open bracket continues on the next line, and Tab completes names. To leave, type exit or press Ctrl-D.`;

export const consoleCommand = defineCommand({
  description: "From a pipe, only the last expression's value is printed. The state is neither locked nor changed.",
  flags: { ...variableFlags, ...stateFlags },

  async run(context, flags) {
    const project = await loadProject(context);
    const backend = await openBackend(chosenBackend(context, project), { state: flags.state });
    const inputs = await inputsOf(context, project);
    const { state } = await readState(context, backend.store(project.workspace));
    return withProviders(context, { tree: project.tree, state }, async ({ pool }) => {
      const session = await openConsole(environmentFor(context, project, pool), { state, inputs });
      // The console is where such errors get looked into, so they do not end it.
      await context.view.report(session.diagnostics);
      return isTerminal("stdin") ? converse(context, session) : answerPipe(context, session);
    });
  },
});

async function answer(session: Session, entry: string) {
  if (entry === "help") return { text: HELP, diagnostics: [] };
  const { value, isType, diagnostics } = await session.evaluate(entry);
  return { text: isType ? renderType(value.type) : renderValue(value), diagnostics };
}

async function converse({ view, interrupts }: Context, session: Session): Promise<number> {
  for await (const entry of typedEntries(() => session.names(), interrupts.signal)) {
    const { text, diagnostics } = await answer(session, entry);
    await view.report(diagnostics);
    if (!hasErrors(diagnostics)) view.say(text);
  }
  return 0;
}

async function answerPipe({ view, interrupts }: Context, session: Session): Promise<number> {
  let last = "";
  for await (const entry of pipedEntries(interrupts.signal)) {
    const { text, diagnostics } = await answer(session, entry);
    stopOnErrors(diagnostics);
    await view.report(diagnostics);
    last = text;
  }
  if (interrupts.signal.aborted) return 1;
  view.say(last);
  return 0;
}
