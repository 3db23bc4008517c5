import { type Diagnostic, DiagnosticError, error, hasErrors, isDiagnosticError, messageOf } from "@terrace/diagnostics";

/** Whatever was thrown, as something to show. A stack trace is added only with `TF_LOG` set. */
export function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  if (isDiagnosticError(thrown)) return thrown.diagnostics;
  const traced = thrown instanceof Error && process.env.TF_LOG && !/^off$/i.test(process.env.TF_LOG);
  const message = (traced && thrown.stack) || messageOf(thrown);
  if (thrown instanceof Error && "syscall" in thrown) return [error("A system call failed", message)];
  return [error("Internal error", `${message}\n\nThis is a fault in Terrace. Set TF_LOG=debug to see where it arose.`)];
}

/** Ends the command if there is an error among the diagnostics, which are then all reported. */
export function stopOnErrors(diagnostics: readonly Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
}

/** What a command throws to end with one error. */
export const failure = (summary: string, detail: string): DiagnosticError =>
  new DiagnosticError(error(summary, detail));
