import { DiagnosticError, hasErrors } from "@terrace/diagnostics";
import { type ConsoleSession, openConsole } from "@terrace/engine";
import { renderType, renderValue } from "@terrace/render";
import { toPlain } from "@terrace/values";
import { failure } from "../call/failure.ts";
import { checkArgument, Kinds } from "../call/option-checks.ts";
import type { Session } from "../call/session.ts";
import { inputsOf, readConfiguration } from "../configuration/load.ts";
import type { ConsoleOptions } from "../options.ts";
import { withProviders } from "../providers/pool.ts";
import type { ProjectConsole } from "../results.ts";
import { chosenBackend, openBackend } from "../state/backend.ts";
import { readState, statePaths } from "../state/store.ts";
import { completeExpression } from "./console-completion.ts";
import { environmentFor } from "./environment.ts";
import { planAndClose } from "./plan.ts";
import { planInputs } from "./request.ts";

/**
 * A console is one call that lasts until it is closed or aborted, so its providers end as those of any other do. The caller
 * gets it from the middle of that call, which `perform` starts.
 */
export function holdConsole(
  options: ConsoleOptions,
  perform: (work: (session: Session) => Promise<object>) => Promise<unknown>,
): Promise<ProjectConsole> {
  return new Promise((handOver, reject) => {
    const call: Promise<unknown> = perform((session) =>
      withConsole(session, options, async (opened) => {
        const { methods, end, ended } = consoleOf(session, opened);
        const forget = session.interrupts.on({ stop: end });
        async function close(): Promise<void> {
          end();
          await call;
        }
        handOver({ ...methods, close });
        await ended.finally(forget);
      }),
    );
    call.catch(reject);
  });
}

async function withConsole(
  session: Session,
  options: ConsoleOptions,
  work: (opened: ConsoleSession) => Promise<void>,
): Promise<object> {
  const configuration = await readConfiguration(session);
  const backend = await openBackend(session, chosenBackend(session, configuration), statePaths(session));
  const inputs = options.plan ? await planInputs(session, configuration) : inputsOf(session, configuration);
  const { state } = await readState(session, backend.store(configuration.workspace));
  await withProviders(session, { tree: configuration.tree, state }, async ({ pool }) => {
    const environment = environmentFor(session, configuration, pool);
    // What has to wait is unknown in the console, so it need not stop the plan.
    const planned = options.plan
      ? await planAndClose(session, environment, { state, inputs, allowDeferral: true })
      : undefined;
    session.report(planned?.diagnostics ?? []);
    const opened = await openConsole(environment, { state, inputs }, planned?.plan);
    session.stopIfInterrupted();
    await work(opened);
  });
  return {};
}

/** After `end` nothing more is evaluated, and `ended` waits for what is: a provider's function could start its provider again. */
function consoleOf(session: Session, opened: ConsoleSession) {
  const running = new Set<Promise<unknown>>();
  let isOpen = true;
  let end = (): void => {};
  const ended = new Promise<unknown>((resolve) => {
    end = () => {
      isOpen = false;
      resolve(Promise.allSettled(running));
    };
  });
  async function attempt<T>(name: string, text: string, work: () => Promise<T>): Promise<T> {
    checkArgument(name, "argument", text, Kinds.text);
    if (!isOpen) throw failure("The console is closed", "Open another one.");
    const result = work();
    running.add(result);
    try {
      return await result;
    } catch (thrown) {
      throw new DiagnosticError(session.secrets.conceal(session.diagnosticsOf(thrown)));
    } finally {
      running.delete(result);
    }
  }
  const methods: Omit<ProjectConsole, "close"> = {
    diagnostics: [...session.warnings, ...session.secrets.conceal(opened.diagnostics)],
    complete: (line) => attempt("complete", line, () => completeExpression(opened, line)),
    evaluate: (expression) =>
      attempt("evaluate", expression, async () => {
        const { value, isType, diagnostics } = await opened.evaluate(expression);
        if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
        return {
          value: isType ? undefined : toPlain(value),
          text: isType ? renderType(value.type) : renderValue(value),
          diagnostics: session.secrets.conceal(diagnostics),
        };
      }),
  };
  return { methods, end, ended };
}
