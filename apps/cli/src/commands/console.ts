import { hasErrors } from "@terrace/diagnostics";
import { type ConsoleSession, type Environment, openConsole, type PlanRequest, plan } from "@terrace/engine";
import type { Plan } from "@terrace/plan";
import { renderType, renderValue } from "@terrace/render";
import { stateFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import { environmentFor } from "../operations/environment.ts";
import { planInputs } from "../operations/plan.ts";
import { chosenBackend, openBackend } from "../project/backend.ts";
import { inputsOf, loadProject } from "../project/configuration.ts";
import { withProviders } from "../project/providers.ts";
import { readState } from "../project/state.ts";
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
    const project = await loadProject(context);
    const backend = await openBackend(chosenBackend(context, project), { state: flags.state });
    const inputs = await (flags.plan ? planInputs(context, project, "normal") : inputsOf(context, project));
    const { state } = await readState(context, backend.store(project.workspace));
    return withProviders(context, { tree: project.tree, state }, async ({ pool }) => {
      const environment = environmentFor(context, project, pool);
      const planned = flags.plan ? await planQuietly(context, environment, { state, inputs }) : undefined;
      const session = await openConsole(environment, { state, inputs }, planned);
      // The console is where such errors get looked into, so they do not end it.
      await context.view.report(session.diagnostics);
      return isTerminal("stdin") ? converse(context, session) : answerPipe(context, session);
    });
  },
});

/** What has to wait is unknown in the console, so it need not stop the plan. */
async function planQuietly(
  { view, interrupts }: Context,
  environment: Environment,
  request: PlanRequest,
): Promise<Plan | undefined> {
  const result = await plan(environment, { ...request, allowDeferral: true });
  await environment.providers.close();
  if (interrupts.signal.aborted) throw failure("Operation cancelled", "The plan was interrupted. Nothing was changed.");
  stopOnErrors(result.diagnostics);
  await view.report(result.diagnostics);
  return result.plan;
}

async function answer(session: ConsoleSession, entry: string) {
  if (entry === "help") return { text: HELP, diagnostics: [] };
  const { value, isType, diagnostics } = await session.evaluate(entry);
  return { text: isType ? renderType(value.type) : renderValue(value), diagnostics };
}

async function converse({ view, interrupts }: Context, session: ConsoleSession): Promise<number> {
  const { typedEntries } = await import("../terminal/editor.ts");
  const { completeExpression } = await import("../completion/expressions.ts");
  for await (const entry of typedEntries((line) => completeExpression(session, line), interrupts.signal)) {
    const { text, diagnostics } = await answer(session, entry);
    await view.report(diagnostics);
    if (!hasErrors(diagnostics)) view.say(text);
  }
  return 0;
}

async function answerPipe({ view, interrupts }: Context, session: ConsoleSession): Promise<number> {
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
