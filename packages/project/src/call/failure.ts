import { type Diagnostic, DiagnosticError, error, hasErrors, isDiagnosticError, messageOf } from "@terrace/diagnostics";
import { withCause } from "@terrace/diagnostics/internal";

/** Whatever was thrown, as something to show. What was no diagnostic is the `cause` of one. */
export function diagnosticsOf(thrown: unknown, message = messageOf(thrown)): readonly Diagnostic[] {
  if (isDiagnosticError(thrown)) return thrown.diagnostics;
  const diagnostic =
    thrown instanceof Error && "syscall" in thrown
      ? error("A system call failed", message)
      : error("Internal error", `${message}\n\nThis is a fault in Terrace. Set TF_LOG=debug to see where it arose.`);
  return [withCause(diagnostic, thrown)];
}

/** Ends the call if there is an error among the diagnostics, which are then all reported. */
export function stopOnErrors(diagnostics: readonly Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
}

/** What a call throws to end with one error. */
export const failure = (summary: string, detail: string): DiagnosticError =>
  new DiagnosticError(error(summary, detail));
