import { DiagnosticError, error, isDiagnosticError, messageOf } from "@terrace/diagnostics";
import { redactUrls } from "@terrace/download";

/** Does some work, and turns any failure into a diagnostic that says what could not be done. */
export async function attempt<T>(summary: string, what: string, work: () => T | Promise<T>, advice = ""): Promise<T> {
  try {
    return await work();
  } catch (thrown) {
    if (isDiagnosticError(thrown)) throw thrown;
    // A connection that failed at each of a host's addresses has only a code.
    const cause = messageOf(thrown) || String((thrown as NodeJS.ErrnoException).code);
    throw new DiagnosticError(error(summary, `Cannot ${what}: ${redactUrls(cause).replace(/\.$/, "")}.${advice}`));
  }
}
