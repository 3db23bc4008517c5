import type { Diagnostic } from "@terrace/diagnostics";
import type { Context } from "../command.ts";
import { diagnosticsOf } from "../failure.ts";

/** Does some work, and keeps what it reports or throws for a command that prints one document. */
export async function collectDiagnostics<T>(
  context: Context,
  work: (context: Context) => Promise<T>,
): Promise<{ result: T | undefined; diagnostics: Diagnostic[] }> {
  const diagnostics: Diagnostic[] = [];
  const report = async (found: readonly Diagnostic[]): Promise<undefined> => {
    for (const diagnostic of found) diagnostics.push(diagnostic);
  };
  const view = { ...context.view, report };
  const result = await work({ ...context, view }).catch((thrown) => report(diagnosticsOf(thrown)));
  context.view.conceals = view.conceals;
  return { result, diagnostics };
}
